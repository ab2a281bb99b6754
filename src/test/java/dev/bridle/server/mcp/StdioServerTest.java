package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.Messages.CALLER;
import static dev.bridle.server.mcp.Messages.call;
import static dev.bridle.server.mcp.Messages.cancel;
import static dev.bridle.server.mcp.Messages.errorOf;
import static dev.bridle.server.mcp.Messages.initialize;
import static dev.bridle.server.mcp.Messages.ping;
import static dev.bridle.server.mcp.Messages.pipe;
import static dev.bridle.server.mcp.Messages.request;
import static dev.bridle.server.mcp.Messages.textOf;
import static dev.bridle.server.mcp.Messages.watchedCall;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ToolCall;
import dev.bridle.server.WireJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StdioServerTest {
  private final FixtureToolset toolset = new FixtureToolset();
  private final StdioServer server = new StdioServer(toolset, CALLER, List.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -32700 | ''   | hello
          -32700 | ''   | {"jsonrpc":"2.0","id":1,"method":"ping"
          -32700 | ''   | {} {}
          -32600 | ''   | 7
          -32600 | ''   | null
          -32600 | ''   | []
          -32600 | 1    | {"id":1,"method":"ping"}
          -32600 | 1    | {"jsonrpc":"2.0","id":1,"method":7}
          -32600 | ''   | {"jsonrpc":"2.0","id":null,"method":"ping"}
          -32600 | ''   | {"jsonrpc":"2.0","id":{},"method":"ping"}
          -32601 | "a"  | {"jsonrpc":"2.0","id":"a","method":"resources/list"}
          -32602 | 1    | {"jsonrpc":"2.0","id":1,"method":"ping","params":[]}
          -32602 | 1    | {"jsonrpc":"2.0","id":1,"method":"initialize"}
          -32602 | 1    | {"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":"x"}}
          -32602 | 1    | {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":7}}
          -32602 | 1    | {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":"x"}}
          """)
  void answersABadLineAndGoesOn(int code, String id, String line) {
    var replies = pipe(server, line, ping(9));

    assertThat(replies.stream().map(Messages::errorOf)).containsExactly(code, 0);
    assertThat(replies.getFirst().path("id")).hasToString(id);
  }

  @Test
  void readsWhatWindowsShellsWrite() {
    var replies = pipe(server, "\uFEFF" + ping(1) + "\r", "\r", "", ping(2) + "\r");

    assertThat(replies.stream().map(Messages::errorOf)).containsExactly(0, 0);
  }

  @Test
  void saysNothingToNotificationsAndResponses() {
    var replies =
        pipe(
            server,
            "{\"jsonrpc\":\"2.0\",\"method\":\"tools/call\",\"params\":{\"name\":\"echo\"}}",
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":7}",
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}",
            cancel(99));

    assertThat(replies).isEmpty();
    assertThat(toolset.hasCalls()).isFalse();
  }

  @Test
  void refusesAnOversizedRequestUnderItsOwnId() {
    String huge = "{\"say\":\"" + "a".repeat(WireJson.MAX_BYTES) + "\"}";
    String deep = "{\"id\":5,\"say\":" + "[".repeat(5000) + "]".repeat(5000) + "}";
    String idLast =
        "{\"method\":\"ping\",\"params\":" + deep + ",\"jsonrpc\":\"2.0\",\"id\":\"b\"}";

    var replies = pipe(server, call(1, "echo", huge), idLast, ping(3));

    assertThat(replies.stream().map(Messages::errorOf)).containsExactly(-32600, -32600, 0);
    assertThat(replies.stream().map(reply -> reply.path("id").asString()))
        .containsExactly("1", "b", "3");
    assertThat(replies.getFirst().at("/error/message").asString()).contains("64 MiB");
  }

  @Test
  void acceptsCallsInOrderAndAnswersAllBeforeReturning() throws Exception {
    String[] calls =
        IntStream.range(0, 200)
            .mapToObj(i -> call(i, "echo", "{\"say\":\"" + i + "\"}"))
            .toArray(String[]::new);

    assertThat(pipe(server, calls))
        .hasSize(calls.length)
        .allSatisfy(reply -> assertThat(textOf(reply)).isEqualTo(reply.path("id").asString()));
    for (int i = 0; i < calls.length; i++) {
      ToolCall accepted = toolset.nextCall();
      assertThat(accepted.arguments().path("say").asString()).isEqualTo(String.valueOf(i));
      assertThat(accepted.caller()).isEqualTo(CALLER);
    }
  }

  @Test
  void servesOthersWhileACallRunsAndLeavesItUnansweredOnceCancelled() {
    var replies = pipe(server, call(1, "hold", "{}"), call(1, "echo", "{}"), ping(2), cancel(1));

    assertThat(toolset.awaitCancellation()).isTrue();
    assertThat(replies).hasSize(2);
    assertThat(replies.get(0).at("/error/message").asString()).contains("still running");
    assertThat(errorOf(replies.get(1))).isZero();
  }

  @Test
  void cancelsACallThatOutlastsItsInput() {
    var impatient = new StdioServer(toolset, CALLER, List.of(), Duration.ZERO);

    assertThat(textOf(pipe(impatient, call(1, "hold", "{}")).getFirst()))
        .startsWith("TIMEOUT: The call was cancelled");
  }

  @Test
  void stopsReadingAndCancelsWhenNobodyListens() throws Exception {
    String lines = String.join("\n", call(1, "hold", "{}"), ping(2), call(3, "echo", "{}"));
    var broken =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("Broken pipe");
          }
        };

    server.serve(new ByteArrayInputStream(lines.getBytes(UTF_8)), broken);

    assertThat(toolset.nextCall().cancellation().isCancelled()).isTrue();
    assertThat(toolset.hasCalls()).isFalse();
  }

  @Test
  void loadsNothingOfTheHttpStack(@TempDir Path directory) throws Exception {
    String conversation =
        String.join(
            "\n", initialize("2025-11-25"), request(1, "tools/list", ""), watchedCall(2, "count"));
    Path input = Files.writeString(directory.resolve("input"), conversation);

    Process process =
        new ProcessBuilder(FixtureProcess.command("-Xlog:class+load:file=classes"))
            .directory(directory.toFile())
            .redirectInput(input.toFile())
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("Counted.");
    assertThat(process.waitFor()).isZero();
    assertThat(Files.readAllLines(directory.resolve("classes")))
        .anyMatch(line -> line.contains(Dispatcher.class.getName()))
        .noneMatch(line -> line.matches("(?i).*(jetty|javalin|kotlin|slf4j|yaml).* source: .*"));
  }
}
