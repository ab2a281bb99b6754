package dev.bridle.store;

import dev.bridle.base.Deadline;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Named queues that are fair across processes. A place lapses unless it is renewed within its
 * {@code ttl}, so a member that dies holds nobody up for long. Being first is a {@link Lease};
 * being among the first so many is a share of a limit.
 */
public interface Lines {
  /** Goes to the end of the line, unless already in it. Gives how many are ahead. */
  int join(String line, String member, Duration ttl, Deadline deadline);

  /** Keeps a place. Gives how many are ahead, or nothing if the place has lapsed. */
  OptionalInt renew(String line, String member, Duration ttl, Deadline deadline);

  void leave(String line, String member, Deadline deadline);
}
