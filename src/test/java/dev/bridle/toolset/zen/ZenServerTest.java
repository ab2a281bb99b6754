package dev.bridle.toolset.zen;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.ZenKeys;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.Toolset;
import dev.bridle.server.http.HttpServer;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Served;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What needs no browser: schemas, arguments, order, guards and settings. */
class ZenServerTest {
  @TempDir private static Path data;
  private static ZenClient zen;

  @BeforeAll
  static void serve() {
    zen = new ZenClient(Served.with(data, Map.of("BRIDLE_TOOLSET", "zen")));
  }

  @AfterAll
  static void stop() {
    zen.close();
  }

  @Test
  void listsTheToolsOfItsProfiles() {
    JsonNode tools =
        Json.parse(
                zen.served()
                    .post("/mcp", "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}")
                    .body())
            .at("/result/tools");
    JsonNode profiles = zen.call("tools_profiles");
    assertThat(profiles.path("activeProfiles")).hasToString("[\"core\"]");
    assertThat(profiles.path("profiles").valueStream().map(profile -> profile.path("tools").size()))
        .containsExactly(29, 18, 8);
    assertThat(profiles.path("tools"))
        .containsExactlyElementsOf(tools.valueStream().map(tool -> tool.path("name")).toList());
  }

  @Test
  void theReferenceIsCurrent() throws IOException {
    Path page = Path.of("docs/zen.md");
    String text = Files.readString(page);
    String current =
        text.substring(0, text.indexOf("-->\n", text.indexOf("<!-- Generated")) + 4)
            + Stream.of(Profile.values())
                .map(ZenServerTest::reference)
                .collect(Collectors.joining());
    if (System.getProperty("regenerate") != null) {
      Files.writeString(page, current);
    }
    assertThat(page).as("Run with -Dregenerate").hasContent(current);
  }

  @Test
  void aMalformedCallIsAnErrorOfTheProtocol() {
    assertThat(
            List.of(
                zen.send("dance"),
                zen.send("fill", "selector", "a", "value", "b"),
                zen.send("fill", "selector", "a"),
                zen.send("wait_ms", "ms", "5"),
                zen.send("wait_ms", "ms", 0.5),
                zen.send("scroll", "direction", "sideways"),
                zen.send("select", "selector", "a", "values", List.of(1)),
                zen.send("locate", "restore", true)))
        .allSatisfy(reply ->
            assertThat(reply.at("/error/code").asInt(0)).as("%s", reply).isEqualTo(-32602));
  }

  @Test
  void whatCannotBeHonouredIsRefusedByName() {
    Map<String, Object> options =
        Map.of(
            "allowedDomains",
            List.of(),
            "restore",
            false,
            "restoreSave",
            "auto",
            "restoreCheckUrl",
            "a",
            "restoreCheckText",
            "a",
            "restoreCheckFn",
            "a",
            "caCert",
            "a",
            "clearCaCert",
            true,
            "idleTimeout",
            "1s",
            "extraArgs",
            List.of("a"));
    options.forEach((name, value) ->
        assertThat(zen.refused("UNSUPPORTED_CAPABILITY", "get_url", name, value)).startsWith(name));
    Stream.of("headed", "webgpu", "webmcp")
        .forEach(name -> zen.refused("UNSUPPORTED_CAPABILITY", "open", name, true));

    zen.refused("INVALID_ARGUMENT", "get_url", "session", " ");
    zen.refused("INVALID_ARGUMENT", "get_url", "namespace", "");
    zen.refused("INVALID_ARGUMENT", "wait_ms", "ms", -1);
    zen.refused("INVALID_ARGUMENT", "locate", "limit", 31);
    zen.refused("INVALID_ARGUMENT", "locate", "timeoutMs", 120_001);
    zen.refused("INVALID_ARGUMENT", "select", "selector", "a", "values", List.of());
    Stream.of("javascript:void(0)", "data:text/html,a", "about:config", "two words", "")
        .forEach(url -> zen.refused("INVALID_ARGUMENT", "open", "url", url));
    assertThat(Stream.of("example.com/a", "localhost:3000", "HTTP://a").map(Addresses::of))
        .containsExactly("https://example.com/a", "https://localhost:3000", "HTTP://a");
  }

  @Test
  void callsOfOneSessionQueueAndTheirTimeIncludesThat() {
    var slow =
        new ToolCall(
            "zen_browser_wait_ms",
            Agent.arguments("ms", 60_000, "session", "a"),
            Caller.remote(Caller.OWNER, null));
    Toolset.Accepted accepted = zen.served().offer().toolset().accept(slow);
    CompletableFuture<ToolResult> running =
        CompletableFuture.supplyAsync(accepted::run, Thread::startVirtualThread);

    zen.refused("TIMEOUT", "wait_ms", "ms", 0, "session", "a", "timeoutMs", 100);
    assertThat(zen.call("wait_ms", "ms", 1, "session", "b").path("waited").asInt()).isEqualTo(1);
    slow.cancellation().cancel();
    assertThat(running.join().fields().at("/response/data/code").asString()).isEqualTo("CANCELLED");
  }

  @Test
  void aCallsTimeCountsFromItsArrival() {
    var late =
        new ToolCall(
            "zen_browser_wait_ms",
            Agent.arguments("ms", 0, "timeoutMs", 60_000),
            Caller.remote(Caller.OWNER, null),
            new Cancellation(),
            Progress.IGNORED,
            Consent.UNREACHABLE,
            System.nanoTime() - TimeUnit.SECONDS.toNanos(61));

    ToolResult result = zen.served().offer().toolset().call(late);

    assertThat(result.fields().at("/response/data/code").asString("")).isEqualTo("TIMEOUT");
  }

  @Test
  void noTwoPairsShareAWorkspaceOrAContainer() {
    List<SessionName> names =
        Stream.of(
                List.of("a", "b"),
                List.of("default", "a/b"),
                List.of("a/", "b"),
                List.of("a", "/b"),
                List.of("default", "A/b"),
                List.of("a", "default"),
                List.of("default", "a"))
            .map(pair ->
                SessionName.in(
                    Agent.arguments("namespace", pair.getFirst(), "session", pair.getLast())))
            .toList();
    assertThat(names.stream().map(SessionName::workspace)).doesNotHaveDuplicates();
    assertThat(names.stream().map(SessionName::container))
        .doesNotHaveDuplicates()
        .doesNotContainNull();
  }

  @Test
  void admitsOnlyLocalProgramsAndOnlyToMcp() throws IOException {
    Served served = zen.served();
    assertThat(served.post("/mcp", Served.PING).statusCode()).isEqualTo(200);
    assertThat(served.post("/mcp", Served.PING, "Origin", "https://example.test").statusCode())
        .isEqualTo(403);
    assertThat(served.post("/mcp", Served.PING, "Origin", served.url("")).statusCode())
        .isEqualTo(403);
    assertThat(statusWithHost("localhost:1")).isEqualTo("200");
    assertThat(statusWithHost("example.test")).isEqualTo("403");
    assertThat(statusWithHost("192.0.2.1")).isEqualTo("403");
    assertThat(served.post("/v1/zen_browser_get_url", "{}").statusCode()).isEqualTo(404);
    assertThat(served.post("/mcp", Served.PING + " ".repeat(1_900_000)).statusCode())
        .isEqualTo(200);
    assertThat(
            statusOf("POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2200000\r\n\r\n{"))
        .isEqualTo("413");

    assertThatThrownBy(() ->
            HttpServer.start(
                served.offer().toolset(), served.offer().options().onPort(served.server().port())))
        .hasMessageContaining("Cannot listen");
    assertThatThrownBy(
            () -> Served.with(data, Map.of("BRIDLE_TOOLSET", "zen", "BRIDLE_HOST", "0.0.0.0")))
        .hasMessageContaining("loopback only");
  }

  @Test
  void readsItsVariablesFromTheEnvironmentOrAFile(@TempDir Path project) throws IOException {
    String home = project.toString();
    Settings usual = ZenKeys.load(List.of(), Map.of("HOME", home), project);
    assertThat(
            List.of(usual.get(Keys.PORT), usual.get(ExtensionKeys.PORT), usual.get(Keys.BROWSER)))
        .containsExactly(8791, 8765, "attached");

    Files.writeString(
        project.resolve(".env"),
        "\uFEFF# Ports\r\nexport MCP_HTTP_PORT = 9001 # MCP\r\nextension_port='9002'\r\nnot ours\r\nMCP_SCREENSHOT_DIR=\"my #1 shots\"  \r\n");
    Settings saved =
        ZenKeys.load(List.of(), Map.of("HOME", home, "BRIDLE_BROWSER", "chrome"), project);
    assertThat(
            List.of(
                saved.get(Keys.PORT),
                saved.get(ExtensionKeys.PORT),
                saved.get(ZenKeys.SCREENSHOT_DIR),
                saved.get(Keys.BROWSER)))
        .containsExactly(9001, 9002, project.resolve("my #1 shots"), "chrome");

    Settings set =
        ZenKeys.load(
            List.of(),
            Map.of(
                "HOME",
                home,
                "MCP_HTTP_PORT",
                "9003",
                "EXTENSION_PORT",
                "9004",
                "BRIDLE_EXTENSION_PORT",
                "9005"),
            project);
    assertThat(List.of(set.get(Keys.PORT), set.get(ExtensionKeys.PORT)))
        .containsExactly(9003, 9005);
    assertThatThrownBy(
            () -> ZenKeys.load(List.of(), Map.of("HOME", home, "MCP_HTTP_PORT", "many"), project))
        .hasMessageContaining("MCP_HTTP_PORT");
  }

  private static String reference(Profile profile) {
    String title =
        switch (profile) {
          case CORE -> "Core profile";
          case EXTRA -> "Further tools of agent-browser";
          case FIREFOX -> "Firefox additions";
        };
    var table =
        new StringBuilder(
            "\n### "
                + title
                + "\n\n| `zen_browser_` | Does | Arguments | `data` |\n|---|---|---|---|\n");
    for (ZenTool tool : Tools.all().stream().filter(each -> each.profile() == profile).toList()) {
      String own =
          tool.params().stream()
              .filter(param -> !profile.common().contains(param))
              .map(ZenServerTest::reference)
              .collect(Collectors.joining("<br>"));
      table.append(
          "| `%s` | %s | %s | %s |\n".formatted(tool.word(), tool.summary(), own, tool.gives()));
    }
    return table.toString();
  }

  private static String reference(Param param) {
    JsonNode schema = param.schema();
    String values =
        schema.has("enum")
            ? schema
                .path("enum")
                .valueStream()
                .map(JsonNode::asString)
                .collect(Collectors.joining(", ", " (", ")"))
            : schema.has("maximum")
                ? " (%s to %s)".formatted(schema.path("minimum"), schema.path("maximum"))
                : "";
    return "`%s%s`%s%s: %s"
        .formatted(
            param.name(),
            schema.has("default") ? "=" + schema.path("default").asString() : "",
            param.isRequired() ? "\\*" : "",
            values,
            schema.path("description").asString());
  }

  private static String statusWithHost(String host) throws IOException {
    return statusOf("GET /health HTTP/1.1\r\nHost: " + host + "\r\n\r\n");
  }

  private static String statusOf(String request) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), zen.served().server().port())) {
      socket.getOutputStream().write(request.getBytes(US_ASCII));
      return new String(socket.getInputStream().readNBytes(12), US_ASCII).substring(9);
    }
  }
}
