package dev.bridle.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.Refusal;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateLimiterTest {
  /** Just short of where the clock wraps round. */
  private long now = Long.MAX_VALUE - Duration.ofSeconds(30).toNanos();

  private final RateLimiter limiter = new RateLimiter(() -> now);

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 60, 1000})
  void admitsAMinutesWorthAtOnceAndMoreWhenItSaysSo(int rate) {
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < rate; i++) {
        assertThat(refusal(rate)).isEmpty();
      }
      Duration wait = refusal(rate).orElseThrow();
      now += wait.minusSeconds(1).toNanos();
      assertThat(refusal(rate)).hasValue(Duration.ofSeconds(1));
      now += Duration.ofSeconds(1).toNanos();
      assertThat(refusal(rate)).isEmpty();
      // Nothing is saved up beyond a minute.
      now += Duration.ofHours(1).toNanos();
    }
  }

  private Optional<Duration> refusal(int rate) {
    try {
      limiter.admit("subject", rate);
      return Optional.empty();
    } catch (Refusal e) {
      return e.retryAfter();
    }
  }
}
