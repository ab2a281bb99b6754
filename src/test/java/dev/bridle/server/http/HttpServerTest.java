package dev.bridle.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bridle.base.Failure;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import dev.bridle.testing.TestGrid;
import io.javalin.http.HandlerType;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HttpServerTest {
  private static final String LOOPBACK = "127.0.0.1";

  @Test
  void saysThatThePortIsTakenAndHasItOnceItIsFree() throws Exception {
    HttpOptions same;
    try (var served = ServedFixture.open()) {
      same = at(LOOPBACK, served.server().port());
      served.get("/health");

      assertRefused(same, "port " + same.port(), "--port");
    }
    try (var next = HttpServer.start(new FixtureToolset(), same)) {
      assertThat(next.port()).isEqualTo(same.port());
    }
  }

  @Test
  void hasAnsweredOnceBeforeItsPortIsOpen() {
    int port = TestGrid.freePort();
    List<Throwable> attempts = new CopyOnWriteArrayList<>();
    var health =
        new Route(
            HandlerType.GET,
            "/health",
            Route.Audience.PUBLIC,
            _ ->
                attempts.add(
                    catchThrowable(
                        () -> new Socket(InetAddress.ofLiteral(LOOPBACK), port).close())));

    try (var server = HttpServer.start(List.of(health), at(LOOPBACK, port))) {
      assertThat(attempts).singleElement().isInstanceOf(ConnectException.class);
      assertThat(server.port()).isEqualTo(port);
    }
  }

  @Test
  void namesABadOption() {
    assertRefused(at(LOOPBACK, 70_000), "70000", "--port");
    assertRefused(at("[not-an-address]", 0), "not-an-address", "--host");
    assertRefused(new HttpOptions(LOOPBACK, 0, "a b", List.of(), List.of(), null), "auth.token");
    assertRefused(
        new HttpOptions(LOOPBACK, 0, null, List.of("*"), List.of(), null), "allowed_hosts");
    assertRefused(new HttpOptions(LOOPBACK, 0, null, List.of(), List.of("ecko"), null), "ecko");
  }

  @Test
  void holdsMoreCallsAtOnceThanAPoolOfThreadsWould() throws Exception {
    try (var served = ServedFixture.open()) {
      var request = served.request("POST", "/v1/hold", "");
      var replies =
          Stream.generate(() -> served.client().sendAsync(request, BodyHandlers.ofString()))
              .limit(300)
              .toList();
      for (int i = 0; i < replies.size(); i++) {
        served.toolset().nextCall();
      }

      served.toolset().release();

      assertThat(replies).allSatisfy(reply -> assertThat(reply.get().body()).contains("Released."));
    }
  }

  private static HttpOptions at(String host, int port) {
    return new HttpOptions(host, port, null, List.of(), List.of(), null);
  }

  private static void assertRefused(HttpOptions options, String... words) {
    assertThatThrownBy(() -> HttpServer.start(new FixtureToolset(), options))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll(words);
  }
}
