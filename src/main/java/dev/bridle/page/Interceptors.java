package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shares a context's one interceptor. The newest is asked first, and passes a request on by letting
 * it proceed; but those that name their origins prepare for a document, and so go before the rest.
 * While there is none, the browser holds no request.
 */
public final class Interceptors {
  /** Closing it takes the interceptor away. It does not wait, and never fails. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private final BrowserContext context;
  private final List<Interceptor> active = new CopyOnWriteArrayList<>();

  /** The origins that the browser was last told of. Null while it holds no request. */
  private @Nullable Set<String> told;

  Interceptors(BrowserContext context) {
    this.context = context;
  }

  /** Returns once the interceptor is asked about every new request. */
  public synchronized Registration add(Interceptor interceptor, Deadline deadline) {
    long ahead = active.stream().filter(other -> !other.origins().isEmpty()).count();
    active.add(interceptor.origins().isEmpty() ? (int) ahead : 0, interceptor);
    try {
      tellBrowser(deadline);
    } catch (Failure e) {
      remove(interceptor);
      throw e;
    }
    return () -> remove(interceptor);
  }

  private synchronized void remove(Interceptor interceptor) {
    if (active.remove(interceptor)) {
      try {
        tellBrowser(Deadline.in(Duration.ZERO));
      } catch (Failure _) {
        // With nobody to ask, whatever the browser still holds proceeds.
      }
    }
  }

  private void tellBrowser(Deadline deadline) {
    Set<String> origins = active.isEmpty() ? null : originsOfAll();
    if (!Objects.equals(origins, told)) {
      told = origins;
      Interceptor all = request -> ask(List.copyOf(active), request);
      context.intercept(origins == null ? null : Interceptor.ofDocuments(origins, all), deadline);
    }
  }

  private Set<String> originsOfAll() {
    return active.stream().anyMatch(each -> each.origins().isEmpty())
        ? Set.of()
        : active.stream().flatMap(each -> each.origins().stream()).collect(Collectors.toSet());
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
