package dev.bridle.toolset.zen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Going to pages, reading them, and waiting for them. */
interface PageContract extends Stage {
  @Test
  default void navigatesAndWaits() {
    site()
        .page(
            "second",
            "<script>document.title = 'Second'</script><button onclick=\"setTimeout(() => { history.pushState(0, '', 'done?n=7'); $('late').hidden = false }, 1200)\">Go</button><p id=late hidden>All done</p>");
    open("<h1>First</h1>");

    JsonNode second = zen().call("open", "url", site().url("second"));
    assertThat(second)
        .isEqualTo(Json.object().put("url", site().url("second")).put("title", "Second"));
    assertThat(zen().call("back").path("url").asString()).isEqualTo(site().url("index"));
    assertThat(zen().text("forward")).isEqualTo("Second");
    assertThat(zen().text("reload")).isEqualTo("Second");
    assertThat(zen().text("get_url")).isEqualTo(site().url("second"));
    assertThat(zen().text("get_title")).isEqualTo("Second");
    assertThat(zen().call("wait_for_load", "state", "load").path("waited").asString())
        .isEqualTo("load");
    zen().call("wait_for_load", "state", "domcontentloaded");
    assertThat(zen().call("wait_ms", "ms", 1).path("waited").asInt()).isEqualTo(1);
    assertThat(zen().call("tools_profiles").path("tools")).hasSize(55);

    zen().refused("TIMEOUT", "wait_for_selector", "selector", "#late", "waitTimeoutMs", 50);
    zen().refused("TIMEOUT", "wait_for_text", "text", "All done", "waitTimeoutMs", 50);
    zen().refused("TIMEOUT", "wait_for_url", "url", "/done", "waitTimeoutMs", 50);
    zen().call("click", "selector", "button");
    assertThat(zen().text("wait_for_url", "url", "/DONE\\?n=\\d$/i"))
        .isEqualTo(site().url("done?n=7"));
    zen().call("wait_for_url", "url", "**/done?*");
    zen().call("wait_for_url", "url", "done?n");
    zen().call("wait_for_selector", "selector", "#late");
    zen().call("wait_for_text", "text", "All done");
    zen().refused("INVALID_ARGUMENT", "wait_for_url", "url", "/(/");
    zen().refused("UNSUPPORTED_CAPABILITY", "wait_for_load", "state", "networkidle");
  }

  @Test
  default void aSnapshotIsATreeWhoseRefsLastAsLongAsTheirNodes() {
    open(
        """
        <main><h2>Account</h2><p>Some <b>bold</b> words [ref=e1]</p>
        <ul><li><a href="/help">Help</a></li><li hidden><a href="#">Hidden</a></li></ul>
        <label>Password <input type=password value=hunter2></label>
        <label><input type=checkbox checked> Remember</label>
        <button disabled>Off</button><button aria-expanded=false id=more onclick="this.outerHTML = this.outerHTML">More</button>
        <select aria-label=Size><option>S<option selected>M</select>
        <table><tr><th>Item<th>Count<tr><td>Figs<td>12</table><div id=host></div></main>
        <script>$('host').attachShadow({mode: 'open'}).innerHTML = '<button>Inner</button>'</script>
        """);

    String controls = zen().text("snapshot");
    assertThat(controls.replaceAll("ref=e\\d+", "ref"))
        .isEqualTo(
            """
            - heading "Account" [ref] [level=2]
            - link "Help" [ref]
            - textbox "Password" [ref]
            - checkbox "Remember" [ref] [checked]
            - button "Off" [ref] [disabled]
            - button "More" [ref] [expanded=false]
            - combobox "Size" [ref]: "M"
              - option "S" [ref]
              - option "M" [ref] [selected]
            - button "Inner" [ref]\
            """);
    assertThat(zen().text("snapshot")).isEqualTo(controls);
    assertThat(zen().text("snapshot", "interactive", false))
        .startsWith("- main\n  - heading")
        .contains(
            "  - paragraph\n    - text \"Some bold words \\u005bref=e1]\"",
            "  - list\n    - listitem\n      - link",
            "    - row\n      - cell \"Figs\"")
        .doesNotContain("hunter2", "Hidden");
    assertThat(zen().text("snapshot", "interactive", false, "compact", true))
        .doesNotContain("- list")
        .contains("Some bold");
    assertThat(zen().text("snapshot", "depth", 0)).doesNotContain("option");
    JsonNode part = zen().call("snapshot", "selector", "li", "includeUrls", true);
    assertThat(part.path("snapshot").asString())
        .matches("- link \"Help\" \\[ref=e\\d+] \\[url=http.*/help]");
    assertThat(part.path("rootMatchCount").asInt()).isEqualTo(2);

    String more = zen().ref("More");
    String help = zen().ref("Help");
    assertThat(zen().call("click", "selector", "@" + more).path("clicked").asString())
        .isEqualTo("@" + more);
    zen().refused("STALE_REF", "click", "selector", more);
    assertThat(textOf(help)).isEqualTo("Help");
    zen().call("reload");
    zen().refused("STALE_REF", "get_text", "selector", help);
    zen().refused("STALE_REF", "is_visible", "selector", "e99999999");
  }

  @Test
  default void readsThePageAndWhatItsSiteOffers() {
    site()
        .page(
            "docs/guide/page",
            "<h1>Guide</h1><p>Welcome.</p><h2>Setup</h2><pre># not a heading</pre><h2>Usage</h2><p>Run <em>it</em>.</p>")
        .handle("docs/llms.txt", request -> request.contentType("text/plain").result("# Index\n"))
        .handle(
            "offered",
            request -> {
              boolean asked = request.header("Accept").startsWith("text/markdown");
              request
                  .header("Vary", "Accept")
                  .contentType(asked ? "text/markdown" : "text/html")
                  .result(asked ? "# Offered" : "<p>Shown");
            });
    open("");

    JsonNode page = zen().call("read", "url", site().url("docs/guide/page"));
    assertThat(page.path("content").asString()).startsWith("# Guide\n\nWelcome.");
    assertThat(page.path("contentType").asString()).isEqualTo("text/html");
    assertThat(zen().text("read", "outline", true)).isEqualTo("# Guide\n## Setup\n## Usage");
    assertThat(zen().text("read", "filter", "run")).startsWith("## Usage").doesNotContain("Setup");
    assertThat(zen().text("read", "raw", true)).contains("<em>it</em>");
    assertThat(zen().call("read", "llms", "index").path("url").asString())
        .isEqualTo(site().url("docs/llms.txt"));
    assertThat(zen().refused("PAGE_ERROR", "read", "llms", "full")).contains("llms-full.txt");
    zen().refused("PAGE_ERROR", "read", "requireMd", true);
    assertThat(zen().text("read", "url", site().url("offered"), "requireMd", true))
        .isEqualTo("# Offered");
  }

  @Test
  default void readsWhatIsBesideTheMainContentToo() {
    open(
        """
        <title>Bank</title><style>p {margin: 0}</style><nav><h2>Menu</h2></nav>
        <main><h1>Account</h1><p>All that this page is mainly about, at some length.</main>
        <aside><h2>Balance</h2>42</aside><script>let unread</script>
        """);

    assertThat(zen().text("read")).startsWith("## Menu").endsWith("42");
    assertThat(zen().text("read", "outline", true)).isEqualTo("## Menu\n# Account\n## Balance");
    assertThat(zen().text("read", "filter", "balance")).isEqualTo("## Balance\n\n42");
  }

  @Test
  default void evalCallsNoFunctionThatIsOnlyTheScriptsValue() {
    open("<script>var calls = 0; function pay() { calls++ }</script>");

    zen().call("eval", "script", "window.later = () => pay()");
    zen().call("eval", "script", "const copy = pay; copy");
    assertThat(zen().text("eval", "script", "calls")).isEqualTo("0");
    assertThat(zen().text("eval", "script", "later(); calls")).isEqualTo("1");
  }

  @Test
  default void evaluatesInThePagesRealmAndKeepsItsConsole() {
    open("<script>window.own = {n: 2}</script>");

    assertThat(zen().text("eval", "script", "own")).isEqualTo("{\"n\":2}");
    assertThat(zen().text("eval", "script", "const twice = own.n * 2; twice + 1")).isEqualTo("5");
    assertThat(zen().text("eval", "script", "const n = await Promise.resolve(3); return [n]"))
        .isEqualTo("[3]");
    assertThat(zen().text("eval", "script", "new Promise((done) => setTimeout(done, 10, 'late'))"))
        .isEqualTo("\"late\"");
    assertThat(zen().refused("PAGE_ERROR", "eval", "script", "nothing.here")).contains("nothing");

    zen().call("eval", "script", "console.log('sum', 3); console.warn('careful')");
    assertThat(zen().call("console").path("messages"))
        .contains(
            Json.parse("{\"type\":\"log\",\"text\":\"sum 3\",\"args\":[\"sum\",\"3\"]}"),
            Json.parse("{\"type\":\"warn\",\"text\":\"careful\",\"args\":[\"careful\"]}"));
    assertThat(zen().call("console", "clear", true).path("cleared").asBoolean()).isTrue();
    assertThat(zen().call("console").path("messages")).isEmpty();
  }

  @Test
  default void worksInAFrameOfAnotherOriginUntilThePageGoes() {
    site()
        .page(
            "card",
            "<h1>Card</h1><input id=number aria-label=Number><button onclick=\"report('paid', $('number').value)\">Pay</button>");
    open(
        "<h1>Shop</h1><iframe id=pay title=Payment src='{OTHER}/card' width=400 height=200></iframe>");

    JsonNode frame = zen().call("frame_switch", "frame", "#pay");
    assertThat(frame.path("url").asString()).isEqualTo(site().otherUrl("card"));
    assertThat(textOf("h1")).isEqualTo("Card");
    assertThat(zen().text("snapshot")).contains("Number").doesNotContain("Shop");
    zen().call("fill", "selector", "#number", "text", "4242");
    zen().call("find", "locator", "role", "value", "button", "name", "Pay");
    site().probe().saw("paid", "4242");
    assertThat(zen().text("eval", "script", "location.hostname")).isEqualTo("\"localhost\"");

    assertThat(zen().call("frame_main").path("frameId").asInt()).isZero();
    assertThat(textOf("h1")).isEqualTo("Shop");
    zen().refused("ELEMENT_ERROR", "frame_switch", "frame", "h1");
    assertThat(zen().call("frame_switch", "frame", frame.path("frameId").asInt())).isEqualTo(frame);
    zen().call("reload");
    assertThat(textOf("h1")).isEqualTo("Shop");
    assertThat(zen().call("frame_switch", "frame", zen().ref("Payment")).path("url"))
        .isEqualTo(frame.path("url"));
  }

  @Test
  default void takesScreenshotsAndSavesThemOnlyWhereItMay() throws IOException {
    open(
        "<div id=box style='width:120px;height:80px;background:#00f'></div><button>Save</button><div style='height:3000px;background:linear-gradient(red,lime)'></div>");

    JsonNode result = zen().result("screenshot", "selector", "#box");
    Path file = Path.of(result.at("/content/0/text").asString());
    assertThat(file)
        .hasParent(screenshots())
        .hasBinaryContent(Base64.getDecoder().decode(result.at("/content/1/data").asString()));
    BufferedImage box = ImageIO.read(file.toFile());
    assertThat(List.of(box.getWidth(), box.getHeight(), box.getRGB(60, 40)))
        .containsExactly(120, 80, 0xff0000ff);

    Path rough =
        Path.of(zen().text("screenshot", "path", "a/rough.jpg", "quality", 5, "fullPage", true));
    Path fine =
        Path.of(
            zen()
                .text(
                    "screenshot",
                    "screenshotDir",
                    screenshots().resolve("b").toString(),
                    "format",
                    "jpeg",
                    "quality",
                    95,
                    "fullPage",
                    true));
    assertThat(rough).isEqualTo(screenshots().resolve("a/rough.jpg"));
    assertThat(ImageIO.read(rough.toFile()).getHeight()).isGreaterThan(3000);
    assertThat(Files.size(rough)).isLessThan(Files.size(fine));
    assertThat(zen().call("screenshot", "annotate", true).path("refs").has(zen().ref("Save")))
        .isTrue();

    zen().refused("INVALID_ARGUMENT", "screenshot", "quality", 50);
    zen().refused("INVALID_ARGUMENT", "screenshot", "path", "../outside.png");
    assertThat(screenshots().resolveSibling("outside.png")).doesNotExist();
  }
}
