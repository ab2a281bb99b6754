package dev.bridle.store;

import dev.bridle.base.Deadline;

/**
 * What outlasts a process, and what processes share. Making one opens nothing. Any thread may use
 * it; while it cannot be used, methods fail promptly with {@code STORE_UNAVAILABLE}, and they work
 * again as soon as it can.
 */
public interface Store extends AutoCloseable {
  /** Who else can see what is stored. */
  enum Reach {
    /** Nobody: it ends with this process. */
    PROCESS,
    /** Processes on this machine. The store notices at once when one of them dies. */
    MACHINE,
    NETWORK
  }

  Records records();

  Logs logs();

  Lines lines();

  Reach reach();

  /** {@code sqlite}, {@code memory} or {@code redis}. */
  String kind();

  /** Opens the store and tries it. Gives its version and place, for people, with no password. */
  String probe(Deadline deadline);

  @Override
  void close();
}
