package dev.bridle.store;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A place in a line that renews itself until it is closed, and is held once it is first, or among
 * the first so many.
 *
 * <p>Its time is counted from before each renewal was sent, and ends early. So a holder that is cut
 * off or paused stops believing in its lease before the store hands it on.
 */
public final class Lease implements AutoCloseable {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(25);
  private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(1);

  /** Both clocks, since the steady one stands still while a machine sleeps. */
  private record Moment(long nanos, long millis) {
    static Moment now() {
      return new Moment(System.nanoTime(), System.currentTimeMillis());
    }

    long millisSince() {
      return Math.max((System.nanoTime() - nanos) / 1_000_000, System.currentTimeMillis() - millis);
    }
  }

  private final Lines lines;
  private final String line;
  private final Duration ttl;
  private final int room;
  private final String member = Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();
  private volatile Moment renewed = Moment.now();
  private volatile boolean first;
  private volatile int ahead;
  private volatile boolean closed;

  private Lease(Lines lines, String line, int room, Duration ttl) {
    this.room = room;
    this.lines = lines;
    this.line = line;
    this.ttl = ttl;
  }

  /** Joins the line, and does not wait. */
  public static Lease request(Lines lines, String line, Duration ttl, Deadline deadline) {
    return among(1, lines, line, ttl, deadline);
  }

  /** As {@link #request}, in a line where {@code room} may hold at once. */
  public static Lease among(int room, Lines lines, String line, Duration ttl, Deadline deadline) {
    var lease = new Lease(lines, line, room, ttl);
    try {
      lease.first = lines.join(line, lease.member, ttl, deadline) < room;
    } catch (Failure e) {
      // It may have joined all the same.
      Thread.startVirtualThread(lease::close);
      throw e;
    }
    Thread.startVirtualThread(lease::keepAlive);
    return lease;
  }

  /** Asks the store nothing. */
  public boolean isHeld() {
    return first && !over.isDone() && !hasRunOut();
  }

  /** Whether the place is gone for good: lapsed, or closed. */
  public boolean isOver() {
    return over.isDone();
  }

  /** Runs an action, on any thread, once the place is gone. */
  public void whenOver(Runnable action) {
    var _ = over.thenRun(action);
  }

  /** Whether it is held, asking the store if it was not when last renewed. */
  public boolean tryHold(Deadline deadline) {
    if (!isHeld() && !isOver()) {
      renew(deadline);
    }
    return isHeld();
  }

  /** Waits until it is held. {@code what} completes "waiting for …". */
  public void await(Deadline deadline, String what) {
    for (Duration pause = FIRST_PAUSE; !isHeld(); ) {
      if (isOver()) {
        throw new Failure(
            ErrorCode.STORE_UNAVAILABLE,
            "The store dropped this call's place while it waited for " + what + ".",
            "Nothing was done. Retry.");
      }
      // The far end of a long line need not ask as often as its head.
      deadline.pause(pause.multipliedBy(Math.clamp((ahead - room) / 2, 1, 20)));
      try {
        if (deadline.isOver()) {
          throw deadline.expired(what);
        }
        renew(deadline);
      } catch (Deadline.Expired _) {
        throw deadline.expired(what);
      }
      pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.plus(FIRST_PAUSE) : pause;
    }
  }

  /** Never fails: a place that cannot be given up lapses. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    over.complete(true);
    try {
      lines.leave(line, member, Deadline.in(TIME_TO_LEAVE));
    } catch (Failure _) {
      // It lapses.
    }
  }

  private void keepAlive() {
    Duration pause = ttl.dividedBy(4);
    while (!Deadline.in(pause).finishes(over)) {
      try {
        renew(Deadline.in(pause));
      } catch (Failure _) {
        if (hasRunOut()) {
          over.complete(true);
        }
      }
    }
  }

  private void renew(Deadline deadline) {
    Moment asked = Moment.now();
    OptionalInt place = lines.renew(line, member, ttl, deadline);
    if (place.isEmpty()) {
      over.complete(true);
      return;
    }
    renewed = asked;
    ahead = place.getAsInt();
    // Answers may overtake each other, and nobody moves back in a line.
    if (place.getAsInt() < room) {
      first = true;
    }
  }

  private boolean hasRunOut() {
    return renewed.millisSince() > ttl.toMillis() * 9 / 10;
  }
}
