package dev.bridle.browser;

import dev.bridle.base.Deadline;
import java.util.Optional;
import java.util.Set;

/** Where browsers come from. */
public interface BrowserSource extends AutoCloseable {
  /** A context that shares nothing with any other. Closing it gives it back. */
  BrowserContext open(BrowserOptions options, Deadline deadline);

  /**
   * Connects again to the context of this {@link BrowserContext#address}, which any process may
   * have opened. Empty if it is gone for good; fails if that cannot be told just now.
   */
  default Optional<BrowserContext> resume(
      String address, BrowserOptions options, Deadline deadline) {
    return Optional.empty();
  }

  /**
   * The {@link BrowserContext#hostedAs ids} of all that run there, whoever opened them. Asking
   * keeps none of them from being reaped.
   */
  default Set<String> hosted(Deadline deadline) {
    return Set.of();
  }

  /** Fails, saying why, if the place that browsers come from does not answer. Opens nothing. */
  default void probe(Deadline deadline) {}

  /** Ends every browser that this source started, except for contexts that were detached. */
  @Override
  void close();
}
