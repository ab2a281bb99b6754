package dev.bridle.page;

import dev.bridle.base.Deadline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Wakes a call when the browser has reported something. A waiter takes the future before it tests
 * its condition, so no event falls between the test and the wait.
 */
public final class Signal {
  /** Some conditions come true by the clock alone. */
  private static final Duration RECHECK = Duration.ofMillis(50);

  private volatile CompletableFuture<Boolean> next = new CompletableFuture<>();

  synchronized void raise() {
    CompletableFuture<Boolean> raised = next;
    next = new CompletableFuture<>();
    raised.complete(true);
  }

  /** Whether the condition came true in time. */
  public boolean await(BooleanSupplier condition, Deadline deadline) {
    while (true) {
      CompletableFuture<Boolean> raised = next;
      if (condition.getAsBoolean()) {
        return true;
      }
      if (deadline.isOver()) {
        return false;
      }
      deadline.atMost(RECHECK).finishes(raised);
    }
  }
}
