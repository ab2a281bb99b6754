package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** interact, drag, write and press_key. */
class InputTest extends WorkspaceContract {
  @Test
  void writeGivesWhatAFieldMadeOfTheTextAndSaysThatSomeWasDropped() {
    site.page("found", "Found");
    open(
        """
        <form action=found><input id=zip name=zip maxlength=5></form>
        <input id=n oninput="value = value.replace(/[^0-9]/g, '')">
        """);
    JsonNode digits = client.call("write", "selector", css("#n"), "text", "12 kg");
    assertThat(digits.path("value").asString()).isEqualTo("12");
    assertThat(digits.path("notes").toString()).contains("did not keep all");
    JsonNode sent =
        client.call("write", "selector", css("#zip"), "text", "12345-6789", "submit", true);
    assertThat(sent.path("value").asString()).isEqualTo("12345");
    assertThat(sent.path("url").asString()).isEqualTo(site.url("found?zip=12345"));
  }

  @Test
  void anErrorRepeatsTheWordsOfTheCallerAndThePageAsTheyAre() {
    open("<button disabled>Take a snapshot</button>");
    assertThat(click(css("#timeout_ms"))).contains("css=#timeout_ms");
    assertThat(click(css("button"))).contains("\"Take a snapshot\"");
    assertThat(
            client.fails(
                400, "assert", "script", "throw 'Use fill or raise timeout_ms'", "wait_timeout", 0))
        .contains(
            "Use fill or raise timeout_ms", "Use outline to see the page, or raise wait_timeout");
  }

  @Test
  void interactUsesThePointerWhichStaysWhereItLands() {
    open(
        """
        <p><button id=a>A</button><p style="margin-left:500px"><button id=b>B</button>
        <button id=off disabled>Off</button><p id=far style="margin-top:3000px">Far
        <script>
          seen = []; moves = 0;
          for (const type of ['mouseenter', 'click', 'dblclick', 'contextmenu'])
            b.addEventListener(type, (event) => { seen.push(type); event.preventDefault(); });
          onmousemove = () => moves++;
        </script>
        """);
    JsonNode jumped = interact("HOVER", css("#a"), "glide", true);
    assertThat(jumped.path("action").asString()).isEqualTo("hover");
    assertThat(jumped.path("glided")).hasToString("false");
    assertThat(jumped.path("glide_note").asString()).contains("jumped");

    JsonNode glided = interact("click", Map.of("xpath", "//button[.='B']"), "glide", true);
    assertThat(glided)
        .isEqualTo(
            Client.object(
                "action", "click", "glided", true, "url", site.url("start"), "title", "Test page"));
    assertThat(client.script("return [moves > 10, b.matches(':hover'), seen.splice(0)]"))
        .hasToString("[true,true,[\"mouseenter\",\"click\"]]");

    assertThat(interact("hover", "{\"css\": \"#b\"}").path("nudged").asBoolean()).isTrue();
    interact("double_click", css("#b"));
    interact("right_click", css("#b"));
    assertThat(client.script("return seen.join()").asString())
        .isEqualTo("mouseenter,click,click,dblclick,contextmenu");
    interact("scroll_to", css("#far"));
    assertThat(client.script("return scrollY").asInt()).isGreaterThan(2000);

    assertThat(click(css("#off"))).contains("disabled").doesNotContain("@");
    assertThat(click(css("#none"))).contains("Nothing matches css=#none", "outline");
    assertThat(click(css("p["))).contains("not valid CSS");
    assertThat(click(Map.of("css", "a", "xpath", "//a"))).contains("exactly one");
    assertThat(client.fails(400, "interact", "action", "poke", "selector", css("#a")))
        .contains("scroll_to");
  }

  @Test
  void urlLeadsThereFirstUnlessTheBrowserIsThereAndElementsAreAwaited() {
    site.page(
        "late",
        "<script>setTimeout(() => document.body.innerHTML = '<a href=start>Back</a>', 1500)</script><body>");
    open("<input id=q>");
    client.call("write", "selector", css("#q"), "text", "kept");
    assertThat(
            client
                .call("execute_script", "url", site.url("start"), "script", "return q.value")
                .path("result")
                .asString())
        .isEqualTo("kept");
    assertThat(interact("click", css("a"), "url", site.url("late")).path("url").asString())
        .isEqualTo(site.url("start"));
    client.call("write", "selector", css("#q"), "text", "lost");
    client.call("navigate", "url", site.url("start"));
    assertThat(client.script("return q.value").asString()).isEmpty();
    assertThat(client.fails(400, "execute_script", "script", "throw new Error('oh')"))
        .contains("oh");
  }

  @Test
  void dragGoesToAnElementOrByADistanceAndStopsAtTheEdge() {
    open(
        """
        <style>div { position: absolute; width: 40px; height: 40px; top: 100px; user-select: none }</style>
        <div id=knob style="left:80px">K</div><div id=bin style="left:380px">B</div>
        <script>
          onpointerdown = () => moves = 0;
          onpointermove = (event) => event.buttons && moves++;
          onpointerup = (event) => dropped = [event.target.id, Math.round(event.clientX)];
        </script>
        """,
        "width",
        800,
        "height",
        600);
    JsonNode by = client.call("drag", "selector", css("#knob"), "by_x", 100, "by_y", -20);
    assertThat(by.path("from")).isEqualTo(Client.object("x", 100, "y", 120));
    assertThat(by.path("to")).isEqualTo(Client.object("x", 200, "y", 100));
    assertThat(by.path("glided").asBoolean()).isTrue();
    assertThat(by.has("clamped")).isFalse();
    assertThat(client.script("return [dropped[1], moves > 5]")).hasToString("[200,true]");

    assertThat(
            client
                .call("drag", "selector", css("#knob"), "to", css("#bin"), "glide", false)
                .path("glided"))
        .hasToString("false");
    assertThat(client.script("return [dropped[0], moves < 5]")).hasToString("[\"bin\",true]");

    JsonNode far = client.call("drag", "selector", css("#knob"), "by_x", 5000);
    assertThat(far.at("/to/x").asInt()).isEqualTo(799);
    assertThat(far.path("clamped").asString()).contains("edge");
    assertThat(client.fails(400, "drag", "selector", css("#knob"), "to", css("#bin"), "by_x", 1))
        .contains("one or the other");
  }

  @Test
  void writeTypesKeysAndReadsTheFieldBack() {
    site.page("found", "Found");
    open(
        """
        <form action=found><input id=q name=q value=old onkeyup="keys = (window.keys ?? 0) + 1"></form>
        <input id=loud oninput="value = value.toUpperCase()"><textarea id=t>old</textarea>
        <select id=s><option>Red<option>Blue</select><input id=p type=password value=unknown>
        <input placeholder=a class=empty><input placeholder=b class=empty><input id=fixed readonly>
        """);
    assertThat(write("#q", "new")).isEqualTo("new");
    assertThat(client.script("return keys").asInt()).isGreaterThanOrEqualTo(3);
    assertThat(write("#q", "er", "clear", false)).isEqualTo("newer");
    assertThat(write("#q", "")).isEmpty();
    assertThat(write("#loud", "abc")).isEqualTo("ABC");
    assertThat(write("#t", "one\ntwo é")).isEqualTo("one\ntwo é");
    assertThat(write("#t", "\nthree\n", "clear", false)).isEqualTo("one\ntwo é\nthree\n");
    assertThat(write("#s", "Blue")).isEqualTo("Blue");
    assertThat(write("#p", "x", "clear", false)).doesNotContain("unknown");
    // The selector has moved on to the other field by the time that this one is read.
    assertThat(write(".empty:placeholder-shown", "first")).isEqualTo("first");
    assertThat(client.fails(400, "write", "selector", css("#fixed"), "text", "x"))
        .contains("read-only");
    assertThat(client.fails(400, "write", "selector", css("#q"))).contains("text or secret");

    JsonNode sent = client.call("write", "selector", css("#q"), "text", "tea", "submit", true);
    assertThat(sent.path("value").asString()).isEqualTo("tea");
    assertThat(sent.path("url").asString()).isEqualTo(site.url("found?q=tea"));
  }

  @Test
  void pressKeyTakesCharactersNamesAndChords() {
    open(
        "<input id=q value=abc><script>seen = []; onkeydown = (event) => { seen.push(event.key) }</script>");
    assertThat(
            client
                .call("press_key", "key", "Control+a", "selector", css("#q"))
                .path("key")
                .asString())
        .isEqualTo("Control+a");
    for (String key : List.of("x", "arrow_left", "y", "ARROWLEFT")) {
      client.call("press_key", "key", key);
    }
    client.call("press_key", "key", "escape", "selector", css("body"));
    assertThat(client.script("return q.value + ' ' + seen").asString())
        .isEqualTo("yx Control,a,x,ArrowLeft,y,ArrowLeft,Escape");
    assertThat(client.fails(400, "press_key", "key", "hello")).contains("not a key", "use write");
  }

  private JsonNode interact(String action, Object selector, Object... more) {
    return client.call(
        "interact",
        Stream.concat(Stream.of("action", action, "selector", selector), Stream.of(more))
            .toArray());
  }

  private String click(Object selector) {
    return client.fails(
        400, "interact", "action", "click", "selector", selector, "wait_timeout", 0);
  }

  private String write(String field, String text, Object... more) {
    return client
        .call(
            "write",
            Stream.concat(Stream.of("selector", css(field), "text", text), Stream.of(more))
                .toArray())
        .path("value")
        .stringValue();
  }
}
