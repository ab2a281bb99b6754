package dev.bridle.base;

import java.util.concurrent.CompletableFuture;

/** Lets whoever asked for a call give it up. Any thread may cancel, any number of times. */
public final class Cancellation {
  private final CompletableFuture<Boolean> signal = new CompletableFuture<>();

  public void cancel() {
    signal.complete(true);
  }

  public boolean isCancelled() {
    return signal.isDone();
  }

  CompletableFuture<Boolean> signal() {
    return signal;
  }
}
