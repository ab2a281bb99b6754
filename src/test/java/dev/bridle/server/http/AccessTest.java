package dev.bridle.server.http;

import static dev.bridle.server.ServedFixture.CALL;
import static dev.bridle.server.ServedFixture.LOCAL_KEY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets in, at both doors. */
class AccessTest {
  private static final String AUTHORIZATION = "Authorization";
  private static final String KEY = "X-Bridle-Local-Key";
  private static final String DIRECTORY = "X-Bridle-Directory";

  @AutoClose
  private final ServedFixture served =
      ServedFixture.start(new FixtureToolset(), "sesame", List.of());

  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/mcp/", "/v1/echo"})
  void needsTheToken(String path) throws Exception {
    assertThat(served.post(path, CALL, AUTHORIZATION, "bearer sesame").statusCode()).isEqualTo(200);
    served.toolset().nextCall();

    var without = served.post(path, CALL);
    assertThat(without.statusCode()).isEqualTo(401);
    assertThat(without.headers().firstValue("WWW-Authenticate"))
        .hasValue("Bearer realm=\"bridle\"");
    for (String wrong : List.of("bearer SESAME", "Bearer sesam", "Bearer", "Basic sesame")) {
      var reply = served.post(path, CALL, AUTHORIZATION, wrong);
      assertThat(reply.statusCode()).as(wrong).isEqualTo(401);
      assertThat(reply.body()).contains("BLOCKED").doesNotContain("sesame");
    }
    assertThat(
            served
                .post(path, CALL, AUTHORIZATION, "bearer x")
                .headers()
                .firstValue("WWW-Authenticate"))
        .hasValue("Bearer realm=\"bridle\", error=\"invalid_token\"");
    assertThat(
            served
                .post(path, CALL, AUTHORIZATION, "Basic eDp5")
                .headers()
                .firstValue("WWW-Authenticate"))
        .hasValue("Bearer realm=\"bridle\"");
    assertThat(served.toolset().hasCalls()).isFalse();
  }

  @Test
  void showsNothingButItsHealthWithoutTheToken() throws Exception {
    assertThat(Json.parse(served.get("/health").body()))
        .isEqualTo(
            Json.object()
                .put("status", "ok")
                .put("name", "bridle")
                .put("version", Resources.version()));
    assertThat(served.send("HEAD", "/health", "").statusCode()).isEqualTo(200);
    for (String path : List.of("/v1", "/openapi.json", "/openapi.yaml", "/health/../v1", "/x")) {
      assertThat(served.get(path).statusCode()).as(path).isEqualTo(401);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/v1/echo"})
  void letsNoWebPageDriveAnOpenServer(String path) throws Exception {
    try (var open = ServedFixture.open()) {
      String neighbour = "http://127.0.0.1:" + (open.server().port() - 1);
      for (String origin : List.of("null", "https://site.test", neighbour)) {
        assertThat(open.post(path, CALL, "Origin", origin).statusCode()).isEqualTo(403);
        var preflight = open.send("OPTIONS", path, "", "Origin", origin);
        assertThat(preflight.statusCode()).isEqualTo(403);
        assertThat(preflight.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
      }
      assertThat(open.raw("POST " + path + " HTTP/1.1", "Host: rebound.test"))
          .startsWith("HTTP/1.1 403")
          .contains("allowed_hosts");
      assertThat(open.toolset().hasCalls()).isFalse();
      assertThat(open.raw("GET /health HTTP/1.1", "Host: bridle:8000"))
          .startsWith("HTTP/1.1 200")
          .contains("Content-Security-Policy: sandbox");
    }
  }

  @Test
  void givesOnlyTheCommandLineAWorkingDirectory() throws Exception {
    Path directory = Path.of("a+b c%").toAbsolutePath();
    String encoded = URLEncoder.encode(directory.toString(), UTF_8);

    served.post("/v1/echo?workspace=w", "", KEY, LOCAL_KEY, DIRECTORY, encoded);
    served.post("/v1/echo", "", AUTHORIZATION, "Bearer sesame", DIRECTORY, encoded);

    assertThat(served.toolset().nextCall().caller())
        .isEqualTo(new Caller(Caller.OWNER, "w", "default", directory));
    assertThat(served.toolset().nextCall().caller().workingDirectory()).isNull();
    assertThat(served.post("/v1/echo", "", KEY, "guess").statusCode()).isEqualTo(401);
    for (String bad : List.of("relative", "%2Fa%00", "%")) {
      assertThat(served.post("/v1/echo", "", KEY, LOCAL_KEY, DIRECTORY, bad).statusCode())
          .isEqualTo(400);
    }
  }

  @Test
  void stopsOnlyForTheCommandLineAndAnswersFirst() throws Exception {
    var stopped = new CompletableFuture<Boolean>();
    Thread.startVirtualThread(() -> {
      served.server().awaitStop();
      served.server().close();
      stopped.complete(true);
    });

    assertThat(served.post("/shutdown", "", AUTHORIZATION, "Bearer sesame").statusCode())
        .isEqualTo(403);
    assertThat(served.get("/health").statusCode()).isEqualTo(200);
    assertThat(stopped).isNotDone();

    assertThat(served.post("/shutdown", "", KEY, LOCAL_KEY).body()).contains("stopping");
    assertThat(stopped.get(FixtureToolset.PATIENCE.toSeconds(), SECONDS)).isTrue();
  }
}
