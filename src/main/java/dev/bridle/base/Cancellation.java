package dev.bridle.base;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Lets whoever asked for a call give it up. Any thread may cancel, any number of times. */
public final class Cancellation {
  private final CompletableFuture<Boolean> signal = new CompletableFuture<>();
  private final BooleanSupplier entitled;

  /** How long the call's deadlines have stood still. */
  private final AtomicLong stillNanos;

  public Cancellation() {
    this(() -> true, new AtomicLong());
  }

  private Cancellation(BooleanSupplier entitled, AtomicLong stillNanos) {
    this.stillNanos = stillNanos;
    this.entitled = entitled;
  }

  public void cancel() {
    signal.complete(true);
  }

  public boolean isCancelled() {
    return signal.isDone() || isWithdrawn();
  }

  /** One that is cancelled with this, and also counts as cancelled whenever the test fails. */
  Cancellation onlyWhile(BooleanSupplier test) {
    var inner = new Cancellation(test, stillNanos);
    var _ = signal.thenRun(inner::cancel);
    return inner;
  }

  boolean isWithdrawn() {
    return !entitled.getAsBoolean();
  }

  long nowNanos() {
    return System.nanoTime() - stillNanos.get();
  }

  void discount(long nanos) {
    stillNanos.addAndGet(nanos);
  }

  CompletableFuture<Boolean> signal() {
    return signal;
  }
}
