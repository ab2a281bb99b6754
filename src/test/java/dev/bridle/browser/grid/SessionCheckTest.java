package dev.bridle.browser.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Deadline;
import dev.bridle.config.Endpoint;
import dev.bridle.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A real Grid has no passing faults on request, so this one answers from a list. */
class SessionCheckTest {
  private static final String GOOD = "";

  private final Site site = new Site();
  private final AtomicInteger asked = new AtomicInteger();

  @AfterEach
  void closeSite() {
    site.close();
  }

  @Test
  void aPassingErrorLosesNoSession() {
    assertThat(has("unknown error", GOOD)).isTrue();
  }

  @Test
  void anErrorThatLastsMeansThatTheNodeHasDied() {
    assertThat(has("unknown error")).isFalse();
  }

  @Test
  void anUnknownSessionHasGoneAtOnce() {
    assertThat(has("invalid session id", GOOD)).isFalse();
  }

  @Test
  void aTimeoutSaysNothingOfTheSession() {
    assertThatThrownBy(() -> has("timeout")).hasMessageContaining("could not find the browser");
  }

  /** The last answer is repeated. */
  private boolean has(String... errors) {
    site.handle(
        "grid/session/s/timeouts",
        request -> {
          String error = errors[Math.min(asked.getAndIncrement(), errors.length - 1)];
          if (error.equals(GOOD)) {
            request.result("{\"value\":{}}");
          } else {
            request.status(500).result("{\"value\":{\"error\":\"" + error + "\"}}");
          }
        });
    var grid = new GridClient(Endpoint.parse(site.url("grid"), List.of("http")).orElseThrow());
    return grid.has("s", Deadline.in(Duration.ofMinutes(1)));
  }
}
