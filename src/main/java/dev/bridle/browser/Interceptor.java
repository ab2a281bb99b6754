package dev.bridle.browser;

import java.util.concurrent.CompletableFuture;

/** Decides what becomes of each request of a context before it is sent. */
@FunctionalInterface
public interface Interceptor {
  /** Runs on the driver's thread, so it must not block. The request waits for the verdict. */
  CompletableFuture<Verdict> decide(HeldRequest request);
}
