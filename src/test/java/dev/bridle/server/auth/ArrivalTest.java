package dev.bridle.server.auth;

import static dev.bridle.server.ServedFixture.CALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.base.Grant;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import dev.bridle.server.http.HttpOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrivalTest {
  private final AtomicLong admitted = new AtomicLong();

  private final Credentials slowKeys =
      new Credentials() {
        @Override
        public Optional<Identity> identify(String token) {
          Deadline.in(Duration.ofSeconds(1)).pause(Duration.ofSeconds(1));
          admitted.set(System.nanoTime());
          return Optional.of(Identity.OWNER);
        }

        @Override
        public boolean exist() {
          return true;
        }
      };

  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/v1/echo"})
  void aCallArrivesBeforeItIsAdmitted(String path) throws Exception {
    var toolset = new FixtureToolset();
    HttpOptions options =
        new HttpOptions("127.0.0.1", 0, null, List.of(), List.of(), null)
            .with(new Access(slowKeys, null, false, null, Grant.Limits.NONE));
    try (var served = ServedFixture.start(toolset, options)) {
      long sent = System.nanoTime();
      served.post(path, CALL, "Authorization", "Bearer key");

      assertThat(toolset.nextCall().arrivedNanos()).isBetween(sent, admitted.get());
    }
  }
}
