package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** extract, outline and assert. */
class ReadingTest extends WorkspaceContract {
  @Test
  void extractGivesVisibleTextAndInnerHtml() {
    open("<main><b>Tea</b> £3<i hidden>no</i></main><p hidden>Away</p><li>One<li>Two");
    assertThat(client.call("extract", "selector", css("main")))
        .isEqualTo(
            Client.object(
                "text",
                "Tea £3",
                "html",
                "<b>Tea</b> £3<i hidden=\"\">no</i>",
                "url",
                site.url("start"),
                "title",
                "Test page"));
    JsonNode hidden = client.call("extract", "selector", css("p"));
    assertThat(List.of(hidden.path("text").asString(), hidden.path("html").asString()))
        .containsExactly("", "Away");
    assertThat(client.call("extract", "selector", css("li")).path("text").asString())
        .isEqualTo("One");
  }

  @Test
  void outlineGivesSelectorsThatMatchOnceWithContentFirst() {
    open(
        """
        <nav><a href=/home>Home</a></nav>
        <main><h1>Shop</h1><p>Plain words</p>
          <form id=f><label>Email <input name=email value=private></label><input type=hidden name=csrf>
            <select aria-label=Size><option>S</select></form>
          <p><button>Buy</button><button>Buy</button><button id=twin>It's "new"</button><button id=twin>Old</button>
          <span onclick="1">Card</span><span id=host></span>
        </main><footer><a href=/legal>Legal</a></footer>
        <script>host.attachShadow({mode: 'open'}).innerHTML = '<button>Inner</button>'</script>
        """);
    JsonNode all = client.call("outline");
    assertThat(names(all))
        .containsExactly(
            "Email", "Size", "Buy", "Buy", "It's \"new\"", "Old", "Card", "Inner", "Home", "Legal");
    assertThat(all.at("/elements/0"))
        .isEqualTo(
            Client.object(
                "role",
                "textbox",
                "name",
                "Email",
                "css",
                "input[name=\"email\"]",
                "visible",
                true,
                "region",
                "main"));
    assertThat(all.at("/elements/9/region").asString()).isEqualTo("contentinfo");
    assertThat(all.path("elements").valueStream().map(ReadingTest::selectorOf))
        .doesNotHaveDuplicates()
        .allSatisfy(selector ->
            assertThat(client.call("outline", "selector", selector).path("total").asInt()).isOne());
    assertThat(
            client
                .call("extract", "selector", selectorOf(all.at("/elements/5")))
                .path("text")
                .asString())
        .isEqualTo("Old");
    assertThat(
            client
                .call("extract", "selector", selectorOf(all.at("/elements/7")))
                .path("text")
                .asString())
        .isEqualTo("Inner");

    JsonNode few = client.call("outline", "limit", 2);
    assertThat(List.of(few.path("count").asInt(), few.path("total").asInt()))
        .containsExactly(2, 10);
    assertThat(names(client.call("outline", "text", "BUY"))).containsExactly("Buy", "Buy");
    assertThat(names(client.call("outline", "selector", css("#f"))))
        .containsExactly("Email", "Size");
    assertThat(names(client.call("outline", "interactive", false))).contains("Shop", "Plain words");
  }

  @Test
  void outlineSaysWhyAnElementCannotBeUsedAndWhatOpensIt() {
    open(
        """
        <style>.sub { display: none } li:hover > .sub { display: block }</style>
        <ul><li id=tools>Tools<ul class=sub><li><a href=#export>Export</a></ul></ul>
        <button id=more aria-controls=panel aria-expanded=false onclick="panel.hidden = false">More</button>
        <div id=panel hidden><button>Archive</button></div>
        <details><summary id=sum>Advanced</summary><input aria-label=Port></details>
        <button disabled>Pay</button>
        <button style="width:0; height:0; padding:0; border:0; overflow:hidden">Flat</button>
        <button style="position:absolute; left:-9999px">Parked</button>
        <div style="position:relative"><button>Under</button><div id=veil style="position:absolute; inset:0"></div></div>
        <div style="height:30px; overflow:auto"><p style="height:60px"></p><button>Paned</button></div>
        <p style="height:3000px">Filler</p><button>Below</button>
        """);
    Map<String, JsonNode> byName = new HashMap<>();
    client
        .call("outline")
        .path("elements")
        .forEach(each -> byName.put(each.path("name").asString(), each));
    assertThat(
            Stream.of(
                "Export", "Archive", "Port", "Pay", "Flat", "Parked", "Under", "Paned", "Below",
                "More"))
        .map(name -> byName.get(name).path("reason").asString(""))
        .containsExactly(
            "hidden",
            "hidden",
            "hidden",
            "disabled",
            "zero_size",
            "offscreen",
            "covered",
            "offscreen",
            "offscreen",
            "");
    assertThat(byName.get("Under").path("blocked_by").asString()).isEqualTo("#veil");
    assertThat(byName.get("Archive").path("blocked_by").asString()).isEqualTo("#panel");
    assertThat(byName.get("More").path("expanded")).hasToString("false");

    Map.of("Export", "hover #tools", "Archive", "click #more", "Port", "click #sum")
        .forEach((name, way) -> {
          JsonNode hidden = byName.get(name);
          String how = hidden.path("open_with").asString();
          assertThat(hidden.path("visible").asBoolean()).isFalse();
          assertThat(how + " " + hidden.path("revealed_by").asString()).isEqualTo(way);
          client.call(
              "interact", "action", how, "selector", css(hidden.path("revealed_by").asString()));
          assertThat(
                  client
                      .call("outline", "selector", selectorOf(hidden))
                      .at("/elements/0/visible")
                      .asBoolean())
              .as(name)
              .isTrue();
        });
  }

  @Test
  void assertRepeatsItsScriptUntilItIsTrueAndStaysSo() {
    open("<script>calls = 0</script>");
    JsonNode passed = client.call("assert", "script", "return ++calls > 2");
    assertThat(passed.path("asserted").asBoolean()).isTrue();
    assertThat(passed.path("script").asString()).isEqualTo("return ++calls > 2");
    assertThat(passed.has("stable_for")).isFalse();

    assertThat(
            client.fails(
                400,
                "assert",
                "script",
                "calls++; return false",
                "wait_timeout",
                0,
                "message",
                "No order"))
        .startsWith("No order");
    assertThat(client.script("return calls").asInt()).isEqualTo(4);
    assertThat(client.fails(400, "assert", "script", "return 'yes'")).contains("boolean");
    assertThat(client.fails(400, "assert", "script", "return nothing.here", "wait_timeout", 0))
        .contains("nothing");

    assertThat(
            client.fails(
                400, "assert", "script", "return ++calls < 6", "stable_for", 30, "wait_timeout", 0))
        .contains("did not stay true");
    assertThat(
            client
                .call(
                    "assert", "script", "return ++calls > 0", "stable_for", 0.3, "wait_timeout", 0)
                .path("stable_for")
                .asDouble())
        .isEqualTo(0.3);
    assertThat(client.script("return calls").asInt()).isGreaterThan(7);
  }

  private static List<String> names(JsonNode outline) {
    return outline
        .path("elements")
        .valueStream()
        .map(each -> each.path("name").asString())
        .toList();
  }

  private static JsonNode selectorOf(JsonNode element) {
    return ((ObjectNode) element).deepCopy().retain("css", "xpath");
  }
}
