package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.Messages.STATELESS;
import static dev.bridle.server.mcp.Messages.call;
import static dev.bridle.server.mcp.Messages.cancel;
import static dev.bridle.server.mcp.Messages.errorOf;
import static dev.bridle.server.mcp.Messages.initialize;
import static dev.bridle.server.mcp.Messages.ping;
import static dev.bridle.server.mcp.Messages.request;
import static dev.bridle.server.mcp.Messages.textOf;
import static dev.bridle.server.mcp.Messages.toolsOf;
import static dev.bridle.server.mcp.Messages.watchedCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import dev.bridle.server.ToolCall;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StreamableHttpTest {
  private static final String SESSION = "Mcp-Session-Id";
  private static final String BOTH = "application/json, text/event-stream";
  private static final String LIST = request(1, "tools/list", "");

  @AutoClose private final ServedFixture served = ServedFixture.open();

  @Test
  void servesAClientThatNeverInitializes() throws Exception {
    var reply = served.post("/mcp?workspace=shop", call(1, "echo", "{\"say\":\"hi\"}"));

    assertThat(textOf(json(reply))).isEqualTo("hi");
    assertThat(served.toolset().nextCall().caller()).isEqualTo(Caller.remote(Caller.OWNER, "shop"));
  }

  @Test
  void carriesTheSessionToAnotherServer() throws Exception {
    String session = begin("2024-11-05");

    try (var restarted = ServedFixture.open()) {
      JsonNode tool = json(restarted.post("/mcp", LIST, SESSION, session)).at("/result/tools/0");

      assertThat(tool.propertyNames()).contains("name").doesNotContain("annotations");
    }
  }

  @Test
  void asksForANewSessionWhenTheIdIsNotItsOwn() throws Exception {
    String session = begin("2025-11-25");

    for (String foreign : List.of("x" + session, session + "x", "nonsense", ".")) {
      assertThat(served.post("/mcp", LIST, SESSION, foreign).statusCode()).isEqualTo(404);
      assertThat(served.post("/mcp", initialize("2025-11-25"), SESSION, foreign).statusCode())
          .isEqualTo(200);
    }
    try (var guarded = ServedFixture.start(new FixtureToolset(), "sesame", List.of())) {
      var reply = guarded.post("/mcp", LIST, SESSION, session, "Authorization", "Bearer sesame");

      assertThat(reply.statusCode()).isEqualTo(404);
    }
  }

  @Test
  void keepsWhatTheClientSaidOfItselfShortAndHarmless() {
    var params = Json.object().put("protocolVersion", "2025-06-18");
    params.putObject("clientInfo").put("name", "é\r\nX-Evil: 1".repeat(1000));
    params.putObject("capabilities").set("elicitation", Json.object()).put("other", "x");
    Session session = Session.negotiate(params);
    var ids = new SessionIds("secret");

    String id = ids.issue(session, "ann");

    assertThat(id).matches("[A-Za-z0-9_.-]{1,1000}");
    assertThat(session.capabilities()).containsExactly("elicitation");
    assertThat(ids.read(id, "ann")).hasValue(session);
    assertThat(ids.read(id, "bob")).isEmpty();
  }

  @Test
  void streamsProgressOnlyToAClientThatTakesAStream() throws Exception {
    var streamed = served.post("/mcp", watchedCall(1, "count"), "Accept", BOTH);

    assertThat(streamed.headers().firstValue("Content-Type")).hasValue("text/event-stream");
    assertThat(streamed.body()).containsSubsequence("Step 1", "Step 2", "Step 3", "Counted.");
    assertThat(textOf(json(served.post("/mcp", watchedCall(1, "count"))))).isEqualTo("Counted.");
  }

  @Test
  void cancelsACallOnlyFromItsOwnSession() throws Exception {
    String own = begin("2025-11-25");
    var reply = hold("Accept", BOTH, SESSION, own);
    ToolCall held = served.toolset().nextCall();

    served.post("/mcp", cancel(1), SESSION, begin("2025-11-25"));
    served.post("/mcp", cancel(1));
    assertThat(held.cancellation().isCancelled()).isFalse();

    assertThat(served.post("/mcp", cancel(1), SESSION, own).statusCode()).isEqualTo(202);
    assertThat(served.toolset().awaitCancellation()).isTrue();
    assertThat(reply.get().body()).doesNotContain("data:");
  }

  @Test
  void keepsClientsWithoutASessionApartThoughTheirIdsAreTheSame() throws Exception {
    var replies = List.of(hold(), hold());
    served.toolset().nextCall();
    served.toolset().nextCall();

    served.toolset().release();

    for (var reply : replies) {
      assertThat(textOf(json(reply.get()))).isEqualTo("Released.");
    }
  }

  @Test
  void takesADroppedConnectionForCancellationOnlyWithoutAHandshake() throws Exception {
    ToolCall older = abandon("2025-11-25", call(1, "hold", "{}"));
    ToolCall newer =
        abandon("2026-07-28", request(1, "tools/call", "\"name\":\"hold\"," + STATELESS));

    assertThat(served.toolset().awaitCancellation()).isTrue();
    assertThat(newer.cancellation().isCancelled()).isTrue();
    assertThat(older.cancellation().isCancelled()).isFalse();
  }

  @Test
  void answersBatchesWhereTheRevisionHasThem() throws Exception {
    String batch = List.of(ping(1), call(2, "extra", "{}")).toString();

    assertThat(json(served.post("/mcp", batch, SESSION, begin("2025-03-26")))).hasSize(2);
    assertThat(served.post("/mcp", "[" + cancel(1) + "]").statusCode()).isEqualTo(202);
    assertRefused(served.post("/mcp", batch, SESSION, begin("2025-06-18")), 400, -32600);
  }

  @Test
  void refusesBadRequestsInJsonRpcForm() throws Exception {
    assertRefused(served.post("/mcp", ""), 400, -32700);
    assertRefused(served.post("/mcp", "{\"jsonrpc\":"), 400, -32700);
    assertRefused(served.post("/mcp", "[".repeat(9999)), 400, -32600);
    assertRefused(served.post("/mcp", "\"ping\""), 400, -32600);
    assertRefused(served.post("/mcp", LIST, "MCP-Protocol-Version", "1999"), 400, -32022);
    assertRefused(served.post("/mcp", request(1, "tools/list", STATELESS)), 400, -32020);
    assertRefused(served.post("/mcp", request(1, "prompts/list", "")), 200, -32601);
    assertRefused(served.get("/mcp"), 405, -32600);
    assertRefused(served.send("DELETE", "/mcp", ""), 405, -32600);
  }

  @Test
  void refusesAnUnknownRevisionWhateverTheMessageAndMakesUpNoId() throws Exception {
    String response = "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}";
    for (String message : List.of(cancel(1), response, "[" + ping(1) + "]")) {
      var reply = served.post("/mcp", message, "MCP-Protocol-Version", "1999");

      assertRefused(reply, 400, -32022);
      assertThat(json(reply).propertyNames()).containsExactly("jsonrpc", "error");
    }
    assertThat(json(served.get("/mcp")).propertyNames()).containsExactly("jsonrpc", "error");
  }

  @ParameterizedTest
  @CsvSource({"42, 42.0, 0", "42, 43, -32020", "42, x, -32020", "true, true, 0", "null, x, -32020"})
  void comparesAMirroredArgumentByItsType(String argument, String header, int code)
      throws Exception {
    var toolset = new FixtureToolset();
    String schema = "{\"properties\":{\"shard\":{\"x-mcp-header\":\"Shard\"}}}";
    toolset.add("routed", schema, _ -> FixtureToolset.text("Routed."));
    String params = "\"name\":\"routed\",\"arguments\":{\"shard\":" + argument + "}," + STATELESS;
    String[] headers = {
      "MCP-Protocol-Version", "2026-07-28",
      "Mcp-Method", "tools/call",
      "Mcp-Name", "routed",
      "Mcp-Param-Shard", header
    };

    try (var routed = ServedFixture.start(toolset, null, List.of())) {
      assertThat(errorOf(json(routed.post("/mcp", request(1, "tools/call", params), headers))))
          .isEqualTo(code);
    }
  }

  @Test
  void letsTheUrlChooseAmongTheServersTools() throws Exception {
    assertThat(toolsOf(json(served.post("/mcp?tools=all", LIST)))).contains("echo", "extra");
    assertThat(toolsOf(json(served.post("/mcp?tools=fail,echo", LIST))))
        .containsExactly("echo", "fail");
    assertRefused(served.post("/mcp?tools=echo", call(1, "fail", "{}")), 200, -32602);

    try (var narrow = ServedFixture.start(new FixtureToolset(), null, List.of("echo"))) {
      assertThat(toolsOf(json(narrow.post("/mcp?tools=all", LIST)))).containsExactly("echo");
      assertThat(narrow.post("/mcp?tools=fail", LIST).body()).contains("choose from: echo.");
    }
  }

  private String begin(String revision) throws Exception {
    return served.post("/mcp", initialize(revision)).headers().firstValue(SESSION).orElseThrow();
  }

  private CompletableFuture<HttpResponse<String>> hold(String... headers) {
    var request = served.request("POST", "/mcp", call(1, "hold", "{}"), headers);
    return served.client().sendAsync(request, BodyHandlers.ofString());
  }

  /** Hangs up on a call once its stream has begun. */
  private ToolCall abandon(String revision, String body) throws Exception {
    try (Socket socket =
        served.connect(
            "POST /mcp HTTP/1.1",
            "Host: localhost",
            "Accept: " + BOTH,
            "MCP-Protocol-Version: " + revision,
            "Mcp-Method: tools/call",
            "Mcp-Name: hold",
            "Content-Length: " + body.length(),
            "",
            body)) {
      assertThat(socket.getInputStream().read()).isEqualTo('H');
      return served.toolset().nextCall();
    }
  }

  private static void assertRefused(HttpResponse<String> reply, int status, int code) {
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
    assertThat(errorOf(json(reply))).as(reply.body()).isEqualTo(code);
  }

  private static JsonNode json(HttpResponse<String> reply) {
    return Json.parse(reply.body());
  }
}
