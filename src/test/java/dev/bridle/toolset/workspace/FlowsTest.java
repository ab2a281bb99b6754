package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.flow.Library;
import io.modelcontextprotocol.client.McpSyncClient;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Saving, reading and running flows. */
class FlowsTest extends WorkspaceContract {
  private static final JsonNode QUERY =
      Json.parse(
          """
          {"type": "object", "required": ["q"],
           "properties": {"q": {"type": "string"}, "width": {"type": "integer", "default": 640}}}
          """);

  @Test
  void aFlowIsSavedListedRunAndDeleted() {
    site.page("found", "<main>Found</main>");
    JsonNode saved =
        save(
            "lookup",
            """
            [{"tool": "resize", "args": {"width": "${width}"}, "id": "size", "note": "Narrow", "return": true},
             {"tool": "write", "args": {"url": "%s", "selector": {"css": "#q"}, "text": "${q} $${q}", "submit": true}},
             {"tool": "extract", "args": {"selector": {"css": "main"}}, "return": true}]
            """
                .formatted(site.url("start")),
            "parameters",
            QUERY,
            "description",
            "Looks it up");
    assertThat(saved.propertyNames())
        .containsExactly(
            "saved", "workspace", "name", "description", "parameters", "timeout", "steps");
    assertThat(saved.path("timeout")).hasToString("120");
    assertThat(data().resolve("workspaces/" + client.workspace() + "/flows/lookup.yaml"))
        .content()
        .contains("- tool: resize");
    assertThat(client.read("flow://flows", "/flows").path("flows"))
        .contains(
            Client.object(
                "name",
                "lookup",
                "workspace",
                client.workspace(),
                "shared",
                false,
                "description",
                "Looks it up",
                "step_count",
                3,
                "parameters",
                QUERY));
    assertThat(client.read("flow://flows/lookup", "/flows/lookup").path("steps"))
        .isEqualTo(saved.path("steps"));
    assertThat(client.fails(400, "run_flow", "name", "lookup", "params", Map.of("q", "x")))
        .contains("open_session");

    open("<form action=found><input id=q name=q></form>");
    assertThat(client.fails(400, "run_flow", "name", "lookup", "params", Map.of("z", 1)))
        .contains("\"z\" is not a parameter", "q is missing");
    JsonNode report = client.call("run_flow", "name", "lookup", "params", Map.of("q", "${width}"));
    String found = site.url("found?q=%24%7Bwidth%7D+%24%7Bq%7D");
    assertThat(((ObjectNode) report).deepCopy().without("steps"))
        .isEqualTo(
            Client.object(
                "flow",
                "lookup",
                "workspace",
                client.workspace(),
                "status",
                "ok",
                "steps_run",
                3,
                "steps_total",
                3,
                "url",
                found,
                "title",
                "Test page"));
    assertThat(report.at("/steps/0").propertyNames())
        .containsExactly("n", "tool", "ok", "summary", "id", "note", "result");
    assertThat(report.at("/steps/0/result/width").asInt()).isEqualTo(640);
    assertThat(report.at("/steps/1").propertyNames())
        .containsExactly("n", "tool", "ok", "summary", "url");
    assertThat(report.at("/steps/1/summary").asString())
        .contains("#q", "13 characters")
        .doesNotContain("width");
    assertThat(report.at("/steps/2/result/text").asString()).isEqualTo("Found");
    assertThat(
            client
                .call("run_flow", "name", "lookup", "params", Map.of("q", "a"), "verbose", true)
                .at("/steps/1/result/value")
                .asString())
        .isEqualTo("a ${q}");

    assertThat(client.call("delete_flow", "name", "lookup"))
        .isEqualTo(
            Client.object("deleted", true, "workspace", client.workspace(), "name", "lookup"));
    assertThat(client.call("delete_flow", "name", "lookup").path("deleted").asBoolean()).isFalse();
    assertThat(client.fails(400, "run_flow", "name", "lookup")).contains("no flow");
    assertThat(client.rest("GET", "/flows/lookup", "").statusCode()).isEqualTo(400);
  }

  @Test
  void aFailedStepIsReportedAndNoStepStartsAfterTheTimeout() {
    open("<p>Here");
    save(
        "broken",
        """
        [{"tool": "extract", "args": {"selector": {"css": "#no"}, "wait_timeout": 0}, "onError": "continue"},
         {"tool": "assert", "args": {"script": "return !!window.ready", "message": "Not ready", "wait_timeout": 0}},
         {"tool": "execute_script", "args": {"script": "reached = true"}}]
        """);
    JsonNode report = client.call("run_flow", "name", "broken");
    assertThat(report.path("status").asString()).isEqualTo("failed");
    assertThat(List.of(report.path("steps_run").asInt(), report.path("steps_total").asInt()))
        .containsExactly(2, 3);
    assertThat(report.at("/steps/0/error").asString()).contains("#no");
    assertThat(report.at("/steps/1/error").asString()).startsWith("Not ready");
    try (McpSyncClient mcp = client.connect()) {
      ObjectNode uri = Client.object("uri", report.at("/hint/read"));
      assertThat(mcp.callTool(Client.request("read_resource", uri)).content().toString())
          .contains("## " + report.at("/hint/section").asString("?"));
    }
    assertThat(report.at("/hint/prompt").asString()).isEqualTo("repair_flow");
    assertThat(report.at("/hint/arguments"))
        .isEqualTo(Client.object("flow", "broken", "step", "2"));
    assertThat(client.script("ready = true; return !!window.reached").asBoolean()).isFalse();
    JsonNode again = client.call("run_flow", "name", "broken");
    assertThat(again.path("status").asString()).isEqualTo("ok");
    assertThat(again.at("/steps/0/ok").asBoolean()).isFalse();

    save(
        "slow",
        """
        [{"tool": "assert", "args": {"script": "return true", "stable_for": 0.6}}, {"tool": "outline"}]
        """,
        "timeout",
        0.5);
    assertThat(client.call("run_flow", "name", "slow").at("/steps/1/error").asString())
        .contains("timeout of 0.5 s");
  }

  @Test
  void savingReportsEveryProblemTogether() {
    String steps =
        """
        [{"tool": "open_session"}, {"tool": "navigate", "args": {"uri": "x"}},
         {"tool": "interact", "args": {"action": "poke", "selector": {"css": "${nowhere}"}}},
         {"tool": "write", "args": {"url": "x", "selector": {"css": "a"}, "secret": {"name": "a", "key": "b"}}},
         {"tool": "drag", "args": {"selector": "${pin}", "to": "${pin}"}, "onError": "retry"},
         {"tool": "press_key", "args": {"key": "Entr"}}]
        """;
    JsonNode hidden = Json.parse("{\"properties\": {\"pin\": {\"writeOnly\": true}}}");
    assertThat(
            client.fails(
                400, "save_flow", "name", "bad", "steps", Json.parse(steps), "parameters", hidden))
        .contains(
            "9 problems",
            "writeOnly",
            "step 1: tool cannot be",
            "url is missing",
            "\"uri\"",
            "action must be one of",
            "${nowhere}",
            "secret does not go with url",
            "step 5: onError",
            "not a key");
    client.fails(400, "save_flow", "name", "bad", "steps", List.of());
    assertThat(
            client.fails(
                400, "save_flow", "name", "-bad", "steps", List.of(Map.of("tool", "outline"))))
        .contains("not a flow name");
    assertThat(client.read("flow://flows", "/flows").findValuesAsString("name"))
        .doesNotContain("bad");
    assertThat(save("idle", "[{\"tool\": \"outline\"}]", "parameters", QUERY).path("warnings"))
        .hasSize(2);
  }

  @Test
  void globalIsRunByAllWrittenByNoneAndLosesANameClash() {
    String name = "g" + client.workspace();
    String typed =
        "\uFEFF# As typed\r\nsteps:\r\n- tool: execute_script\r\n  args:\r\n    script: return 'shared'\r\n  return: true\r\n";
    Library.global(data()).save(name, typed);

    open("<p>Here");
    assertThat(client.call("run_flow", "name", name).at("/steps/0/result/result").asString())
        .isEqualTo("shared");
    assertThat(client.call("delete_flow", "name", name).path("deleted").asBoolean()).isFalse();
    JsonNode shared = another().read("flow://flows/" + name, "/flows/" + name);
    assertThat(shared.path("workspace").asString()).isEqualTo("global");
    assertThat(shared.path("shared").asBoolean()).isTrue();
    assertThat(served.get("/flows").body()).contains("\"workspace\":\"global\"", name);
    assertThat(served.send("DELETE", "/flows/" + name, "").statusCode()).isEqualTo(400);
    assertThat(new Client(served, door, "global").fails(400, "delete_flow", "name", name))
        .contains("reserved");

    save(
        name,
        "[{\"tool\": \"execute_script\", \"args\": {\"script\": \"return 'own'\"}, \"return\": true}]");
    assertThat(client.call("run_flow", "name", name).at("/steps/0/result/result").asString())
        .isEqualTo("own");
  }

  private JsonNode save(String name, String steps, Object... more) {
    return client.call(
        "save_flow",
        Stream.concat(Stream.of("name", name, "steps", Json.parse(steps)), Stream.of(more))
            .toArray());
  }
}
