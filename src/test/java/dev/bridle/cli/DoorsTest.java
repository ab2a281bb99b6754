package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.config.Settings;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** MCP, REST, OpenAPI and the command line offer the real catalogue alike. */
class DoorsTest {
  @TempDir private static Path data;
  private static Toolset toolset;
  private static Run server;
  private static String url;
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  @BeforeAll
  static void serve() throws Exception {
    toolset = Wiring.toolset(Settings.defaults());
    server =
        Run.start(
            RealServer.command(
                TestDriver.HEADLESS_SHELL, data, "serve", "--port", "0", "--tools", "all"),
            data);
    Run.eventually(
        "the server", () -> server.err().contains("under /v1") || !server.process().isAlive());
    Matcher listening = Pattern.compile("Listening on (\\S+)").matcher(server.err());
    assertThat(listening.find()).as(server.err()).isTrue();
    url = listening.group(1);
  }

  @AfterAll
  static void stop() throws Exception {
    server.process().destroy();
    server.finish();
    toolset.close();
  }

  @Test
  void everyDoorHasTheSameToolsAndParameters() throws Exception {
    List<String> names = toolset.tools().stream().map(Tool::name).toList();
    JsonNode listed = mcp("tools/list", Json.object()).path("tools");
    JsonNode paths =
        Json.parse(CLIENT.send(request("/openapi.json").build(), BodyHandlers.ofString()).body())
            .path("paths");
    var commands = Grammar.whole(toolset.tools()).getSubcommands();

    assertThat(listed.valueStream().map(tool -> tool.path("name").asString()))
        .containsExactlyElementsOf(names);
    assertThat(paths.propertyNames())
        .filteredOn(path -> path.startsWith("/v1/") && paths.path(path).has("post"))
        .containsExactlyElementsOf(names.stream().map(name -> "/v1/" + name).toList());
    assertThat(commands.keySet())
        .filteredOn(name -> Command.named(name).isEmpty())
        .containsExactlyElementsOf(names);
    for (Tool tool : toolset.tools()) {
      Collection<String> parameters = tool.input().path("properties").propertyNames();
      Collection<String> brief =
          listed.path(names.indexOf(tool.name())).at("/inputSchema/properties").propertyNames();
      assertThat(parameters).containsAll(brief);
      assertThat(brief).containsExactlyElementsOf(tool.brief().path("properties").propertyNames());
      assertThat(
              paths
                  .path("/v1/" + tool.name())
                  .at("/post/requestBody/content/application~1json/schema"))
          .hasToString(tool.input().toString());
      assertThat(commands.get(tool.name()).getCommandSpec().optionsMap().keySet())
          .containsAll(parameters.stream().map(DoorsTest::flag).toList());
      assertThat(
              post("/v1/" + tool.name(), Json.object().put("max_tokens", 1))
                  .at("/error/message")
                  .asString())
          .startsWith("max_tokens must be");
    }
  }

  @Test
  void theSameCallsGiveTheSameTextThroughEach() throws Exception {
    try (var site = new Site()) {
      site.document(
          "index",
          "<title>Café</title><input aria-label=Name><button onclick='this.after(\"Saved ✓\")'>Save</button>");

      assertSame("button \"Save\" @2", "navigate", "url", site.url("index"));
      assertSame("Filled", "fill", "target", "@1", "value", "Zoë");
      assertSame("Saved ✓", "click", "target", "button \"Save\"", "count", 1);
      assertSame("value=\"Zoë\"", "snapshot", "interactive", true);
      assertSame("{\"name\":\"Zoë\"}", "read", "fields", Map.of("name", "input"));
      assertSame(
          "1. 2",
          "batch",
          "steps",
          List.of(Map.of("tool", "evaluate", "args", Map.of("script", "1 + 1"))));
      assertSame("SCRIPT_ERROR: ", "evaluate", "script", "missing");
    }
  }

  /** Each door has a workspace of its own, and all have had the same calls. */
  private static void assertSame(String expected, String tool, Object... namesAndValues)
      throws Exception {
    ObjectNode arguments = Agent.arguments(namesAndValues);
    ObjectNode call =
        Json.object()
            .put("name", tool)
            .set("arguments", arguments.deepCopy().put("workspace", "mcp"));
    String overMcp = mcp("tools/call", call).at("/content/0/text").asString();
    JsonNode rest = post("/v1/" + tool, arguments.deepCopy().put("workspace", "rest"));
    String overRest =
        rest.has("error")
            ? rest.at("/error/code").asString() + ": " + rest.at("/error/message").asString()
            : rest.path("text").asString();

    assertThat(overMcp).contains(expected).isEqualTo(overRest).isEqualTo(command(tool, arguments));
  }

  private static String command(String tool, ObjectNode arguments) {
    List<String> line =
        new ArrayList<>(List.of(tool, "--data-dir", data.toString(), "--workspace", "cli"));
    for (var argument : arguments.properties()) {
      JsonNode value = argument.getValue();
      line.add(
          flag(argument.getKey()) + "=" + (value.isString() ? value.asString() : Json.text(value)));
    }
    var out = new ByteArrayOutputStream();
    new Dispatcher(
            new Terminal(
                InputStream.nullInputStream(), out, new PrintStream(out, true, UTF_8), Map.of()))
        .run(line);
    return out.toString(UTF_8).stripTrailing();
  }

  private static String flag(String parameter) {
    return "--" + parameter.replace('_', '-');
  }

  private static JsonNode mcp(String method, ObjectNode params) throws Exception {
    return post(
            "/mcp",
            Json.object()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method)
                .set("params", params))
        .path("result");
  }

  private static JsonNode post(String path, ObjectNode body) throws Exception {
    HttpRequest post =
        request(path)
            .headers("Content-Type", "application/json", "Accept", "application/json")
            .POST(BodyPublishers.ofString(Json.text(body)))
            .build();
    return Json.parse(CLIENT.send(post, BodyHandlers.ofString()).body());
  }

  private static HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + path));
  }
}
