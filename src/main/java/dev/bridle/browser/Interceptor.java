package dev.bridle.browser;

import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Decides what becomes of each request of a context before it is sent. */
@FunctionalInterface
public interface Interceptor {
  /** Runs on the driver's thread, so it must not block. The request waits for the verdict. */
  CompletableFuture<Verdict> decide(HeldRequest request);

  /**
   * If not empty, only the documents of these origins matter. A driver may ask about more, but
   * leaves the cache on.
   */
  default Set<String> origins() {
    return Set.of();
  }

  /** One that needs to be asked only about the documents of these origins. */
  static Interceptor ofDocuments(Set<String> origins, Interceptor decider) {
    return new Interceptor() {
      @Override
      public CompletableFuture<Verdict> decide(HeldRequest request) {
        return decider.decide(request);
      }

      @Override
      public Set<String> origins() {
        return origins;
      }
    };
  }
}
