package dev.bridle.toolset.locked;

import static dev.bridle.testing.Served.INITIALIZE;
import static dev.bridle.testing.Served.PING;
import static dev.bridle.testing.Served.bearer;
import static dev.bridle.toolset.locked.LockedServer.ADA;
import static dev.bridle.toolset.locked.LockedServer.EVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Failure;
import dev.bridle.server.Tool;
import dev.bridle.server.http.Route;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.toolset.locked.LockedServer.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Start-up, doors and sessions: all that needs no browser. */
class LockedTransportTest {
  private static final String KEYS = "BROWSER_MCP_API_KEYS";
  private static final String ORIGINS = "BROWSER_MCP_ALLOWED_ORIGINS";

  @TempDir Path data;
  @AutoClose private final Site site = new Site();
  @AutoClose private Served served;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        KEYS + "|''|without " + KEYS,
        KEYS + "|' , '|without " + KEYS,
        KEYS + "|" + ADA + "|Entry 1 of " + KEYS,
        KEYS + "|" + EVE + "|under 32",
        KEYS + "|a=" + ADA + ",b=0123456789abcdef0123456789abcde|under 32",
        KEYS + "|=" + ADA + "|needs a subject",
        KEYS + "|a=" + ADA + ",b=" + ADA + "|token of another subject",
        ORIGINS + "|''|without " + ORIGINS,
        ORIGINS + "|http://preview:4109-4100|runs backwards",
        ORIGINS + "|http://preview:1-70000|65535",
        ORIGINS + "|http://*.preview:4100|not an exact origin",
        ORIGINS + "|app:3000|not an exact origin",
        ORIGINS + "|http://app:3000/cart|has a path"
      })
  void doesNotStartWithoutSoundVariables(String variable, String value, String cause) {
    serve(Map.of());
    assertThatThrownBy(() -> LockedServer.start(data, site, Map.of(variable, value)))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll(variable, cause)
        .hasMessageNotContaining("0123456789");
  }

  @Test
  void onlyItsOwnTokensAdmitWhateverElseIsSet() {
    String second = "x".repeat(32);
    serve(
        Map.of(
            "BRIDLE_AUTH_OPEN", "true",
            "BRIDLE_AUTH_TOKEN", "sesame",
            "BROWSER_MCP_API_KEYS", " ada = " + ADA + ",\r\nada=" + second + ",\n"));
    for (String[] headers :
        List.of(
            new String[0],
            bearer("sesame"),
            bearer(EVE),
            new String[] {"Authorization", ADA},
            new String[] {"X-Bridle-Local-Key", "the-local-key"})) {
      for (String method : List.of("POST", "GET", "DELETE")) {
        var reply = served.send(method, "/mcp", INITIALIZE, headers);
        assertThat(reply.statusCode()).isEqualTo(401);
        assertThat(reply.headers().firstValue("WWW-Authenticate")).isPresent();
      }
    }
    Session session = Session.open(served, ADA);
    assertThat(new Session(session.url(), second, session.id()).send("POST", PING).statusCode())
        .isEqualTo(200);
  }

  @Test
  void hasNoOtherRouteAndNoOtherTool() {
    serve(Map.of());
    assertThat(served.server().routes()).map(Route::path).containsOnly("/health", "/mcp");
    assertThat(served.get("/health").statusCode()).isEqualTo(200);
    assertThat(served.get("/mcp", bearer(ADA)).statusCode()).isEqualTo(405);
    try (var usual = Served.with(data, Map.of());
        var session = Session.open(served, ADA)) {
      for (Route route : usual.server().routes()) {
        if (!List.of("/health", "/mcp").contains(route.path())) {
          String path = route.path().replaceAll("[{<]\\w+[}>]", "browser_snapshot");
          String method = route.method().name();
          assertThat(served.send(method, path, "").statusCode()).as(path).isEqualTo(404);
          assertThat(served.send(method, path, "", bearer(ADA)).statusCode()).isEqualTo(404);
        }
      }
      for (Tool tool : usual.offer().toolset().tools()) {
        assertThat(session.call(tool.name())).contains("There is no tool");
      }
    }
  }

  @Test
  void speaksOnlyInSessionsThatBeganWithAHandshake() {
    serve(Map.of());
    String newest =
        """
        {"jsonrpc":"2.0","id":1,"method":"%s","params":{"_meta":{
         "io.modelcontextprotocol/protocolVersion":"%s",
         "io.modelcontextprotocol/clientCapabilities":{}}}}\
        """;
    Session session = Session.open(served, ADA);

    assertThat(
            List.of(
                served.post("/mcp", PING, bearer(ADA)),
                served.post("/mcp", "[" + PING + "]", bearer(ADA)),
                served.send("DELETE", "/mcp", "", bearer(ADA)),
                served.post("/mcp", newest.formatted("server/discover", "2026-07-28"), bearer(ADA)),
                session.send("POST", newest.formatted("tools/list", "2026-07-28")),
                session.send("POST", newest.formatted("server/discover", "2025-11-25"))))
        .allSatisfy(reply -> {
          assertThat(reply.statusCode()).isEqualTo(400);
          assertThat(reply.body()).contains("-32600", "Send initialize");
        });
    assertThat(
            served.post("/mcp", INITIALIZE.replace("2025-11-25", "2026-07-28"), bearer(ADA)).body())
        .contains("\"protocolVersion\":\"2025-11-25\"");
  }

  @Test
  void aSessionIsItsSubjectsAlone() {
    serve(Map.of());
    Session own = Session.open(served, ADA);
    Session stolen = new Session(own.url(), EVE, own.id());

    assertThat(stolen.send("POST", PING).statusCode()).isEqualTo(404);
    assertThat(stolen.send("DELETE", "").statusCode()).isEqualTo(404);
    assertThat(own.send("POST", PING).statusCode()).isEqualTo(200);
    assertThat(own.send("DELETE", "").statusCode()).isEqualTo(204);
    assertThat(own.send("POST", PING).statusCode()).isEqualTo(404);
    assertThat(own.send("DELETE", "").statusCode()).isEqualTo(404);
  }

  @Test
  void boundsSessionsAndBodies() {
    serve(Map.of("BRIDLE_LOCKED_SESSIONS", "3", "BRIDLE_LOCKED_SESSIONS_PER_KEY", "2"));
    served.post("/mcp", "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\"}", bearer(ADA));
    Session first = Session.open(served, ADA);
    Session.open(served, ADA);
    assertFull(ADA, "locked.sessions_per_key");
    Session.open(served, EVE);
    assertFull(EVE, "locked.sessions allows: 3");
    first.close();
    Session last = Session.open(served, EVE);

    String largest = PING + " ".repeat((1 << 20) - PING.length());
    assertThat(last.send("POST", largest).statusCode()).isEqualTo(200);
    assertThat(head("POST /mcp", "Authorization: Bearer " + EVE, "Content-Length: 1048577"))
        .startsWith("HTTP/1.1 413");
    assertThat(last.call("browser_wait", "time_ms", "60001")).startsWith("INVALID_ARGUMENT");
    assertThat(last.call("browser_wait", "text", "x", "timeout_ms", "60001"))
        .startsWith("INVALID_ARGUMENT");
  }

  @Test
  void onlyListedWebPagesMayCall() {
    serve(Map.of("BRIDLE_LOCKED_CORS_ORIGINS", "HTTPS://Console.test:443/"));
    String application = LockedServer.variables(site).get(ORIGINS);
    for (String origin : List.of("null", "http://console.test", served.url(""), application)) {
      var reply =
          served.post("/mcp", INITIALIZE, "Authorization", "Bearer " + ADA, "Origin", origin);
      assertThat(reply.statusCode()).as(origin).isEqualTo(403);
      assertThat(reply.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
    }
    String origin = "https://console.test";
    var preflight =
        served.send(
            "OPTIONS", "/mcp", "", "Origin", origin, "Access-Control-Request-Method", "POST");
    assertThat(preflight.statusCode()).isEqualTo(204);
    assertThat(preflight.headers().firstValue("Access-Control-Allow-Headers").orElseThrow())
        .contains("Authorization", "Mcp-Session-Id");
    assertThat(served.post("/mcp", INITIALIZE, "Origin", origin).statusCode()).isEqualTo(401);
    var reply = served.post("/mcp", INITIALIZE, "Authorization", "Bearer " + ADA, "Origin", origin);
    assertThat(reply.headers().firstValue("Access-Control-Allow-Origin")).hasValue(origin);
    assertThat(reply.headers().firstValue("Access-Control-Expose-Headers").orElseThrow())
        .contains("Mcp-Session-Id");
  }

  @Test
  void answersToItsContainersName() {
    serve(Map.of());
    assertThat(head("GET /health")).startsWith("HTTP/1.1 200");
  }

  private void assertFull(String token, String cause) {
    var reply = served.post("/mcp", INITIALIZE, bearer(token));
    assertThat(reply.statusCode()).isEqualTo(429);
    assertThat(reply.body()).contains(cause);
    assertThat(reply.headers().map())
        .containsKey("retry-after")
        .doesNotContainKey("mcp-session-id");
  }

  /** The status line for a request that has only a head. */
  private String head(String line, String... headers) {
    String more = headers.length == 0 ? "" : String.join("\r\n", headers) + "\r\n";
    try (var socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), served.server().port())) {
      String head = line + " HTTP/1.1\r\nHost: browser:8000\r\n" + more + "\r\n";
      socket.getOutputStream().write(head.getBytes(UTF_8));
      return new String(socket.getInputStream().readNBytes(12), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void serve(Map<String, String> more) {
    served = LockedServer.start(data, site, more);
  }
}
