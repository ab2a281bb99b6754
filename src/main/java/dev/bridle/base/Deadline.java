package dev.bridle.base;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** When a call must have answered, and whether it was given up. Every blocking call takes one. */
public final class Deadline {
  private final long endNanos;
  private final Cancellation cancellation;

  /** When waiting for the page to get ready ends, if that is before the work itself must. */
  private final long patienceNanos;

  private Deadline(long endNanos, long patienceNanos, Cancellation cancellation) {
    this.patienceNanos = patienceNanos;
    this.endNanos = endNanos;
    this.cancellation = cancellation;
  }

  public static Deadline in(Duration time) {
    return in(time, new Cancellation());
  }

  public static Deadline in(Duration time, Cancellation cancellation) {
    long end = cancellation.nowNanos() + time.toNanos();
    return new Deadline(end, end, cancellation);
  }

  /** This deadline, or {@code time} from now if that is sooner. */
  public Deadline atMost(Duration time) {
    long end = nowNanos() + time.toNanos();
    return end - endNanos < 0 ? new Deadline(end, patienceNanos, cancellation) : this;
  }

  /** The same deadline, within which an element is awaited for only so long. */
  public Deadline patientFor(Duration time) {
    return new Deadline(endNanos, nowNanos() + time.toNanos(), cancellation);
  }

  /** When to stop awaiting an element, or something to come true. */
  public Deadline patience() {
    return patienceNanos - endNanos < 0
        ? new Deadline(patienceNanos, patienceNanos, cancellation)
        : this;
  }

  /** An earlier deadline that keeps {@code time} in hand, but never over a quarter of the rest. */
  public Deadline reserving(Duration time) {
    return new Deadline(
        endNanos - Math.min(time.toNanos(), remainingNanos() / 4), patienceNanos, cancellation);
  }

  /**
   * This deadline, for work that needs a right. Once the test fails no wait succeeds, not even one
   * whose result is there, so the work sends nothing further.
   */
  public Deadline onlyWhile(BooleanSupplier entitled) {
    return new Deadline(endNanos, patienceNanos, cancellation.onlyWhile(entitled));
  }

  /** Wakes whatever waits on a deadline from {@link #onlyWhile}, whose right has gone. */
  public void withdraw() {
    cancellation.cancel();
  }

  public long remainingMillis() {
    return TimeUnit.NANOSECONDS.toMillis(remainingNanos());
  }

  public boolean isOver() {
    return remainingNanos() == 0 || isCancelled();
  }

  public boolean isCancelled() {
    return cancellation.isCancelled();
  }

  /**
   * Waits for a result.
   *
   * @param what completes "waiting for …"
   * @throws Expired if the deadline comes first
   */
  public <T> T await(CompletableFuture<T> result, String what) {
    if (!finishes(result) || cancellation.isWithdrawn()) {
      throw expired(what);
    }
    if (result.isCompletedExceptionally() && result.exceptionNow() instanceof RuntimeException e) {
      throw e;
    }
    return result.join();
  }

  /** Waits, and tells whether {@code result} was done, well or badly, in time. */
  public boolean finishes(CompletableFuture<?> result) {
    if (!result.isDone()) {
      // Unless one of its sources ends, a wait stays hooked on to them, and a poll would pile up.
      var over = new CompletableFuture<Boolean>();
      try {
        CompletableFuture.anyOf(result, cancellation.signal(), over)
            .get(remainingNanos(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException | TimeoutException _) {
        return result.isDone();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        cancellation.cancel();
      } finally {
        over.complete(true);
      }
    }
    return result.isDone();
  }

  /** Lets time pass, though not beyond the deadline. */
  public void pause(Duration time) {
    atMost(time).finishes(new CompletableFuture<>());
  }

  /** Waits for a person, which counts against none of the call's deadlines. */
  public void standStillFor(CompletableFuture<?> answer, Duration longest) {
    long start = System.nanoTime();
    in(longest, cancellation).finishes(answer);
    cancellation.discount(System.nanoTime() - start);
  }

  /** The call's own clock, which leaves out the time that it stood still. */
  public long nowNanos() {
    return cancellation.nowNanos();
  }

  /** The failure for having run out of time while waiting for {@code what}. */
  public Expired expired(String what) {
    return isCancelled()
        ? new Expired("The call was cancelled while waiting for " + what + ".", "")
        : new Expired(
            "Time ran out while waiting for " + what + ".", "Retry, or raise timeout_ms.");
  }

  private long remainingNanos() {
    return Math.max(0, endNanos - nowNanos());
  }

  /** A wait outlasted its deadline. */
  public static final class Expired extends Failure {
    private static final long serialVersionUID = 1L;

    private Expired(String cause, String nextStep) {
      super(ErrorCode.TIMEOUT, cause, nextStep);
    }
  }
}
