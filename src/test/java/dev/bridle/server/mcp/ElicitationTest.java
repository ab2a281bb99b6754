package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.Messages.request;
import static dev.bridle.server.mcp.Messages.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import dev.bridle.cli.RealServer;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.Node;
import dev.bridle.server.ServedFixture;
import dev.bridle.server.ToolSelection;
import dev.bridle.testing.TestDriver;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ElicitationTest {
  private static final List<String> ALL_ANSWERED =
      List.of("answered on sdk 1", "answered on 2025-11-25", "answered on 2026-07-28");

  private static final String YES = "\"inputResponses\":{\"confirmation\":{\"action\":\"accept\"}}";

  /** The stdio server that the TypeScript clients start. */
  static void main() {
    new StdioServer(asking(), Caller.local(Path.of("")), List.of()).serve(System.in, System.out);
  }

  @Test
  void theTypeScriptClientsAnswerOverHttp() throws Exception {
    try (var served = ServedFixture.start(asking(), null, List.of())) {
      assertThat(Node.run(List.of("elicitation.js", "http", served.url("/mcp"))))
          .contains(ALL_ANSWERED);
    }
  }

  @Test
  void andOverStdio() throws Exception {
    List<String> arguments = new ArrayList<>(List.of("elicitation.js", "stdio"));
    arguments.addAll(FixtureProcess.command());
    arguments.set(arguments.size() - 1, ElicitationTest.class.getName());
    assertThat(Node.run(arguments)).contains(ALL_ANSWERED);
  }

  @ParameterizedTest
  @CsvSource({"2025-03-26, nobody nobody", "2025-06-18, true true"})
  void theJavaClientIsAskedInTheRevisionsThatHaveIt(String revision, String heard) {
    try (var served = ServedFixture.start(asking(), null, List.of());
        var client =
            McpClient.sync(
                    HttpClientStreamableHttpTransport.builder(served.url(""))
                        .supportedProtocolVersions(List.of(revision))
                        .build())
                .capabilities(ClientCapabilities.builder().elicitation().build())
                .elicitation(_ -> new ElicitResult(ElicitResult.Action.ACCEPT, Map.of(), null))
                .build()) {
      client.initialize();
      var result = client.callTool(CallToolRequest.builder("ask").build());
      assertThat(((TextContent) result.content().getFirst()).text()).isEqualTo(heard);
    }
  }

  @Test
  void aRealServerAsksThePersonWhateverTheModelClaims(@TempDir Path data) {
    List<String> command =
        RealServer.command(TestDriver.HEADLESS_SHELL, data, "mcp", "--policy-confirm").command();
    var server =
        ServerParameters.builder(command.getFirst())
            .args(command.subList(1, command.size()))
            .build();
    List<String> questions = new CopyOnWriteArrayList<>();
    try (var client =
        McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
            .requestTimeout(Duration.ofMinutes(1))
            .capabilities(ClientCapabilities.builder().elicitation().build())
            .elicitation(asked -> {
              questions.add(asked.message());
              return new ElicitResult(
                  questions.size() == 1 ? ElicitResult.Action.DECLINE : ElicitResult.Action.ACCEPT,
                  Map.of(),
                  null);
            })
            .build()) {
      client.initialize();
      var call =
          CallToolRequest.builder("evaluate")
              .arguments(
                  Map.of(
                      "script",
                      "window.n = (window.n ?? 0) + 1",
                      "confirmed",
                      true,
                      "timeout_ms",
                      50_000))
              .build();
      assertThat(((TextContent) client.callTool(call).content().getFirst()).text())
          .startsWith("BLOCKED: The user did not approve");
      assertThat(((TextContent) client.callTool(call).content().getFirst()).text()).isEqualTo("1");
      assertThat(questions).hasSize(2).allMatch(question -> question.contains("window.n ?? 0"));
    }
  }

  @Test
  void anAnswerCountsOnceForTheCallerAndCallThatWereAsked() {
    var toolset = asking();
    var dispatcher = new Dispatcher(toolset);
    Connection ada = connection("ada", toolset);
    String first = stateOf(send(dispatcher, ada, "{}", ""));

    assertThat(textOf(send(dispatcher, connection("eve", toolset), "{}", first + YES + ",")))
        .contains("not waiting");
    assertThat(textOf(send(dispatcher, ada, "{\"other\":1}", first + YES + ",")))
        .contains("not waiting");
    assertThat(stateOf(send(dispatcher, ada, "{}", first))).as("asked again").isEqualTo(first);
    String second = stateOf(send(dispatcher, ada, "{}", first + YES + ","));
    assertThat(textOf(send(dispatcher, ada, "{}", first + YES + ","))).contains("not waiting");
    assertThat(textOf(send(dispatcher, ada, "{}", second + YES + ","))).isEqualTo("true true");
  }

  @Test
  void aClientThatShowsNoFormsIsNotAsked() {
    String urlOnly =
        "\"protocolVersion\":\"2025-11-25\",\"capabilities\":{\"elicitation\":{\"url\":{}}}";
    List<JsonNode> responses =
        Messages.pipe(
            new StdioServer(asking(), Messages.CALLER, List.of()),
            request(0, "initialize", urlOnly),
            Messages.call(1, "ask", "{}"),
            request(2, "tools/call", "\"name\":\"ask\"," + Messages.STATELESS));
    assertThat(responses.subList(1, 3)).extracting(Messages::textOf).containsOnly("nobody nobody");
  }

  private static JsonNode send(
      Dispatcher dispatcher, Connection from, String arguments, String more) {
    String meta = Messages.STATELESS.replace("{}", "{\"elicitation\":{\"form\":{}}}");
    String params = "\"name\":\"ask\",\"arguments\":" + arguments + "," + more + meta;
    return dispatcher
        .dispatch(Json.parse(request(1, "tools/call", params)), from)
        .response()
        .join()
        .orElseThrow();
  }

  private static String stateOf(JsonNode response) {
    assertThat(response.at("/result/resultType").asString()).isEqualTo("input_required");
    return "\"requestState\":" + response.at("/result/requestState") + ",";
  }

  private static Connection connection(String subject, FixtureToolset toolset) {
    return new StdioConnection(
        Caller.remote(subject, null),
        ToolSelection.of(toolset, List.of()),
        OutputStream.nullOutputStream());
  }

  private static FixtureToolset asking() {
    var toolset = new FixtureToolset();
    toolset.add(
        "ask",
        FixtureToolset.NO_ARGUMENTS,
        call ->
            FixtureToolset.text(
                Stream.of("First?", "Second?")
                    .map(question ->
                        call.consent()
                            .ask(question)
                            .map(answer -> answer.join().toString())
                            .orElse("nobody"))
                    .collect(Collectors.joining(" "))));
    return toolset;
  }
}
