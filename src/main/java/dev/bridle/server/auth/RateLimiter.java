package dev.bridle.server.auth;

import dev.bridle.base.ErrorCode;
import dev.bridle.server.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Lets each subject send a minute's requests at once, and then one for each share of a minute that
 * passes. A refused request costs nothing.
 */
public final class RateLimiter {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();

  /** For each subject, when all that it has sent will have been paid off. */
  private final Map<String, Long> paidAt = new HashMap<>();

  private final LongSupplier nanoTime;
  private long sweptAt;

  public RateLimiter(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.sweptAt = nanoTime.getAsLong();
  }

  /**
   * Counts one request.
   *
   * @throws Refusal with status 429
   */
  public synchronized void admit(String subject, int perMinute) {
    long now = nanoTime.getAsLong();
    if (now - sweptAt > MINUTE) {
      paidAt.values().removeIf(time -> time - now <= 0);
      sweptAt = now;
    }
    long debt = Math.max(0, paidAt.getOrDefault(subject, now) - now) + MINUTE / perMinute;
    if (debt > MINUTE) {
      Duration wait = Duration.ofSeconds(Math.ceilDiv(debt - MINUTE, 1_000_000_000L));
      throw new Refusal(
          429,
          ErrorCode.LIMIT_EXCEEDED,
          "This caller may send %d requests a minute, and this one did not run."
              .formatted(perMinute),
          "Send it again in %d s.".formatted(wait.toSeconds()),
          wait);
    }
    paidAt.put(subject, now + debt);
  }
}
