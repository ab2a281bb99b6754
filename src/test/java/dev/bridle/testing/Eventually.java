package dev.bridle.testing;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what a page or a server does in its own time. */
public final class Eventually {
  /** Only a failing test waits this long. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

  private Eventually() {}

  /** Whether the condition came true before patience ran out. */
  public static boolean holds(BooleanSupplier condition) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - end > 0) {
        return false;
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
    return true;
  }

  /** Repeats the assertions until they pass, or throws their last failure. */
  public static void passes(Runnable assertions) {
    boolean passed =
        holds(() -> {
          try {
            assertions.run();
            return true;
          } catch (AssertionError _) {
            return false;
          }
        });
    if (!passed) {
      assertions.run();
    }
  }
}
