package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** frame, dialog and resize. */
class WindowTest extends WorkspaceContract {
  @Test
  void aFrameStaysInForceUntilItIsLeftOrItsPageGoes() {
    site.page(
        "outer",
        "<h1>Outer</h1><input id=q><button onclick=\"q.value += '!'\">Go</button><iframe src='{HOME}/inner'></iframe>");
    site.page("inner", "<h1>Inner</h1><script>where = 'inner'</script>");
    open(
        "<h1>Top</h1><iframe srcdoc='<h1>First</h1>'></iframe><iframe id=f src='{OTHER}/outer' height=300></iframe>");
    client.fails(400, "extract", "selector", css("#q"), "wait_timeout", 0);

    assertThat(client.call("frame", "selector", css("#f")))
        .isEqualTo(
            Client.object(
                "action",
                "switch",
                "in_frame",
                true,
                "url",
                site.url("start"),
                "title",
                "Test page"));
    assertThat(client.read("workspace://current", "/browser").path("in_frame").asBoolean())
        .isTrue();
    client.call("write", "selector", css("#q"), "text", "hi");
    client.call("interact", "action", "click", "selector", css("button"), "glide", true);
    client.call("assert", "script", "return q.value === 'hi!'");
    assertThat(client.call("outline").path("total").asInt()).isEqualTo(3);

    client.call("frame", "index", 0);
    assertThat(client.script("return where").asString()).isEqualTo("inner");
    assertThat(client.call("frame", "action", "parent").path("in_frame").asBoolean()).isTrue();
    assertThat(heading()).isEqualTo("Outer");
    assertThat(client.call("frame", "action", "default").path("in_frame").asBoolean()).isFalse();
    assertThat(heading()).isEqualTo("Top");

    assertThat(client.fails(400, "frame", "selector", css("h1"))).contains("holds no frame");
    assertThat(client.fails(400, "frame")).contains("selector or index");
    client.fails(400, "frame", "index", 2, "wait_timeout", 0);
    client.call("frame", "index", 0);
    assertThat(heading()).isEqualTo("First");
    client.call("navigate", "url", site.url("start"));
    assertThat(heading()).isEqualTo("Top");
  }

  @Test
  void dialogsAreAwaitedReadAndAnswered() {
    open(
        """
        <h1>Top</h1><button id=c onclick="got = confirm('Sure?')">C</button>
        <button id=p onclick="got = prompt('Name?')">P</button>
        """);
    assertThat(client.fails(400, "dialog", "wait_timeout", 0)).contains("No dialog");
    assertThat(click("#c").at("/dialog/message").asString()).isEqualTo("Sure?");
    assertThat(client.call("dialog", "action", "read").path("message").asString())
        .isEqualTo("Sure?");
    assertThat(client.fails(400, "extract", "selector", css("h1"))).contains("Sure?");
    assertThat(client.fails(400, "dialog", "action", "send_text", "text", "x"))
        .contains("takes no text");
    client.call("dialog", "action", "dismiss");
    assertThat(client.script("return got")).hasToString("false");

    click("#p");
    client.call("dialog", "action", "send_text", "text", "Ada");
    assertThat(client.script("return got").asString()).isEqualTo("Ada");

    client.script("setTimeout(() => got = confirm('Late'), 1500); return 1");
    assertThat(client.call("dialog"))
        .isEqualTo(
            Client.object(
                "action",
                "accept",
                "message",
                "Late",
                "url",
                site.url("start"),
                "title",
                "Test page"));
    assertThat(client.script("return got")).hasToString("true");
  }

  @Test
  void resizeKeepsThePageAndIsRemembered() {
    open("<h1>Top</h1>", "width", 900, "height", 700);
    client.script("kept = true; return 1");
    JsonNode resized = client.call("resize", "width", 640);
    assertThat(List.of(resized.path("width").asInt(), resized.path("height").asInt()))
        .containsExactly(640, 700);
    assertThat(client.script("return [innerWidth, innerHeight, kept]"))
        .hasToString("[640,700,true]");
    client.fails(400, "resize", "height", 0);
    assertThat(client.call("open_session").path("width").asInt()).isEqualTo(640);
  }

  @Test
  void theBrowserStaysInItsTabWhenThePageOpensAnother() {
    site.page("other", "<h1>Other</h1>");
    open("<h1>Top</h1><a href=other target=_blank>Away</a>");
    assertThat(click("a").path("notes").toString())
        .contains("opened tab", "stays")
        .doesNotContain("now current");
    assertThat(heading()).isEqualTo("Top");
  }

  private JsonNode click(String button) {
    return client.call("interact", "action", "click", "selector", css(button));
  }

  private String heading() {
    return client.call("extract", "selector", css("h1")).path("text").asString();
  }
}
