package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Json;
import dev.bridle.cli.RealServer;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What only MCP has: prompts, progress, cancelling, the tools that stand in for resources, and
 * stdio.
 */
class McpTest {
  private final Served served = WorkspaceContract.shared(TestDriver.HEADLESS_SHELL);
  private final Client client = new Client(served, Client.Door.MCP, "w" + UUID.randomUUID());
  private final String endpoint = "/mcp?workspace=" + client.workspace();
  @AutoClose private final Site site = new Site();

  @AfterEach
  void endTheBrowser() {
    client.rest("DELETE", "/browser", "");
  }

  @Test
  void twoToolsStandInForResourcesWhereAClientNeedsThem() {
    assertThat(listsFallback(Client.builder(served, endpoint))).isFalse();
    assertThat(listsFallback(Client.builder(served, endpoint + "&resources=off"))).isTrue();
    assertThat(
            listsFallback(
                Client.builder(served, endpoint + "&resources=on", "X-MCP-Resources", "No")))
        .isTrue();
    var editor = McpSchema.Implementation.builder("Visual Studio Code - Insiders", "1").build();
    assertThat(listsFallback(Client.builder(served, endpoint).clientInfo(editor))).isTrue();
    assertThat(
            listsFallback(
                Client.builder(served, endpoint, "X-MCP-Resources", "on").clientInfo(editor)))
        .isFalse();

    JsonNode rows = Json.parse(text("list_resources"));
    assertThat(rows.findValuesAsString("uri"))
        .contains("workspace://current", "flow://flows", "flow://schema", "secret://secrets");
    assertThat(rows.findValuesAsString("uri_template")).contains("flow://flows/{name}");
    assertThat(Json.parse(text("read_resource", "uri", "workspace://current")))
        .isEqualTo(client.read("workspace://current", ""));
    assertThat(text("read_resource", "uri", "session://current")).contains("workspace://current");
  }

  @Test
  void promptsAreFilledIn() {
    try (McpSyncClient mcp = client.connect()) {
      assertThat(
              prompt(
                  mcp,
                  "build_flow",
                  Map.of("task", "Order tea", "url", "https://shop.test", "name", "tea")))
          .contains("Order tea", "https://shop.test", "the name tea", "save_flow");
      assertThat(prompt(mcp, "repair_flow", Map.of("flow", "tea", "step", "2")))
          .contains("flow://flows/tea", "step 2");
      assertThat(prompt(mcp, "repair_flow", Map.of())).contains("flow://flows to find it");
      assertThatThrownBy(() -> prompt(mcp, "build_flow", Map.of("task", "Order tea")))
          .hasMessageContaining("needs url");
    }
  }

  @Test
  void aRunSendsProgressAndStopsWhenItIsCancelled() throws Exception {
    var started = new CountDownLatch(1);
    site.page("start", "<script>go = false</script>").handle("started", _ -> started.countDown());
    client.call("open_session", "url", site.url("start"));
    client.call(
        "save_flow",
        "name",
        "long",
        "steps",
        Json.parse(
            """
            [{"tool": "assert", "onError": "continue", "args": {"script": "fetch('started'); return go", "wait_timeout": 600}},
             {"tool": "execute_script", "args": {"script": "reached = true"}}]
            """));
    String run =
        """
        {"jsonrpc": "2.0", "id": 7, "method": "tools/call",
         "params": {"name": "run_flow", "arguments": {"name": "long"}, "_meta": {"progressToken": "p"}}}
        """;
    String[] session = {
      "Accept",
      "application/json, text/event-stream",
      "Mcp-Session-Id",
      served.post(endpoint, Served.INITIALIZE).headers().firstValue("Mcp-Session-Id").orElseThrow()
    };
    var running =
        CompletableFuture.supplyAsync(
            () -> served.post(endpoint, run, session), Thread::startVirtualThread);
    assertThat(started.await(1, TimeUnit.MINUTES)).isTrue();
    served.post(
        endpoint,
        "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/cancelled\", \"params\": {\"requestId\": 7}}",
        session);
    assertThat(running.join().body()).doesNotContain("steps_run");
    assertThat(client.script("go = true; return !!window.reached").asBoolean()).isFalse();

    assertThat(served.post(endpoint, run, session).body())
        .containsSubsequence("notifications/progress", "\"total\":2", "steps_run");
  }

  @Test
  void overStdioTheWorkspaceIsStdio(@TempDir Path data) {
    List<String> command =
        RealServer.command(TestDriver.HEADLESS_SHELL, data, "mcp", "--toolset", "workspace")
            .command();
    var server =
        ServerParameters.builder(command.getFirst())
            .args(command.subList(1, command.size()))
            .build();
    try (McpSyncClient mcp =
        McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
            .initializationTimeout(Duration.ofMinutes(1))
            .requestTimeout(Duration.ofMinutes(1))
            .build()) {
      ObjectNode page = Client.object("url", site.page("start", "<h1>Hello</h1>").url("start"));
      assertThat(
              Client.answer(mcp.callTool(Client.request("open_session", page)))
                  .fields()
                  .path("workspace")
                  .asString())
          .isEqualTo("stdio");
      ObjectNode heading = Client.object("selector", WorkspaceContract.css("h1"));
      assertThat(
              Client.answer(mcp.callTool(Client.request("extract", heading)))
                  .fields()
                  .path("text")
                  .asString())
          .isEqualTo("Hello");
    }
  }

  private static boolean listsFallback(McpClient.SyncSpec builder) {
    try (McpSyncClient mcp = builder.build()) {
      return mcp.listTools().tools().stream()
          .map(McpSchema.Tool::name)
          .toList()
          .containsAll(List.of("list_resources", "read_resource"));
    }
  }

  private String text(String tool, Object... arguments) {
    try (McpSyncClient mcp = client.connect()) {
      return ((McpSchema.TextContent)
              mcp.callTool(Client.request(tool, Client.object(arguments))).content().getFirst())
          .text();
    }
  }

  private static String prompt(McpSyncClient mcp, String name, Map<String, Object> arguments) {
    var request = McpSchema.GetPromptRequest.builder(name).arguments(arguments).build();
    return ((McpSchema.TextContent) mcp.getPrompt(request).messages().getFirst().content()).text();
  }
}
