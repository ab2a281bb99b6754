package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;

/** Locks that are held across waits, and so must be taken by a deadline. */
final class Locks {
  private Locks() {}

  /** {@code what} completes "waiting for …". */
  static <T> T holding(Lock lock, Deadline deadline, String what, Supplier<T> work) {
    try {
      if (!lock.tryLock(deadline.remainingMillis(), TimeUnit.MILLISECONDS)) {
        throw deadline.expired(what);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw deadline.expired(what);
    }
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }
}
