package dev.bridle.workspace.logins;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs a chore in the background soon after it is asked for, once for any number of requests, and
 * never twice at a time. While nobody asks, it has no thread and no timer.
 */
final class Pacer {
  /** A slow chore rests so many times as long as it worked, though not beyond the longest rest. */
  private static final int REST_FOR_WORK = 3;

  private static final Duration LONGEST_REST = Duration.ofSeconds(5);

  private final Duration delay;
  private final Duration gap;
  private final Runnable chore;
  private long notBeforeNanos = System.nanoTime();
  private boolean wanted;
  private boolean busy;
  private boolean stopped;

  /**
   * @param delay from a request to the chore, which keeps it clear of the reply that caused it
   * @param gap the least time from the end of one run to the next
   */
  Pacer(Duration delay, Duration gap, Runnable chore) {
    this.delay = delay;
    this.gap = gap;
    this.chore = chore;
  }

  static void later(Duration time, Runnable task) {
    CompletableFuture.delayedExecutor(
            time.toNanos(), TimeUnit.NANOSECONDS, Thread::startVirtualThread)
        .execute(task);
  }

  /** Never blocks. */
  synchronized void request() {
    wanted = true;
    if (!busy && !stopped) {
      busy = true;
      long wait = Math.max(delay.toNanos(), notBeforeNanos - System.nanoTime());
      later(Duration.ofNanos(wait), this::run);
    }
  }

  /** A run that has begun goes on. */
  synchronized void stop() {
    stopped = true;
  }

  private void run() {
    long began = System.nanoTime();
    try {
      if (begin()) {
        chore.run();
      }
    } catch (RuntimeException e) {
      System.getLogger("logins").log(Level.ERROR, "Saving logins failed", e);
    } finally {
      end(System.nanoTime() - began);
    }
  }

  private synchronized boolean begin() {
    wanted = false;
    return !stopped;
  }

  private synchronized void end(long workNanos) {
    busy = false;
    long rest = Math.min(workNanos * REST_FOR_WORK, LONGEST_REST.toNanos());
    notBeforeNanos = System.nanoTime() + Math.max(gap.toNanos(), rest);
    if (wanted) {
      request();
    }
  }
}
