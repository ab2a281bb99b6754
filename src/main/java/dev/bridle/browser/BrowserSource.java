package dev.bridle.browser;

import dev.bridle.base.Deadline;

/** Where browsers come from. */
public interface BrowserSource extends AutoCloseable {
  /** A context that shares nothing with any other. Closing it gives it back. */
  BrowserContext open(BrowserOptions options, Deadline deadline);

  /** Ends every browser that this source started. */
  @Override
  void close();
}
