package dev.bridle.server.auth;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.server.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginGuardTest {
  private final OriginGuard guard =
      new OriginGuard("box.test", List.of("Bridle", "http://other.test:8000/"));

  @ParameterizedTest
  @CsvSource({
    "localhost:8000,",
    "LOCALHOST,",
    "127.0.0.1:8000,",
    "[::1]:8000,",
    "192.0.2.7:8000,",
    "box.test:8000,",
    "bridle:1234,",
    "other.test:8000,",
    "localhost:8000, http://localhost:8000",
    "bridle:443, https://bridle"
  })
  void admits(String host, @Nullable String origin) {
    assertThatCode(() -> guard.check(host, origin)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    ",",
    "rebound.test:8000,",
    "rebound.test:8000, http://rebound.test:8000",
    "localhost.rebound.test,",
    "127.0.0.1.rebound.test,",
    "localhost@rebound.test,",
    "other.test:8001,",
    "localhost:8000, null",
    "localhost:8000, ''",
    "localhost:8000, http://localhost:3000",
    "localhost:8000, http://localhost",
    "localhost, https://localhost",
    "localhost:8000, http://127.0.0.1:8000",
    "localhost:8000, http://bridle:8000",
    "localhost:8000, chrome-extension://localhost:8000",
    "localhost:8000, http://localhost:8000.rebound.test"
  })
  void refuses(@Nullable String host, @Nullable String origin) {
    assertThatThrownBy(() -> guard.check(host, origin)).isInstanceOf(Refusal.class);
  }
}
