package dev.bridle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code bridle run}, as a process of its own. */
class RunCommandTest {
  private static final String FORM =
      "<label>Order <input></label><button onclick=\"fetch('seen?order=' + encodeURIComponent(document.querySelector('input').value)).then(got => got.text()).then(text => out.textContent = text)\">%s</button><p id=out></p>";

  @TempDir Path project;
  @AutoClose private final Site site = new Site();
  private final List<String> seen = new CopyOnWriteArrayList<>();
  private volatile String refused = "";
  private Path flow;

  @BeforeEach
  void writeTheFlow() throws IOException {
    site.document("index", FORM.formatted("Show"));
    site.handle(
        "seen",
        request -> {
          seen.add(request.queryParam("order"));
          request.result(
              request.queryParam("order").equals(refused)
                  ? "Unknown"
                  : "=Shipped " + request.queryParam("order"));
        });
    Files.writeString(
        project.resolve("open.yaml"),
        "steps: [{tool: navigate, args: {url: '%s'}}]".formatted(site.url("index")));
    flow =
        Files.writeString(
            project.resolve("status.yaml"),
            """
            # Kept.
            parameters: {type: object, required: [order], properties: {order: {type: string}}}
            steps:
              - {tool: flow, args: {name: open}}
              - {tool: fill, args: {target: "label=Order", value: "${order}"}}
              - tool: click
                args: {target: 'button "Show"'}
                element: {role: button, name: Show, locators: ['button "Show"']}
              - {tool: expect, args: {text: Shipped, timeout_ms: 2000}}
              - {tool: read, args: {target: "#out", format: text}, id: status, return: true}
            """);
  }

  @Test
  void replaysHealsAndWritesBack() throws Exception {
    site.document("index", FORM.formatted("Show status"));

    Run.Result run =
        bridle("status.yaml", "--param", "order=A=17", "--update", "--junit", "out/report.xml");

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Json.parse(run.out()).at("/results/status").asString()).isEqualTo("=Shipped A=17");
    assertThat(run.err()).contains("3. click", "Healed").doesNotContain("A=17");
    assertThat(flow)
        .content()
        .startsWith("# Kept.")
        .contains("target: 'button \"Show status\"'", "\"${order}\"");
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(project.resolve("out/report.xml").toFile())
                .getElementsByTagName("testcase")
                .getLength())
        .isEqualTo(5);
    assertThat(bridle("status.yaml", "--param", "order=A").err())
        .contains("5. read")
        .doesNotContain("Healed");
  }

  @Test
  void runsEachRowAndResumesWithThoseThatFailed() throws Exception {
    Files.writeString(
        project.resolve("rows.csv"), "Open orders\r\nOrder;Note\r\nA;x\r\nB;y\r\n;\r\nC;z\r\n");
    String[] line = {
      "status.yaml",
      "--data",
      "rows.csv",
      "--parallel",
      "2",
      "--results",
      "out.csv",
      "--junit",
      "out.xml"
    };
    refused = "B";

    assertThat(bridle(line).status()).isEqualTo(1);
    assertThat(project.resolve("out.csv"))
        .content()
        .contains(
            "Order,Note,status,failed_step,error,result_status",
            "A,x,ok,,,'=Shipped A",
            "B,y,failed,4,");
    assertThat(project.resolve("out.xml")).content().contains("failures=\"1\"", "line 4");
    assertThat(bridle(line).err()).contains("--resume");

    refused = "";
    assertThat(
            bridle(Stream.concat(Stream.of(line), Stream.of("--resume")).toArray(String[]::new))
                .status())
        .isZero();
    assertThat(seen).containsExactlyInAnyOrder("A", "B", "C", "B");
    assertThat(Files.readAllLines(project.resolve("out.csv")))
        .filteredOn(row -> row.contains(",ok,"))
        .hasSize(3);
  }

  @Test
  void aPasswordIsNotWrittenDownAndCorrectingOneRepeatsNoRow() throws Exception {
    Files.writeString(
        flow,
        Files.readString(flow)
            .replace(
                "{order: {type: string}}",
                "{order: {type: string}, pin: {format: password}, shop: {}}"));
    Path rows = Files.writeString(project.resolve("rows.csv"), "Order,PIN\nA,hunter1\nB,hunter2\n");
    refused = "B";
    Run.Result first =
        bridle("status.yaml", "--data", "rows.csv", "--results", "out.csv", "--param", "shop=1");
    assertThat(first.out() + first.err() + Files.readString(project.resolve("out.csv")))
        .contains("A,•••,ok")
        .doesNotContain("hunter", "not checked");

    refused = "";
    Files.writeString(rows, "Order,PIN\nA,hunter3\nB,hunter4\n");
    bridle(
        "status.yaml",
        "--data",
        "rows.csv",
        "--results",
        "out.csv",
        "--param",
        "shop=2",
        "--resume");

    assertThat(seen).containsExactly("A", "B", "B");
  }

  @Test
  void badInputEndsWithStatusTwoBeforeAnyStep() throws Exception {
    Files.writeString(
        project.resolve("bad.yaml"),
        "steps:\n  - tool: click\n  - tool: navigate\n    args: {uri: x}\n");

    assertThat(List.of(bridle("bad.yaml"), bridle("status.yaml"), bridle("absent")))
        .allMatch(run -> run.status() == 2 && run.out().isEmpty())
        .extracting(Run.Result::err)
        .satisfiesExactly(
            err -> assertThat(err).contains("step 1, line 2", "step 2, line 4"),
            err -> assertThat(err).contains("order is missing"),
            err -> assertThat(err).contains("no flow \"absent\""));
  }

  @Test
  void aSavedFlowIsAToolAndARouteOfItsWorkspace() {
    try (Served served = Served.with(project, Map.of())) {
      served.post(
          "/v1/flow?workspace=shop",
          """
          {"action": "save", "name": "echo", "as_tool": true, "description": "Says it back.",
           "parameters": {"required": ["word"], "properties": {"word": {"type": "string"}}},
           "steps": [{"tool": "navigate", "args": {"url": "data:text/html,<p>${word|url}"}},
                     {"tool": "read", "args": {"target": "p"}, "id": "said", "return": true}]}\
          """);
      String list = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}";

      JsonNode tools =
          Json.parse(served.post("/mcp?workspace=shop", list).body()).at("/result/tools");
      assertThat(tools.path(tools.size() - 1).toString())
          .contains("flow_echo", "Says it back.", "\"required\":[\"word\"]");
      assertThat(
              served
                  .post(
                      "/mcp?workspace=shop",
                      Served.toolCall("flow_echo", Agent.arguments("word", "Hello")))
                  .body())
          .contains("passed", "Hello");
      assertThat(
              Json.parse(
                      served.post("/v1/flow_echo?workspace=shop", "{\"word\": \"Again\"}").body())
                  .at("/results/said")
                  .asString())
          .isEqualTo("Again");
      assertThat(served.post("/mcp?workspace=other", list).body())
          .contains("navigate")
          .doesNotContain("flow_echo");
      assertThat(served.post("/v1/flow_echo?workspace=other", "").statusCode()).isEqualTo(404);
    }
  }

  private Run.Result bridle(String... arguments) throws Exception {
    ProcessBuilder builder =
        RealServer.command(TestDriver.HEADLESS_SHELL, project.resolve("data"), "run")
            .directory(project.toFile());
    builder.command().addAll(List.of(arguments));
    return Run.start(builder, project).finish();
  }
}
