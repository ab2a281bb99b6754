package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.server.ToolResult;
import dev.bridle.testing.Contract;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag(Contract.ABOVE_THE_PORT)
class FlowTest extends Contract {
  private static final String ORDERS =
      """
      <table><tr><td>A17<td><button onclick="note.textContent = 'Cancelled A17'">Cancel</button>
      <tr><td>B&amp;2<td><button onclick="note.textContent = 'Cancelled B&2'">Cancel</button></table><p id=note></p>
      """;

  @Test
  void aValueBecomesAParameterInAddressesRowsAndChecks() {
    site.page(
        "orders",
        ORDERS
            + "<p id=query></p><script>query.textContent = new URLSearchParams(location.search).get('q')</script>");
    agent.call("navigate", "url", site.url("orders?q=A17"));
    agent.call("snapshot");
    agent.refused(ErrorCode.NOT_FOUND, "click", "target", "#absent");
    agent.call("click", "target", agent.ref("button", "Cancel"));
    agent.call("read", "target", "#query");

    assertThat(flow("history", null))
        .contains("2. click", "button \"Cancel\"", "3. read")
        .doesNotContain("absent");
    assertThat(flow("save", "cancel", "params", Map.of("order", "A17")))
        .contains("Saved cancel(order)");
    assertThat(flow("show", "cancel"))
        .contains("${order|url}", "within: [\"${order}\"]")
        .doesNotContain("A17");

    assertThat(flow("run", "cancel", "params", Map.of("order", "B&2")))
        .contains("passed", "{\"result1\":\"B&2\"}");
    assertThat(agent.look()).contains("Cancelled B&2");
    assertThat(agent.refused(ErrorCode.INVALID_ARGUMENT, "flow", "action", "run", "name", "cancel"))
        .contains("order is missing");
  }

  @Test
  void whatAParameterChoosesMayLeadToAnotherPage() {
    site.page("kettle-page", "<p>Boils water").page("teapot-page", "<p>Holds tea");
    open(
        "<ul><li><a href=kettle-page data-testid=first>Kettle</a><li><a href=teapot-page>Teapot</a></ul>");
    agent.call("click", "target", agent.ref("link", "Kettle"), "timeout_ms", 2000);
    flow(
        "save",
        "look",
        "params",
        Map.of("product", "Kettle", "shop", site.url("index").replace("/index", "")));

    assertThat(
            flow(
                "run",
                "look",
                "params",
                Map.of("product", "Teapot", "shop", site.otherUrl("index").replace("/index", ""))))
        .contains("passed", site.otherUrl("teapot-page"));
    assertThat(
            flow(
                "run",
                "look",
                "params",
                Map.of("product", "Tea", "shop", site.url("index").replace("/index", ""))))
        .contains("failed at step 2");
  }

  @Test
  void aReplayThatGoesAstrayFailsThereAndIsMendedAndResumed() {
    String page =
        "<p id=code>K9</p><button onclick=\"out.textContent = '%s'\">%s</button><p id=out></p><input aria-label=Code>";
    open(page.formatted("Request accepted", "Go"));
    agent.call("read", "target", "#code");
    agent.call("click", "target", agent.ref("button", "Go"), "timeout_ms", 3000);
    agent.call("fill", "target", "input", "value", "x");
    flow("save", "go");
    flow(
        "save",
        "go",
        "from_step",
        4,
        "steps",
        steps("[{'tool':'fill','args':{'target':'input','value':'${result1}'}}]"));

    site.page("index", page.formatted("Request not accepted", "Go"));
    assertThat(flow("run", "go"))
        .contains("failed at step 3", "EXPECTATION_FAILED", "Request accepted");

    site.page("index", page.formatted("Request accepted", "Launch"));
    ToolResult failed = agent.result("flow", "action", "run", "name", "go");
    String candidate = failed.fields().at("/report/steps/2/candidates/0").asString();
    assertThat(failed.image()).isNotNull();
    assertThat(candidate).startsWith("button \"Launch\" @");

    flow(
        "save",
        "go",
        "from_step",
        3,
        "steps",
        List.of(Map.of("tool", "click", "args", Map.of("target", candidate))));
    assertThat(flow("run", "go", "from_step", 3)).contains("passed: 2 steps");
    assertThat(agent.look()).contains("Request accepted", "value=\"K9\"");
    assertThat(flow("run", "go")).contains("passed: 4 steps");
  }

  @Test
  void neitherAnIdNorAPositionNorANamesakeElsewhereWillDo() {
    open("<main><h2>Draft</h2><button id=act>Save</button><button>Save and close</button></main>");
    agent.call("click", "target", "#act", "timeout_ms", 2000);
    flow("save", "save");

    site.page(
        "index",
        """
        <main><h2>Draft</h2><button id=act>Discard</button><button>Save and close</button>
        <section><h2>Account</h2><button>Save</button></section></main><footer><button>Save</button></footer>
        <script>onclick = () => document.title = 'Clicked'</script>\
        """);

    assertThat(flow("run", "save"))
        .contains("failed at step 2", "NOT_FOUND")
        .doesNotContain("\"Clicked\"");
  }

  @Test
  void aMendedStepKeepsItsParameterAndItsChecks() {
    open(ORDERS);
    agent.call("click", "target", agent.ref("button", "Cancel"), "timeout_ms", 1500);
    flow("save", "cancel", "params", Map.of("order", "A17"));
    site.page("index", ORDERS.replace(">Cancel<", ">Void<"));
    String candidate =
        agent
            .fields("flow", "action", "run", "name", "cancel", "params", Map.of("order", "B&2"))
            .at("/report/steps/1/candidates/0")
            .asString();

    assertThat(mend("cancel", 2, candidate)).contains("keeps its then").doesNotContain("no longer");
    assertThat(flow("run", "cancel", "params", Map.of("order", "A17"))).contains("passed");
    assertThat(agent.look()).contains("Cancelled A17");
    assertThat(mend("cancel", 2, "css=button"))
        .contains("no longer depends on the parameter order");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<div><h3>Invoice %s</h3><button data-testid=remove>Delete</button></div>",
        "<table><tr><td>Overdue<td>Client %s<td><button>Delete</button><tr><td>Paid<td>Acme<td><button>Delete</button></table>",
        "<table><tr><td>$40.00<td>Client %s<td><button>Delete</button></table>"
      })
  void anotherRecordInTheSamePlaceIsLeftAlone(String record) {
    String page = record + "<script>onclick = () => document.title = 'Clicked'</script>";
    open(page.formatted("1001"));
    agent.call("click", "target", agent.ref("button", "Delete"), "timeout_ms", 1500);
    flow("save", "delete");
    assertThat(flow("run", "delete")).contains("passed");

    site.page("index", page.formatted("1002"));

    assertThat(flow("run", "delete"))
        .contains("failed at step 2", "NOT_FOUND")
        .doesNotContain("\"Clicked\"");
  }

  @Test
  void aValueIsNotReadByAnIdThatAnotherHasNow() {
    String page = "<dl><dt>Total<dd id=%s>12<dt>Tax<dd id=%s>2</dl>";
    open(page.formatted("a", "b"));
    agent.call("read", "target", "#a", "format", "text");
    flow("save", "total");
    flow(
        "save", "outer", "steps", steps("[{'tool':'flow','args':{'name':'total'},'return':true}]"));

    site.page("index", page.formatted("b", "a"));

    assertThat(flow("run", "outer")).contains("\"result1\":\"12\"", "Ran total, healing 1 step");
  }

  @Test
  void passwordsFindTheirParametersByNameAndStayOutOfTheJournal() {
    open(
        """
        <label>Current password <input type=password id=a></label>
        <label>New password <input type=password id=b></label>
        <label>Repeat it <input type=password id=c></label>
        """);
    agent.call("fill", "target", "#a", "value", "hunter-1");
    agent.call("fill", "target", "#b", "value", "hunter-2");
    agent.call("fill", "target", "#c", "value", "hunter-2");
    JsonNode used =
        steps("{'page':'hunter-0','new_password':'hunter-2','old_password':'hunter-1'}");
    assertThat(flow("save", "change", "params", used)).contains("page was found in no step");
    flow(
        "save",
        "raw",
        "params",
        Map.of("code", ""),
        "steps",
        steps("[{'tool':'fill','args':{'target':'#a','value':'${code}','timeout_ms':500}}]"));

    flow(
        "run", "change", "params", Map.of("page", "1", "old_password", "x1", "new_password", "y2"));
    assertThat(agent.call("evaluate", "script", "[a.value, b.value, c.value].join()"))
        .contains("x1,y2,y2");
    assertThat(flow("run", "raw", "params", Map.of("code", "hunter-3"))).contains("passed");
    agent.call("navigate", "url", "about:blank");
    assertThat(flow("run", "raw", "params", Map.of("code", "hunter-4"))).contains("failed");
    assertThat(agent.fields("journal").toString())
        .contains("old_password")
        .doesNotContain("hunter", "\"x1\"");
  }

  @Test
  void historyLeavesOutARunThatFailedAndMakesNoFlowCallItself() {
    site.page("index", "<p>Here");
    flow(
        "save",
        "bad",
        "steps",
        steps("[{'tool':'expect','args':{'text':'Absent','timeout_ms':100}}]"));
    flow("save", "good", "steps", steps("[{'tool':'expect','args':{'text':'Here'}}]"));
    agent.call("navigate", "url", site.url("index"));
    flow("run", "bad");
    flow("run", "good");

    assertThat(flow("history", null)).contains("good").doesNotContain("bad");
    assertThat(agent.refused(ErrorCode.INVALID_ARGUMENT, "flow", "action", "save", "name", "good"))
        .contains("call itself");
  }

  @Test
  void stepsAreOptionalConditionalRetriedAndCallOtherFlows() {
    site.page("index", "<p id=who>Ada</p><input id=to>");
    flow(
        "save",
        "who",
        "params",
        Map.of("url", "about:blank"),
        "steps",
        steps(
            "[{'tool':'navigate','args':{'url':'${url}'}},{'tool':'read','args':{'target':'#who'},'id':'name','return':true}]"));
    flow(
        "save",
        "greet",
        "steps",
        steps(
            """
            [{'tool':'flow','args':{'name':'who','params':{'url':'%s'}},'id':'login'},
             {'tool':'click','args':{'target':'#cookies'},'optional':true},
             {'tool':'fill','args':{'target':'#to','value':'Hi ${login.name}'},'if':{'text':'Ada'}},
             {'tool':'fill','args':{'target':'#to','value':'Wrong'},'unless':'${login.name}'},
             {'tool':'evaluate','args':{'script':'if ((window.n = (window.n ?? 0) + 1) < 3) throw 0; return to.value'},
              'retry':{'attempts':3,'backoff_ms':0},'id':'said','return':true}]
            """
                .formatted(site.url("index"))));
    flow("save", "loop", "steps", steps("[{'tool':'flow','args':{'name':'loop'}}]"));

    assertThat(flow("run", "greet"))
        .contains("passed", "(optional) NOT_FOUND", "{\"said\":\"Hi Ada\"}");
    assertThat(flow("run", "loop")).contains("failed at step 1", "in a circle");
    assertThat(
            agent
                .failure(
                    "batch",
                    "steps",
                    steps(
                        "[{'tool':'flow','args':{'action':'run','name':'loop'}},{'tool':'snapshot'}]"))
                .text())
        .contains("Step 1 of 2");
    assertThat(flow("list", null)).contains("3 flows", "who(url): 2 steps");
    assertThat(flow("delete", "loop") + flow("list", null)).contains("Deleted", "2 flows");
  }

  @Test
  void tabsAreCountedFromTheOneThatARunStartsIn() {
    site.page("help", "<p>Help text");
    open(
        "<a href=help target=_blank>Help</a><button onclick=\"this.after('Understood')\">OK</button>");
    String ok = agent.ref("button", "OK");
    agent.call("click", "target", "link \"Help\"");
    agent.call("click", "target", ok);
    agent.call("tabs", "action", "close", "tab", "t2");
    flow("save", "help");
    agent.call("tabs", "action", "new");

    assertThat(flow("run", "help")).contains("passed");
    assertThat(agent.call("tabs")).contains("t3 (current)").doesNotContain("t4");
  }

  @Test
  void savingReportsEveryProblemAtOnce() {
    String text =
        agent.refused(
            ErrorCode.INVALID_ARGUMENT,
            "flow",
            "action",
            "save",
            "name",
            "bad",
            "steps",
            steps(
                """
                [{'tool':'clik'},{'tool':'navigate','args':{'address':'x'}},{'tool':'click','args':{'target':'@3'}},
                 {'tool':'press','args':{'key':'${key}'}},{'tool':'fill','args':{'target':'a'}},{'tool':'fill','args':{'target':'a','value':true}}]
                """));

    assertThat(text)
        .contains(
            "step 1: There is no tool",
            "step 2: url is missing",
            "\"address\"",
            "step 3: target @3",
            "step 4: ${key}",
            "step 5: fill takes")
        .doesNotContain("step 6");
  }

  private String flow(String action, String name, Object... more) {
    return agent.call(
        "flow",
        Stream.concat(Stream.of("action", action, "name", name), Stream.of(more)).toArray());
  }

  private String mend(String name, int step, String target) {
    return flow(
        "save", name, "from_step", step, "steps", List.of(Keyed.step("click", "target", target)));
  }

  private static JsonNode steps(String json) {
    return Json.parse(json.replace('\'', '"'));
  }
}
