package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.Messages.STATELESS;
import static dev.bridle.server.mcp.Messages.call;
import static dev.bridle.server.mcp.Messages.errorOf;
import static dev.bridle.server.mcp.Messages.initialize;
import static dev.bridle.server.mcp.Messages.ping;
import static dev.bridle.server.mcp.Messages.pipe;
import static dev.bridle.server.mcp.Messages.request;
import static dev.bridle.server.mcp.Messages.server;
import static dev.bridle.server.mcp.Messages.textOf;
import static dev.bridle.server.mcp.Messages.toolsOf;
import static dev.bridle.server.mcp.Messages.watchedCall;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.FixtureToolset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What the dispatcher says, which is the same on every transport. */
class ProtocolTest {
  private static final String LIST = request(1, "tools/list", "");

  @ParameterizedTest
  @CsvSource({
    "2024-11-05, 2024-11-05, false, false",
    "2025-03-26, 2025-03-26, true, true",
    "2025-06-18, 2025-06-18, true, false",
    "2025-11-25, 2025-11-25, true, false",
    "2026-07-28, 2025-11-25, true, false",
    "1999-01-01, 2025-11-25, true, false"
  })
  void speaksTheNegotiatedRevision(
      String asked, String spoken, boolean annotated, boolean batches) {
    var replies = pipe(server(), initialize(asked), LIST, "[" + ping(2) + "]");

    assertThat(replies.get(0).at("/result/protocolVersion").asString()).isEqualTo(spoken);
    assertThat(replies.get(1).at("/result/tools/0").has("annotations")).isEqualTo(annotated);
    assertThat(replies.get(1).path("result").propertyNames()).containsExactly("tools");
    assertThat(replies.get(2).isArray()).isEqualTo(batches);
  }

  @Test
  void letsEachStatelessRequestNameItsOwnRevision() {
    var replies =
        pipe(
            server(),
            initialize("2024-11-05"),
            request(1, "tools/list", STATELESS),
            request(2, "ping", STATELESS),
            request(3, "tools/list", STATELESS.replace("2026-07-28", "2099-01-01")),
            request(4, "server/discover", ""));

    assertThat(replies.get(1).at("/result/resultType").asString()).isEqualTo("complete");
    assertThat(replies.stream().map(Messages::errorOf))
        .containsExactly(0, 0, -32601, -32022, -32602);
    assertThat(replies.get(3).at("/error/data/supported")).hasSize(5);
  }

  @Test
  void listsTheBriefSchemaAndAnnotatesFromTraits() {
    JsonNode tools = pipe(server(), LIST).getFirst().at("/result/tools");

    assertThat(tools.path(0).propertyNames())
        .containsExactly("name", "description", "inputSchema", "annotations");
    assertThat(tools.at("/0/inputSchema")).isEqualTo(new FixtureToolset().tools().get(0).brief());
    assertThat(tools.valueStream().limit(3).map(tool -> Json.text(tool.path("annotations"))))
        .containsExactly(
            "{\"readOnlyHint\":true,\"destructiveHint\":false}",
            "{\"readOnlyHint\":false,\"destructiveHint\":false}",
            "{\"readOnlyHint\":false,\"destructiveHint\":true}");
  }

  @Test
  void leavesTheTypedFieldsOutOfAResult() {
    assertThat(pipe(server(), call(1, "echo", "{\"say\":\"hi\"}")).getFirst().path("result"))
        .isEqualTo(Json.parse("{\"content\":[{\"type\":\"text\",\"text\":\"hi\"}]}"));
  }

  @Test
  void turnsACrashIntoAnInternalFailure() {
    var replies = pipe(server(), call(1, "crash", "{}"), call(2, "crash", "{\"badly\":true}"));

    assertThat(replies)
        .hasSize(2)
        .allSatisfy(reply -> {
          assertThat(reply.at("/result/isError").asBoolean()).isTrue();
          assertThat(textOf(reply)).startsWith("INTERNAL: ").doesNotContain("private detail");
        });
  }

  @Test
  void reportsRisingProgressOnlyWhenAsked() {
    var replies = pipe(server(), watchedCall(1, "count"));

    assertThat(replies.stream().map(reply -> reply.at("/params/progress").asInt(0)))
        .containsExactly(1, 2, 3, 0);
    assertThat(replies.getFirst().path("params"))
        .isEqualTo(
            Json.parse("{\"progressToken\":7,\"progress\":1,\"total\":3,\"message\":\"Step 1\"}"));
    assertThat(pipe(server(), call(1, "count", "{}"))).hasSize(1);
  }

  @Test
  void answersABatchPartByPart() {
    String notification = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";
    List<String> parts =
        List.of(call(1, "extra", "{}"), notification, "7", initialize("2025-03-26"), ping(2));

    var replies = pipe(server(), parts.toString(), "[" + notification + "]");

    assertThat(replies).hasSize(1);
    assertThat(replies.getFirst().valueStream().map(Messages::errorOf))
        .containsExactly(0, -32600, -32600, 0);
    assertThat(textOf(replies.getFirst().path(0))).isEqualTo("Opted in.");
  }

  @Test
  void listsOptInToolsOnlyWhenAskedButAlwaysRunsThem() {
    var usual = pipe(server(), LIST, call(2, "extra", "{}"));

    assertThat(toolsOf(usual.get(0))).contains("echo").doesNotContain("extra");
    assertThat(textOf(usual.get(1))).isEqualTo("Opted in.");
    assertThat(toolsOf(pipe(server("all"), LIST).getFirst())).contains("echo", "extra");
  }

  @Test
  void keepsToTheNamedTools() {
    var replies = pipe(server("extra", "echo"), LIST, call(2, "picture", "{}"));

    assertThat(toolsOf(replies.get(0))).containsExactly("echo", "extra");
    assertThat(errorOf(replies.get(1))).isEqualTo(-32602);
    assertThat(replies.get(1).at("/error/message").asString()).endsWith("one of: echo, extra.");
    assertThatThrownBy(() -> server("ecko"))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("\"ecko\"", "echo, picture");
  }
}
