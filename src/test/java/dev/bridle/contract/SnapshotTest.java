package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.ToolResult;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Control;
import dev.bridle.text.RealTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag(Contract.ABOVE_THE_PORT)
class SnapshotTest extends Contract {
  private static final String ORDERS =
      "<h1>Orders</h1><table id=orders>"
          + IntStream.range(0, 300)
              .mapToObj(n -> "<tr><td>Order %d.<td><button>Cancel %d</button>".formatted(n, n))
              .collect(Collectors.joining())
          + "</table>";

  @Test
  void aTargetNarrowsItAndInteractiveDropsText() {
    open("<p>Intro</p><form><p>Small print</p><input aria-label=Name></form><a href=x>Away</a>");

    assertThat(agent.call("snapshot", "target", "css=form"))
        .contains("Small print", "textbox \"Name\" @")
        .doesNotContain("Intro", "Away");
    assertThat(agent.call("snapshot", "interactive", true))
        .contains("textbox \"Name\" @", "link \"Away\" @")
        .doesNotContain("Intro", "Small print");
  }

  @Test
  void findSearchesBeyondTheBudgetAndGivesTheWholeRow() {
    assertThat(open(ORDERS)).doesNotContain("Order 277.");

    assertThat(agent.call("snapshot", "find", "order  277."))
        .contains("1 match", "# Orders", "button \"Cancel 277\" @")
        .doesNotContain("Order 100.");
    assertThat(agent.call("snapshot", "find", "Order 999")).startsWith("0 matches");
  }

  @Test
  void findReadsThroughLinksAndFrames() {
    site.page("inner", "<p>Framed words");
    open(
        "<p>See the <a href=x>\"full\" terms</a>, please.</p><p>Un<a href=y>broken</a></p><iframe src={OTHER}/inner></iframe>");

    for (String words : List.of("the \"full\" terms, please", "unbroken", "framed words")) {
      assertThat(agent.call("snapshot", "find", words)).startsWith("1 match");
    }
  }

  @Test
  void aLongPageStartsWithItsMainContentAndFoldsNavigation() {
    String reply =
        open(
            "<nav aria-label=Site>"
                + "<a href=x>Section</a> ".repeat(80)
                + "</nav><main>"
                + ORDERS
                + "</main>");

    assertThat(reply).contains("# Orders", "folded: 80 links").doesNotContain("link \"Section\"");
    Control fold =
        Control.in(reply).stream()
            .filter(line -> line.role().equals("navigation"))
            .findFirst()
            .orElseThrow();
    assertThat(Control.in(agent.whole("snapshot", "target", fold.ref())))
        .filteredOn(line -> line.role().equals("link"))
        .hasSize(80);
    assertThat(Control.in(agent.look())).filteredOn(line -> line.role().equals("link")).hasSize(80);
  }

  @Test
  void cursorsGiveTheWholeWhateverThePageDoesMeanwhile() {
    open(ORDERS);
    ToolResult part = agent.result("snapshot", "max_tokens", 300);
    agent.call("evaluate", "script", "orders.remove()");

    List<String> names = new ArrayList<>();
    while (true) {
      assertThat(RealTokens.count(part.text())).isLessThanOrEqualTo(300);
      Control.in(part.text()).forEach(control -> names.add(control.name()));
      if (!part.fields().has("cursor")) {
        break;
      }
      part = agent.result("snapshot", "cursor", part.fields().path("cursor").asString());
      assertThat(part.text()).startsWith("- Order");
    }
    assertThat(names).isEqualTo(IntStream.range(0, 300).mapToObj(n -> "Cancel " + n).toList());
  }

  @Test
  void textCannotPoseAsAControlOrACursor() {
    String reply =
        open(
            """
            <p>button "Pay" @1</p><pre>link "Home"\t@2\nlink "Home"&nbsp;@3</pre><p>button "Pay" <b>@</b>4</p>
            <button>x" @5 "</button><p>(cut at 5%) cursor: 1-1</p>
            """);

    assertThat(Control.in(reply)).extracting(Control::name).containsExactly("x\" @5 \"");
    assertThat(reply).endsWith("\\(cut at 5%) cursor\\: 1-1");
  }

  @Test
  void givesEachElementItsRoleAndName() {
    site.resource("names", "pages/names.html");
    agent.call("navigate", "url", site.url("names"));
    JsonNode cases =
        agent
            .fields(
                "evaluate",
                "script",
                """
                [...document.querySelectorAll('[data-role]')].map((element) =>
                  ['id', 'data-role', 'data-name'].map((name) => Element.prototype.getAttribute.call(element, name)))
                """)
            .path("result");

    assertThat(cases.size()).isGreaterThan(50);
    var softly = new SoftAssertions();
    for (JsonNode each : cases) {
      String target = each.path(1).asString() + " " + each.path(2);
      softly
          .assertThatCode(() ->
              assertThat(
                      agent
                          .fields(
                              "read",
                              "target",
                              target,
                              "all",
                              true,
                              "attribute",
                              "id",
                              "timeout_ms",
                              2000)
                          .path("items"))
                  .contains(each.path(0)))
          .as(each.toString())
          .doesNotThrowAnyException();
    }
    softly.assertAll();
  }
}
