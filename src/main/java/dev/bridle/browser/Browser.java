package dev.bridle.browser;

import dev.bridle.base.Deadline;
import java.util.Optional;

/** A driver's connection to one running browser. */
public interface Browser extends AutoCloseable {
  BrowserContext newContext(ContextOptions options, Deadline deadline);

  /** The context of this {@link BrowserContext#address}, made on an earlier connection, if any. */
  default Optional<BrowserContext> resumeContext(
      String id, ContextOptions options, Deadline deadline) {
    return Optional.empty();
  }

  /** False once the connection is gone. Asks the browser nothing. */
  boolean isConnected();

  /** Whether the browser itself, whatever its pages are doing, answers in time. */
  boolean responds(Deadline deadline);

  /** Drops the connection. Whatever waits on it fails with {@code BROWSER_LOST}. */
  @Override
  void close();
}
