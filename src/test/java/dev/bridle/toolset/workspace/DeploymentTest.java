package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestRedis;
import dev.bridle.testing.TestS3;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * What depends on a server's settings: the token, the prefix, the store, and where browsers come
 * from.
 */
class DeploymentTest {
  @TempDir Path data;
  @AutoClose private final Site site = new Site().page("start", "<h1>Hello</h1>");

  @Test
  void theTokenGuardsAllButTheProbesAndThePrefixMovesAllButThose() {
    try (Served served =
        start(Map.of("BRIDLE_AUTH_TOKEN", "sesame", "BRIDLE_ROUTE_PREFIX", "/tools"))) {
      for (String root : List.of("", "/tools")) {
        assertThat(served.get(root + "/health").body()).isEqualTo("{\"status\":\"ok\"}");
        assertThat(served.get(root + "/started").statusCode()).isEqualTo(200);
        assertThat(Json.parse(served.get(root + "/ready").body()))
            .isEqualTo(
                Client.object(
                    "status",
                    "ok",
                    "grid",
                    "local",
                    "grid_ready",
                    true,
                    "browsers",
                    0,
                    "workspaces",
                    "sqlite"));
        assertThat(served.get(root + "/info").body())
            .contains("\"mount\":\"/tools\"", "\"mcp\":\"/tools/mcp\"");
      }
      JsonNode api = Json.parse(served.get("/tools/openapi.json").body());
      assertThat(api.at("/servers/0/url").asString()).isEqualTo("/tools");
      assertThat(api.path("security")).hasToString("[{\"token\":[]}]");

      String path = "/tools/browser?workspace=a";
      assertThat(Client.answer(served.get(path)))
          .isEqualTo(new Client.Answer(401, Json.object(), "unauthorized"));
      assertThat(served.get(path, Served.bearer("wrong")).statusCode()).isEqualTo(401);
      assertThat(served.get(path, Served.bearer("sesame")).statusCode()).isEqualTo(200);
      assertThat(served.get(path, "Authorization", "sesame").statusCode()).isEqualTo(200);
      assertThat(
              Client.answer(served.get("/browser?workspace=a", Served.bearer("sesame"))).status())
          .isEqualTo(404);
      assertThat(served.post("/tools/mcp", Served.PING, "Authorization", "sesame").statusCode())
          .isEqualTo(401);
      assertThat(served.post("/tools/mcp", Served.PING, Served.bearer("sesame")).statusCode())
          .isEqualTo(200);

      assertThat(Client.answer(served.post(path, "{", Served.bearer("sesame"))).status())
          .isEqualTo(400);
      assertThat(
              Client.answer(served.post(path, " ".repeat((1 << 20) + 1), Served.bearer("sesame")))
                  .status())
          .isEqualTo(413);
    }
  }

  @Test
  void besideBridlesOwnToolsItHasItsRoutesAndItsOwnMcp() {
    try (Served served = start(Map.of("BRIDLE_TOOLSET", "bridle"));
        McpSyncClient mcp = Client.connect(served, "/mcp/workspace?workspace=a")) {
      assertThat(mcp.listTools().tools()).map(McpSchema.Tool::name).contains("open_session");
      assertThat(served.get("/browser?workspace=a").statusCode()).isEqualTo(200);
      assertThat(served.get("/openapi.json").body()).contains("/v1/click");
      assertThat(served.get("/browser/openapi.json").body()).contains("/browser/write");
    }
  }

  @Test
  void aGridThatIsDownIs503() {
    try (Served served =
        start(Map.of("BRIDLE_GRID_URL", "http://127.0.0.1:" + TestGrid.freePort()))) {
      assertThat(served.get("/ready").statusCode()).isEqualTo(503);
      assertThat(served.get("/ready").body()).contains("degraded", "\"grid_ready\":false");
      assertThat(client(served).fails(503, "open_session")).contains("Grid");
    }
  }

  @Test
  void theSessionSettingsAreTheWeakestAndAnIdleBrowserComesBackOnItsPage() {
    assertThatThrownBy(() -> start(Map.of("BRIDLE_SESSION_WIDTH", "wide")))
        .hasMessageContaining("session.width");
    Map<String, String> variables =
        Map.of(
            "BRIDLE_SESSION_WIDTH",
            "700",
            "BRIDLE_SESSION_HEIGHT",
            "500",
            "BRIDLE_BROWSER_IDLE",
            "500ms",
            "BRIDLE_WORKSPACE_STORE",
            "memory");
    try (Served served = start(variables)) {
      Client client = client(served);
      served.post(
          "/browser?workspace=a&height=400", Json.text(Client.object("url", site.url("start"))));
      Eventually.passes(() ->
          assertThat(Json.parse(served.get("/ready").body()).path("browsers").asInt()).isZero());
      assertThat(client.script("return [innerWidth, innerHeight, document.body.innerText]"))
          .hasToString("[700,400,\"Hello\"]");
    }
    try (Served restarted = start(variables)) {
      assertThat(client(restarted).fails(400, "outline")).contains("no browser yet");
    }
  }

  @Test
  void aServerWithNoRoomIs503AndAnUnusedWorkspaceIsForgotten() {
    Duration ttl = Duration.ofSeconds(1);
    try (Served served =
        start(Map.of("BRIDLE_LIMITS_WORKSPACES", "1", "BRIDLE_WORKSPACE_TTL", "1"))) {
      Client client = client(served);
      client.call("open_session", "url", site.url("start"), "width", 700);
      new Client(served, Client.Door.REST, "b").fails(503, "open_session");
      client.call("end_browser");

      // To ask whether it is forgotten would restart its time.
      Deadline.in(ttl.multipliedBy(2)).pause(ttl.multipliedBy(2));
      JsonNode opened = client.call("open_session");
      assertThat(opened.path("url").asString()).isEqualTo("about:blank");
      assertThat(opened.path("width").asInt()).isEqualTo(1280);
    }
  }

  @Test
  void readingFlowsOrFilesRestartsTheTimeOfAWorkspaceWithNoBrowser() {
    try (Served served = start(Map.of())) {
      for (String name : List.of("flows", "files", "unread")) {
        new Client(served, Client.Door.REST, name).call("open_session", "width", 700);
      }
    }
    // A time that is restarted under this setting ends sooner, which no slow machine can undo.
    Duration ttl = Duration.ofSeconds(1);
    try (Served served = start(Map.of("BRIDLE_WORKSPACE_TTL", "1"))) {
      served.get("/ready");
      served.get("/flows?workspace=flows");
      served.get("/files?workspace=files");
      Deadline.in(ttl.multipliedBy(2)).pause(ttl.multipliedBy(2));
      assertThat(served.get("/browser?workspace=flows").body()).contains("\"window\":null");
      assertThat(served.get("/browser?workspace=files").body()).contains("\"window\":null");
      assertThat(served.get("/browser?workspace=unread").body()).contains("\"width\":700");
    }
  }

  @Test
  void aBucketThatCannotBeUsedMakesTheServerUnready() {
    var variables = new HashMap<>(TestS3.shared().variables());
    try (Served served = start(variables)) {
      // The first write to a new S3 server may outlast a probe.
      client(served).call("open_session");
      client(served).call("print", "format", "html");
      Eventually.passes(() -> assertThat(served.get("/ready").statusCode()).isEqualTo(200));
    }
    variables.put("BRIDLE_S3_SECRET_KEY", "not-the-key");
    try (Served served = start(variables)) {
      assertThat(served.get("/ready").statusCode()).isEqualTo(503);
      assertThat(served.get("/ready").body()).contains("degraded", "\"grid_ready\":true");
    }
  }

  @Test
  void policyHoldsHereAsForBridlesOwnTools() {
    try (Served served = start(Map.of("BRIDLE_POLICY_READ_ONLY", "true"))) {
      Client client = client(served);
      client.call("open_session", "url", site.url("start"));
      client.call("extract", "selector", Map.of("css", "h1"));
      assertThat(
              List.of(
                  client.fails(400, "assert", "script", "return true"),
                  client.fails(400, "write", "selector", Map.of("css", "h1"), "text", "x"),
                  client.fails(
                      400, "save_flow", "name", "a", "steps", List.of(Map.of("tool", "outline")))))
          .allMatch(error -> error.contains("read-only"));
    }
  }

  @Test
  @Tag("full")
  void withRedisARestartLosesNoBrowserAndOneThatTheGridEndedIsReplaced() {
    Map<String, String> variables =
        Map.of(
            "BRIDLE_REDIS_URL",
            TestRedis.shared().url(),
            "BRIDLE_REDIS_PREFIX",
            TestRedis.newPrefix());
    site.page("framed", "<iframe src=start></iframe>");
    var before = new HashSet<>(TestGrid.shared().sessions());
    try (Served served = WorkspaceContract.start(TestDriver.GRID_FIREFOX, data, variables)) {
      client(served).call("open_session", "url", site.url("framed"), "width", 900);
      client(served).call("frame", "index", 0);
      client(served).script("kept = 'yes'; return 1");
    }
    try (Served served = WorkspaceContract.start(TestDriver.GRID_FIREFOX, data, variables)) {
      Client client = client(served);
      assertThat(client.script("return kept + document.body.innerText").asString())
          .isEqualTo("yesHello");
      TestGrid.shared().sessions().stream()
          .filter(id -> !before.contains(id))
          .forEach(TestGrid.shared()::end);
      assertThat(client.script("return [innerWidth, frames.length]")).hasToString("[900,1]");
      client.call("end_browser");
      Eventually.passes(() -> assertThat(TestGrid.shared().sessions()).isSubsetOf(before));
    }
  }

  private Served start(Map<String, String> variables) {
    return WorkspaceContract.start(TestDriver.HEADLESS_SHELL, data, variables);
  }

  private static Client client(Served served) {
    return new Client(served, Client.Door.REST, "a");
  }
}
