package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.Messages.STATELESS;
import static dev.bridle.server.mcp.Messages.call;
import static dev.bridle.server.mcp.Messages.errorOf;
import static dev.bridle.server.mcp.Messages.initialize;
import static dev.bridle.server.mcp.Messages.request;
import static dev.bridle.server.mcp.Messages.textOf;
import static dev.bridle.server.mcp.Messages.toolsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.file.FileUri;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import dev.bridle.server.ToolResult;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Lookup;
import dev.bridle.server.library.Prompt;
import dev.bridle.server.library.Resource;
import dev.bridle.server.library.Viewer;
import dev.bridle.testing.Eventually;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Resources, prompts and the tools that stand in for resources. */
class LibraryTest {
  private static final String LIST = request(1, "tools/list", "");
  private static final byte[] PIXEL = Base64.getDecoder().decode(FixtureToolset.PIXEL.base64());

  private static FixtureToolset toolset(boolean essential) {
    var greeting =
        new Prompt(
            "greet",
            "Greets.",
            List.of(new Prompt.Argument("who", "A name.", true)),
            given -> "Hello " + given.get("who"));
    return new FixtureToolset()
        .with(
            new Library(
                List.of(
                    Resource.json("x://files/{name}", "file", "A file.", LibraryTest::variables),
                    Resource.json("x://files/all", "all", "All.", _ -> Json.array()),
                    Resource.json("x://log{?level,pages}", "log", "Log.", LibraryTest::variables),
                    Resource.unlisted("x://pixel", _ -> new Content.Bytes("image/png", PIXEL)),
                    Resource.unlisted("x://zip", _ -> new Content.Bytes("application/zip", PIXEL)),
                    Resource.unlisted(
                        "old://{+rest}",
                        _ -> {
                          throw new IllegalStateException("private detail");
                        })),
                List.of(greeting),
                List.of(),
                essential));
  }

  private static JsonNode variables(Lookup lookup) {
    var found = Json.object();
    new TreeMap<>(lookup.variables()).forEach(found::put);
    return found;
  }

  private static JsonNode last(String... lines) {
    return Messages.pipe(new StdioServer(toolset(true), Messages.CALLER, List.of()), lines)
        .getLast();
  }

  private static String read(String uri, String more) {
    return request(1, "resources/read", "\"uri\":" + Json.quote(uri) + more);
  }

  @Test
  void declaresOnlyWhatTheToolsetHas() {
    assertThat(last(initialize("2024-11-05")).at("/result/capabilities").propertyNames())
        .containsExactly("tools", "resources", "prompts");
    assertThat(errorOf(last(request(1, "skills/list", "")))).isEqualTo(-32601);
  }

  @Test
  void listsAResourceWithAQueryBothWays() {
    assertThat(last(request(1, "resources/list", "")).findValuesAsString("uri"))
        .containsExactly("x://files/all", "x://log");
    assertThat(last(request(1, "resources/templates/list", "")).findValuesAsString("uriTemplate"))
        .containsExactly("x://files/{name}", "x://log{?level,pages}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x://files/all               | []
          x://files/all/              | []
          x://files/a%20b+c.txt       | {"name":"a b+c.txt"}
          x://files/100% (1)?.txt     | {"name":"100% (1)?.txt"}
          x://log                     | {}
          x://log?pages=2&level=error | {"level":"error","pages":"2"}
          """)
  void readsTheClosestMatch(String uri, String text) {
    assertThat(last(read(uri, "")).at("/result/contents/0/text").asString()).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/b", "50%25", "é 😀+#?", "{name}", "a\nb"})
  void readsBackAnyNameThatItEncoded(String name) {
    JsonNode reply = last(read("x://files/" + FileUri.encode(name), ""));

    assertThat(Json.parse(reply.at("/result/contents/0/text").asString()).path("name").asString())
        .isEqualTo(name);
  }

  @Test
  void refusesInTheWordsOfTheRevision() {
    assertThat(errorOf(last(read("x://nope", "")))).isEqualTo(-32002);
    assertThat(errorOf(last(read("x://nope", "," + STATELESS)))).isEqualTo(-32602);
    assertThat(last(read("x://log?levle=1", "")).at("/error/message").asString())
        .contains("\"levle\"", "level, pages");
    assertThat(errorOf(last(request(1, "resources/read", "")))).isEqualTo(-32602);
    assertThat(last(read("old://a/b", "")).path("error").toString())
        .contains("-32603")
        .doesNotContain("private detail");
  }

  @Test
  void stopsAReadThatIsCancelledAndDoesNotAnswerIt() {
    var stopped = new AtomicInteger();
    Resource slow =
        Resource.unlisted(
            "x://slow",
            lookup -> {
              Deadline.in(Duration.ofMinutes(1), lookup.cancellation())
                  .finishes(new CompletableFuture<>());
              stopped.incrementAndGet();
              return new Content.Data(Json.object());
            });
    var toolset = new FixtureToolset().with(new Library(List.of(slow), List.of(), List.of(), true));

    assertThat(
            Messages.pipe(
                new StdioServer(toolset, Messages.CALLER, List.of()),
                read("x://slow", ""),
                call(2, "read_resource", "{\"uri\":\"x://slow\"}"),
                Messages.cancel(1),
                Messages.cancel(2)))
        .isEmpty();
    Eventually.passes(() -> assertThat(stopped).hasValue(2));
  }

  @Test
  void letsNoClientKeepWhatItRead() {
    assertThat(last(read("x://log", "," + STATELESS)).at("/result/ttlMs").asInt(-1)).isZero();
  }

  @Test
  void fillsAPromptOrNamesWhatIsMissing() {
    String greet = "\"name\":\"greet\",\"arguments\":{\"who\":\"%s\"}";

    assertThat(last(request(1, "prompts/get", greet.formatted("Ada"))).findValuesAsString("text"))
        .containsExactly("Hello Ada");
    assertThat(last(request(1, "prompts/get", greet.formatted(" "))).at("/error").toString())
        .contains("-32602", "needs who");
  }

  @Test
  void letsAnyoneCallTheStandIns() {
    assertThat(Json.parse(textOf(last(call(1, "list_resources", "{}")))))
        .extracting(row -> String.join(",", row.propertyNames()))
        .containsOnly("uri,name,description,mime_type", "uri_template,name,description");
    assertThat(last(call(1, "read_resource", "{\"uri\":\"x://pixel\"}")).findValuesAsString("data"))
        .containsExactly(FixtureToolset.PIXEL.base64());
    assertThat(textOf(last(call(1, "read_resource", "{\"uri\":\"x://zip\"}"))))
        .contains("\"bytes\":" + PIXEL.length, "\"binary\":true");
    assertThat(last(call(1, "read_resource", "{}")).at("/result/isError").asBoolean()).isTrue();
  }

  @Test
  void knowsVisualStudioCodeInEveryRevision() {
    String info = "{\"name\":\"Visual Studio Code - Insiders\"}";
    String hello =
        request(0, "initialize", "\"protocolVersion\":\"2025-06-18\",\"clientInfo\":" + info);
    String meta = STATELESS.replace("{}", "{},\"io.modelcontextprotocol/clientInfo\":" + info);

    assertThat(toolsOf(last(hello, LIST))).contains("list_resources", "read_resource");
    assertThat(toolsOf(last(request(1, "tools/list", meta)))).contains("read_resource");
    assertThat(toolsOf(last(LIST))).doesNotContain("read_resource");
    assertThat(toolsOf(last(hello, request(1, "tools/list", STATELESS))))
        .contains("echo")
        .doesNotContain("read_resource");
    var optional = new StdioServer(toolset(false), Messages.CALLER, List.of());
    assertThat(toolsOf(Messages.pipe(optional, hello, LIST).getLast()))
        .doesNotContain("read_resource");
  }

  @Test
  void listsShowAsTheRevisionHasIt() {
    var viewer =
        new Viewer() {
          @Override
          public String uri() {
            return "ui://x";
          }

          @Override
          public List<String> origins() {
            return List.of();
          }

          @Override
          public ToolResult show(String uri, Caller caller, Cancellation cancellation) {
            return FixtureToolset.text(uri);
          }
        };
    var toolset =
        new FixtureToolset().with(new Library(List.of(), List.of(), List.of(), false, viewer));
    String hello =
        """
        "protocolVersion":"2024-11-05","capabilities":{"extensions":\
        {"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}}}\
        """;

    var replies =
        Messages.pipe(
            new StdioServer(toolset, Messages.CALLER, List.of()),
            request(0, "initialize", hello),
            LIST,
            request(2, "tools/list", STATELESS));

    assertThat(toolsOf(replies.get(1))).contains("show");
    assertThat(replies.get(1).findValues("annotations")).isEmpty();
    assertThat(toolsOf(replies.get(2))).contains("echo").doesNotContain("show");
  }

  @Test
  void believesTheHeaderThenTheQueryThenTheName() throws Exception {
    try (var served = ServedFixture.start(toolset(true), null, List.of())) {
      String hello =
          "\"protocolVersion\":\"2025-06-18\",\"clientInfo\":{\"name\":\"Visual Studio Code\"}";
      String id =
          served
              .post("/mcp", request(0, "initialize", hello))
              .headers()
              .firstValue("Mcp-Session-Id")
              .orElseThrow();

      for (String off : List.of("off", "FALSE", "0", "no", "none")) {
        assertThat(served.post("/mcp?resources=" + off, LIST).body()).contains("read_resource");
      }
      assertThat(served.post("/mcp?resources=on", LIST, "X-MCP-Resources", "off").body())
          .contains("read_resource");
      assertThat(served.post("/mcp?resources=off", LIST, "X-MCP-Resources", "on").body())
          .doesNotContain("read_resource");
      assertThat(served.post("/mcp", LIST, "Mcp-Session-Id", id).body()).contains("read_resource");
      assertThat(served.post("/mcp?resources=on", LIST, "Mcp-Session-Id", id).body())
          .doesNotContain("read_resource");
      assertThat(served.post("/mcp", read("x://nope", "")).statusCode()).isEqualTo(200);
    }
  }
}
