package dev.bridle.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.base.Lazy;
import dev.bridle.cli.RealServer;
import dev.bridle.input.Operation.Reply;
import dev.bridle.server.http.AllRoutes;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every door of every toolset. Their browsers can reach one site, which has one page. */
final class Doors implements AutoCloseable {
  static final List<String> NAMES =
      List.of(
          "bridle-mcp",
          "bridle-rest",
          "workspace-mcp",
          "workspace-rest",
          "profiles-mcp",
          "profiles-rest",
          "locked-mcp",
          "zen-mcp",
          "authoring-mcp",
          "console-rest");

  private static final String TOKEN = "owner-0123456789abcdef0123456789abcdef";
  private static final String PROFILES = "/api/client/v1/browser";

  /** {@code prepare} opens the page, and gives the values that name what it made. */
  record Door(List<Operation> operations, Supplier<ObjectNode> prepare) {}

  private final Site site = new Site().document("a", "<title>a</title><input id=a aria-label=a>");
  private final List<AutoCloseable> started = new ArrayList<>();
  private final Path folder;
  private final Lazy<HttpDoors> own = new Lazy<>(() -> serve("bridle", Map.of()));
  private final Lazy<HttpDoors> zen = new Lazy<>(() -> serve("zen", Map.of()));
  private final Lazy<HttpDoors> locked =
      new Lazy<>(() ->
          serve(
              "locked",
              Map.of(
                  "BROWSER_MCP_API_KEYS",
                  "ada=" + TOKEN,
                  "BROWSER_MCP_ALLOWED_ORIGINS",
                  origin())));

  Doors(Path folder) {
    this.folder = folder;
  }

  String url() {
    return site.url("a");
  }

  /** Those of locked and zen, which have servers of their own, start with the toolset's name. */
  List<String> routes() {
    return Stream.of(
            routesOf("", own.get()), routesOf("locked ", locked.get()), routesOf("zen ", zen.get()))
        .flatMap(List::stream)
        .toList();
  }

  private static List<String> routesOf(String prefix, HttpDoors doors) {
    return AllRoutes.of(doors.server().offer()).stream()
        .map(route -> prefix + route.method().name() + " " + route.path())
        .toList();
  }

  Door open(String name) throws IOException {
    return switch (name) {
      case "bridle-mcp" -> navigating(own.get().mcp("/mcp?tools=all"), "navigate");
      case "bridle-rest" -> navigating(within("/v1"), "POST /v1/navigate");
      case "workspace-mcp" -> workspace(own.get().mcp("/mcp/workspace"));
      case "workspace-rest" -> workspace(own.get().rest("/browser/openapi.json"));
      case "profiles-mcp" ->
          navigating(
              own.get().mcp(PROFILES + "/" + profile().path("key").asString() + "/mcp"),
              "browser_navigate");
      case "profiles-rest" -> new Door(within(PROFILES), this::session);
      case "locked-mcp" -> navigating(locked.get().mcp("/mcp"), "browser_navigate");
      case "zen-mcp" -> navigating(zen.get().mcp("/mcp"), "zen_browser_open");
      case "authoring-mcp" -> authoring();
      case "console-rest" ->
          new Door(
              own.get().undocumented(),
              () -> {
                succeeds(own.get().send("POST", "/v1/navigate", Json.text(page())));
                return Json.object().put("key", "input");
              });
      default -> throw new IllegalArgumentException(name);
    };
  }

  @Override
  public void close() {
    for (AutoCloseable each : started) {
      try {
        each.close();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }
    site.close();
  }

  private List<Operation> within(String prefix) {
    return own.get().rest("/openapi.json").stream()
        .filter(operation -> operation.name().contains(" " + prefix))
        .toList();
  }

  private Door navigating(List<Operation> operations, String tool) {
    return new Door(
        operations,
        () -> {
          var _ = named(operations, tool).call().apply(page());
          return Json.object();
        });
  }

  private Door workspace(List<Operation> operations) {
    return new Door(
        operations,
        () -> {
          List<Operation> tools = own.get().mcp("/mcp/workspace");
          var _ = named(tools, "open_session").call().apply(page());
          return Json.object();
        });
  }

  private Door authoring() throws IOException {
    Path home = Files.createDirectories(folder.resolve("authoring"));
    ProcessBuilder command =
        RealServer.command(TestDriver.HEADLESS_SHELL, home, "mcp", "--toolset", "authoring");
    command.environment().put("BRIDLE_ALLOW_ORIGINS", origin());
    var server = new Stdio(command, home);
    started.add(server);
    List<Operation> tools = HttpDoors.tools(server::send);
    ObjectNode known = Json.object().put("sessionId", "none");
    return new Door(
        tools,
        () -> {
          var _ = named(tools, "browser_session_close").call().apply(known);
          Reply reply =
              named(tools, "browser_session_start")
                  .call()
                  .apply(Agent.arguments("goal", "a", "initialUrl", url(), "maxSteps", 200));
          JsonNode result = Json.parse(succeeds(reply).at("/result/content/0/text").asString());
          return known.put("sessionId", result.path("sessionId").asString());
        });
  }

  private JsonNode profile() {
    Reply made = own.get().send("POST", PROFILES + "/browsers", "{\"name\":\"aa\"}");
    return succeeds(made).path("browser");
  }

  private ObjectNode session() {
    for (JsonNode open :
        succeeds(own.get().send("GET", PROFILES + "/sessions?status=ready", "")).path("sessions")) {
      own.get().send("DELETE", PROFILES + "/sessions/by-id/" + open.path("id").asString(), "");
    }
    JsonNode profile = profile();
    String id = profile.path("id").asString();
    String body = Json.text(Json.object().put("browserId", id));
    String session =
        succeeds(own.get().send("POST", PROFILES + "/sessions", body))
            .at("/session/sessionKey")
            .asString();
    own.get()
        .send(
            "POST",
            PROFILES + "/sessions/" + session + "/actions",
            Json.text(page().put("type", "goto")));
    return Json.object()
        .put("browserKey", profile.path("key").asString())
        .put("browserId", id)
        .put("idOrKey", id)
        .put("session", session);
  }

  private HttpDoors serve(String toolset, Map<String, String> more) {
    Map<String, String> variables = new HashMap<>(more);
    variables.put("BRIDLE_TOOLSET", toolset);
    variables.put("BRIDLE_HOST", "127.0.0.1");
    variables.put("BRIDLE_ZEN_SCREENSHOT_DIR", folder.resolve("screenshots").toString());
    variables.put("BRIDLE_PROFILES_BLOCK_PRIVATE", "false");
    variables.put("BRIDLE_PROFILES_WAIT", "0ms");
    variables.put("BRIDLE_PROFILES_POOL", "50");
    variables.put("BRIDLE_PROFILES_ACTION_TIMEOUT", "500ms");
    variables.put("BRIDLE_ACTION_TIMEOUT", "500ms");
    if (more.isEmpty()) {
      variables.put("BRIDLE_AUTH_TOKEN", TOKEN);
      variables.put("BRIDLE_ALLOW_ORIGINS", origin());
    }
    Served server = Served.with(folder.resolve(toolset), variables);
    started.add(server);
    return new HttpDoors(
        server, List.of("Authorization", "Bearer " + TOKEN, "X-Workspace", "input"));
  }

  private String origin() {
    return "http://" + URI.create(url()).getAuthority();
  }

  private ObjectNode page() {
    return Json.object().put("url", url());
  }

  private static Operation named(List<Operation> operations, String name) {
    return operations.stream().filter(each -> each.name().equals(name)).findAny().orElseThrow();
  }

  private static JsonNode succeeds(Reply reply) {
    assertThat(reply.status()).as(reply.body()).isLessThan(300);
    assertThat(reply.body()).doesNotContain("\"isError\":true");
    return Json.parse(reply.body());
  }
}
