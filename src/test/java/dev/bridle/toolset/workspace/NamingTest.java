package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import io.modelcontextprotocol.client.McpSyncClient;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Which workspace a request means, what it chooses by default, and what a request may hold. */
class NamingTest extends WorkspaceContract {
  @Test
  void aWorkspaceIsNamedOnceByQueryOrHeader() {
    JsonNode byQuery = call("?workspace=%20a.B_1-%20", "end_browser").fields();
    assertThat(byQuery.path("workspace").asString()).isEqualTo("a.B_1-");
    assertThat(call("", "end_browser", "X-Workspace", "h").fields().path("workspace").asString())
        .isEqualTo("h");
    assertThat(client.read("workspace://current", "/browser").path("named_by").asString())
        .isEqualTo(door == Client.Door.MCP ? "query" : "request");

    assertThat(refusal("")).contains("?workspace=", "X-Workspace");
    assertThat(refusal("?workspace=a", "X-Workspace", "a")).contains("twice");
    assertThat(refusal("?session=a")).contains("?workspace=");
    assertThat(refusal("", "X-Session-Key", "a")).contains("X-Workspace");
    for (String name : List.of("-a", "a%2Fb", "a".repeat(65))) {
      assertThat(refusal("?workspace=" + name)).contains("not a workspace name");
    }
    for (String name : List.of("stdio", "global")) {
      assertThat(refusal("?workspace=" + name)).contains("reserved");
    }
  }

  @Test
  void workspacesShareNothingAndEachTakesOneCallAtATime() {
    open("<script>busy = false; document.cookie = 'mine=1'</script>");
    String exclusive =
        "const clash = busy; busy = true; await new Promise((go) => setTimeout(go, 50)); busy = false; return clash";
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      assertThat(
              Stream.generate(
                      () -> CompletableFuture.supplyAsync(() -> client.script(exclusive), threads))
                  .limit(3)
                  .toList())
          .map(clash -> clash.join().toString())
          .containsOnly("false");
    }
    Client other = another();
    other.fails(400, "extract", "selector", css("body"));
    other.call("open_session", "url", site.page("plain", "").url("plain"));
    assertThat(other.script("return document.cookie").asString()).isEmpty();
    other.call("end_browser");
  }

  @Test
  void restIgnoresUnknownFieldsAndMcpRefusesThem() {
    Client.Answer answer = client.attempt("end_browser", "chatInput", "hi");
    assertThat(answer.error())
        .matches(door == Client.Door.REST ? "" : ".*no argument \"chatInput\".*");
    assertThat(client.fails(400, "open_session", "browser", "safari")).contains("chrome, firefox");
  }

  @Test
  void aClientDefaultYieldsToAnEarlierArgumentAndThatToThePresentOne() {
    String query =
        "?workspace=" + client.workspace() + "&width=700&height=500&script_timeout=1&browser=lynx";
    JsonNode first =
        call(query, "open_session", "X-Window-Width", "800", "X-Page-Load-Timeout", "1").fields();
    assertThat(((ObjectNode) first.path("settings")).without("browser").toString())
        .isEqualTo("{\"width\":800,\"height\":500,\"page_load_timeout\":1,\"script_timeout\":1}");
    assertThat(client.fails(400, "execute_script", "script", "await new Promise(() => {})"))
        .contains("time ran out");
    assertThat(client.fails(400, "navigate", "url", site.url("never")))
        .contains("page_load_timeout");

    assertThat(client.call("open_session", "width", 900, "fresh", true).path("width").asInt())
        .isEqualTo(900);
    JsonNode last =
        call(query, "open_session", "X-Window-Width", "600", "X-Window-Height", "400").fields();
    assertThat(List.of(last.path("width").asInt(), last.path("height").asInt()))
        .containsExactly(900, 400);
  }

  private Client.Answer call(String query, String tool, String... headers) {
    if (door == Client.Door.REST) {
      return Client.answer(
          served.send(
              tool.equals("end_browser") ? "DELETE" : "POST", "/browser" + query, "", headers));
    }
    try (McpSyncClient mcp = Client.connect(served, "/mcp" + query, headers)) {
      return Client.answer(mcp.callTool(Client.request(tool, Json.object())));
    }
  }

  private String refusal(String query, String... headers) {
    Client.Answer answer = call(query, "end_browser", headers);
    assertThat(answer.status()).isEqualTo(door == Client.Door.REST ? 400 : 0);
    return answer.error();
  }
}
