package dev.bridle.toolset.zen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Input, and questions about elements. */
interface InputContract extends Stage {
  @Test
  default void fillsAForm() {
    open(
        """
        <form onsubmit="event.preventDefault(); report('sent', [...new FormData(this)].join(' '))">
        <input name=a id=a value=old><input name=b id=b value=x><input type=password id=secret value=hunter2>
        <input type=checkbox name=c id=c><input type=checkbox name=d id=d checked>
        <select name=e id=e multiple><option value=r>Red<option value=g>Green<option value=b>Blue</select>
        <button>Send</button></form>
        """);

    assertThat(zen().call("fill", "selector", "#a", "text", "new").path("filled").asString())
        .isEqualTo("#a");
    assertThat(
            zen()
                .call("type", "selector", "#b", "text", "yz", "delayMs", 1)
                .path("typed")
                .asString())
        .isEqualTo("#b");
    assertThat(zen().text("get_value", "selector", "#b")).isEqualTo("xyz");
    zen().call("type", "selector", "#b", "text", "two", "clear", true);
    assertThat(zen().call("check", "selector", "#c").path("checked").asString()).isEqualTo("#c");
    assertThat(zen().call("uncheck", "selector", "#d").path("unchecked").asString())
        .isEqualTo("#d");
    assertThat(
            zen().call("select", "selector", "#e", "values", List.of("Red", "b")).path("selected"))
        .hasToString("[\"r\",\"b\"]");
    assertThat(zen().call("is_checked", "selector", "#c").path("checked").asBoolean()).isTrue();
    assertThat(zen().call("is_checked", "selector", "#d").path("checked").asBoolean()).isFalse();
    assertThat(
            zen().text("get_value", "selector", "#secret")
                + zen().text("get_attr", "selector", "#secret", "name", "value"))
        .doesNotContain("hunter2");

    zen().call("type", "selector", "#a", "text", "er");
    Stream.of("Backspace", "Tab", "Ctrl+a", "Delete", "q", "Enter")
        .forEach(key ->
            assertThat(zen().call("press", "key", key).path("pressed").asString()).isEqualTo(key));
    site().probe().sawOnly("sent", "a,newe b,q c,on e,r e,b");

    zen().refused("INVALID_KEY", "press", "key", "Hyper+Banana");
    zen().refused("ELEMENT_ERROR", "check", "selector", "#a");
    zen().refused("ELEMENT_ERROR", "fill", "selector", "#c", "text", "true");
    zen().refused("ELEMENT_ERROR", "select", "selector", "#a", "values", List.of("r"));
    zen().refused("ELEMENT_ERROR", "select", "selector", "#e", "values", List.of("Pink"));
  }

  @Test
  default void fillPicksNoSuggestion() {
    open(
        """
        <input id=q role=combobox aria-controls=list aria-autocomplete=list
          oninput="$('list').hidden = false; this.ariaExpanded = true">
        <ul id=list role=listbox hidden><li role=option onclick="$('state').textContent = 'Picked'">cat</ul><p id=state>Typed
        """);

    zen().call("fill", "selector", "#q", "text", "cat");
    assertThat(zen().text("get_value", "selector", "#q")).isEqualTo("cat");
    assertThat(textOf("#state")).isEqualTo("Typed");
  }

  @Test
  default void aSelectorMeansItsFirstMatchAndSaysWhatIsInTheWay() {
    open(
        """
        <p hidden data-n=1>One</p><p data-n=2>Two</p><button id=off disabled>Off</button>
        <div style="position:relative"><button id=under onclick="report('under')">Under</button><div style="position:absolute;inset:0"></div></div>
        """);

    assertThat(zen().text("get_attr", "selector", "p", "name", "data-n")).isEqualTo("1");
    assertThat(zen().call("get_attr", "selector", "p", "name", "lang").path("value").isNull())
        .isTrue();
    assertThat(textOf("xpath=//p[2]")).isEqualTo("Two");
    assertThat(
            Stream.of("p", "p + p", "#none")
                .map(
                    each -> zen().call("is_visible", "selector", each).path("visible").asBoolean()))
        .containsExactly(false, true, false);
    assertThat(
            Stream.of("#off", "#under")
                .map(
                    each -> zen().call("is_enabled", "selector", each).path("enabled").asBoolean()))
        .containsExactly(false, true);

    Stream.of("p:has-text('One')", ":text('One')", "text=One", "xpath=//[", " ")
        .forEach(bad -> zen().refused("INVALID_SELECTOR", "click", "selector", bad));
    Stream.of("#none", "p", "#off")
        .forEach(
            each -> zen().refused("ELEMENT_ERROR", "click", "selector", each, "timeoutMs", 1500));
    assertThat(zen().refused("COVERED", "click", "selector", "#under", "timeoutMs", 1500))
        .containsPattern("\"Under\" @e\\d+");
    site().probe().never("under");
  }

  @Test
  default void findClicksUnlessToldOtherwise() {
    open(
        """
        <body onclick="report('hit', event.target.id)">
        <button id=all>Save all</button><button id=save><span id=word>Save</span></button>
        <label>Email <input id=mail placeholder="you@example.test"></label><input type=checkbox id=box data-testid=terms>
        <img id=logo alt="The logo" width=20 height=20 onmouseover="report('over')"><abbr title=Hint>Tip</abbr>
        <ul><li>a<li>b<li>c</ul>
        """);

    assertThat(zen().text("find", "locator", "text", "value", "save", "action", "text"))
        .isEqualTo("Save all");
    assertThat(zen().text("find", "locator", "title", "value", "hint", "action", "text"))
        .isEqualTo("Tip");
    assertThat(zen().text("find", "locator", "first", "value", "li", "action", "text"))
        .isEqualTo("a");
    assertThat(zen().text("find", "locator", "nth", "value", "li", "index", 1, "action", "text"))
        .isEqualTo("b");
    assertThat(zen().text("find", "locator", "last", "value", "li", "action", "text"))
        .isEqualTo("c");
    site().probe().never("hit");

    assertThat(zen().call("find", "locator", "text", "value", "Save", "exact", true).has("clicked"))
        .isTrue();
    zen().call("find", "locator", "role", "value", "button", "name", "all");
    assertThat(
            zen()
                .call("find", "locator", "testid", "value", "terms", "action", "check")
                .has("checked"))
        .isTrue();
    site().probe().sawOnly("hit", "word", "all", "box");
    zen().call("find", "locator", "label", "value", "Email", "action", "fill", "text", "a");
    site().probe().holds("mail", "a");
    zen().call("find", "locator", "placeholder", "value", "you@", "action", "fill", "text", "b");
    site().probe().holds("mail", "b");
    assertThat(
            zen().call("find", "locator", "alt", "value", "logo", "action", "hover").has("hovered"))
        .isTrue();
    site().probe().saw("over");
    zen().refused("INVALID_ARGUMENT", "find", "locator", "nth", "value", "li");
  }

  @Test
  default void scrollsHoversAndTouches() {
    open(
        """
        <div id=pane style="height:50px;overflow:auto"><div style="height:900px"></div></div><div style="height:4000px"></div>
        <button id=far onmouseenter="report('entered')" onclick="report('tapped')">Far</button>
        <script>
        let from;
        addEventListener('touchstart', (event) => (from = event.touches[0].clientY));
        addEventListener('touchend', (event) => report('moved', Math.round(event.changedTouches[0].clientY - from)));
        </script>
        """);

    zen().call("scroll");
    zen().call("scroll", "direction", "up", "amount", 100);
    zen().call("scroll", "selector", "#pane", "amount", 40);
    assertThat(zen().text("eval", "script", "$('pane').scrollTop")).isEqualTo("40");
    zen().call("eval", "script", "scrollTo(0, 0)");
    zen().call("scroll", "amount", 200);
    assertThat(zen().call("swipe", "direction", "up", "amount", 120).path("swiped").asString())
        .isEqualTo("up");
    assertThat(zen().text("eval", "script", "scrollY")).isEqualTo("320");
    zen().call("scroll_into_view", "selector", "#far");
    assertThat(
            zen().text("eval", "script", "$('far').getBoundingClientRect().bottom <= innerHeight"))
        .isEqualTo("true");

    assertThat(zen().call("hover", "selector", "#far").path("hovered").asString())
        .isEqualTo("#far");
    site().probe().saw("entered");
    assertThat(zen().call("tap", "selector", "#far").path("tapped").asString()).isEqualTo("#far");
    site().probe().saw("tapped");
    site().probe().sawOnly("moved", "-120", "0");
  }

  @Test
  default void answersDialogs() {
    open(
        "<button id=ask onclick=\"report('name', prompt('Who?'))\">Ask</button><button id=sure onclick=\"report('sure', confirm('Sure?'))\">Do</button>");
    assertThat(zen().call("dialog_status")).hasToString("{\"pending\":false}");
    zen().refused("PAGE_ERROR", "dialog_accept");

    assertThat(zen().call("click", "selector", "#ask").path("notes").toString()).contains("Who?");
    JsonNode status = zen().call("dialog_status");
    assertThat(status.path("type").asString() + " " + status.path("message").asString())
        .isEqualTo("prompt Who?");
    assertThat(zen().refused("PAGE_ERROR", "snapshot")).contains("zen_browser_dialog_accept");
    assertThat(zen().call("dialog_accept", "text", "Ada").path("handled").asBoolean()).isTrue();
    zen().call("click", "selector", "#sure");
    zen().call("dialog_dismiss");

    site().probe().sawOnly("name", "Ada");
    site().probe().sawOnly("sure", "false");
  }
}
