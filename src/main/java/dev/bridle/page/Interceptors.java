package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Shares a context's one interceptor. The newest is asked first, and passes a request on by letting
 * it proceed. While there is none, the browser holds no request.
 */
public final class Interceptors {
  /** Closing it takes the interceptor away. It does not wait, and never fails. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private final BrowserContext context;
  private final List<Interceptor> active = new CopyOnWriteArrayList<>();

  Interceptors(BrowserContext context) {
    this.context = context;
  }

  /** Returns once the interceptor is asked about every new request. */
  public synchronized Registration add(Interceptor interceptor, Deadline deadline) {
    active.addFirst(interceptor);
    try {
      if (active.size() == 1) {
        context.intercept(request -> ask(List.copyOf(active), request), deadline);
      }
    } catch (Failure e) {
      remove(interceptor);
      throw e;
    }
    return () -> remove(interceptor);
  }

  private synchronized void remove(Interceptor interceptor) {
    if (active.remove(interceptor) && active.isEmpty()) {
      try {
        context.intercept(null, Deadline.in(Duration.ZERO));
      } catch (Failure _) {
        // With nobody to ask, whatever the browser still holds proceeds.
      }
    }
  }

  private static CompletableFuture<Verdict> ask(List<Interceptor> rest, HeldRequest request) {
    if (rest.isEmpty()) {
      return CompletableFuture.completedFuture(new Verdict.Proceed());
    }
    return rest.getFirst()
        .decide(request)
        .thenCompose(verdict ->
            verdict instanceof Verdict.Proceed
                ? ask(rest.subList(1, rest.size()), request)
                : CompletableFuture.completedFuture(verdict));
  }
}
