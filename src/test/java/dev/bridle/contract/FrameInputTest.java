package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.COVERED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Input lands where it is aimed, however a frame is placed. */
@Tag(Contract.ABOVE_THE_PORT)
class FrameInputTest extends ActingContract {
  private static final String GRID =
      """
      <style>body { margin: 0 } button { position: absolute; width: 40px; height: 30px }</style>
      <button id="near" style="left: 0; top: 0">A</button><button id="far" style="left: 240px; top: 100px">B</button>
      """;

  @Test
  void scaledRotatedAndZoomedFrames() {
    site.page("grid", GRID);
    List<String> styles =
        List.of(
            "transform: scale(0.5, 1.5)",
            "rotate: 90deg",
            "transform: rotate(25deg) scale(0.8)",
            "zoom: 1.5");
    for (String style : styles) {
      open(
          "<div style='margin: 120px; width: 320px; %s'><iframe src='{OTHER}/grid' style='padding: 9px'></iframe></div>"
              .formatted(style));
      click(agent.ref("button", "B"));
    }
    page.clicked("far", "far", "far", "far");
  }

  @Test
  void aPointInAScaledFrame() {
    site.page("grid", GRID);
    open(
        "<iframe src='{OTHER}/grid' style='position: absolute; left: 100px; top: 100px; border: 0; scale: 2; transform-origin: 0 0'></iframe>");
    agent.ref("button", "B");
    assertThat(agent.call("click", "x", 620, "y", 330)).startsWith("Clicked button \"B\"");
    page.clicked("far");
  }

  @Test
  void aFrameOfAnotherSiteInTheViewportsLastCorner() {
    site.page(
        "inner", "<button id=corner style='position: fixed; right: 0; bottom: 0'>Corner</button>");
    open(
        "<iframe src='{OTHER}/inner' style='position: fixed; right: 0; bottom: 0; border: 0'></iframe>");
    click(agent.ref("button", "Corner"));
    page.clicked("corner");
  }

  @Test
  void framesScrolledAtEveryLevel() {
    site.page(
        "inner",
        "<div style='height: 900px'></div><input id=code aria-label=Code><button id=agree>Agree</button>");
    site.page(
        "middle",
        "<div style='height: 900px'></div><iframe src='{HOME}/inner'></iframe><div style='height: 900px'></div>");
    open(
        "<button id=top>Top</button><div style='height: 2000px'></div><iframe src='{OTHER}/middle' width=500 height=300></iframe>");
    click(agent.ref("button", "Agree"));
    click("#top");
    fill("label=Code", "42");
    click("text=Agree");
    page.holds("code", "42");
    page.clicked("agree", "top", "agree");
  }

  @Test
  void sandboxedInlineAndShadowedFrames() {
    site.page("boxed", "<button id=boxed>Boxed</button>");
    site.page("shadowed", "<button id=shadowed>Shadowed</button>");
    open(
        """
        <iframe sandbox="allow-scripts" src="{OTHER}/boxed"></iframe>
        <iframe srcdoc="<button onclick='parent.report(`inline`, event.isTrusted)'>Inline</button>"></iframe>
        <div><template shadowrootmode="closed"><iframe src="{OTHER}/shadowed"></iframe></template></div>
        """);
    for (String name : List.of("Boxed", "Inline", "Shadowed")) {
      click(agent.ref("button", name));
    }
    page.clicked("boxed", "shadowed");
    page.saw("inline", driver.isTrusted());
  }

  @Test
  void aFrameThatMayRunNoScript() {
    site.document(
        "static",
        "<!doctype html><label><input type=checkbox> Agree</label><input aria-label=Name>");
    open("<iframe sandbox src='{OTHER}/static'></iframe>");
    fill(agent.ref("checkbox", "Agree"), true);
    fill("label=Name", "Ada");
    assertThat(agent.look()).containsPattern("\"Agree\" @\\d+ checked").contains("value=\"Ada\"");
  }

  @Test
  void aCoverInTheOuterPage() {
    site.page("card", "<button id=pay>Pay</button>");
    open(
        """
        <iframe src="{OTHER}/card"></iframe><div id="chat" hidden style="position: fixed; inset: 0 50% 0 0">Chat with us</div>
        <script>cues.toggle = () => $('chat').toggleAttribute('hidden')</script>
        """);
    String pay = agent.ref("button", "Pay");
    page.cue("toggle");
    assertThat(agent.refused(COVERED, "click", "target", pay)).contains("Chat with us");
    page.cue("toggle");
    click(pay);
    page.clicked("pay");
  }

  @Test
  void aFrameBehindAModalTakesNoText() {
    site.page("card", "<input id=holder aria-label=Holder>");
    open(
        """
        <iframe src="{OTHER}/card"></iframe><dialog id="box">Session over</dialog>
        <script>cues.open = () => $('box').showModal()</script>
        """);
    String holder = agent.ref("textbox", "Holder");
    page.cue("open");
    agent.refused(COVERED, "fill", "target", holder, "value", "Ada");
    page.holds("holder", "");
  }

  @Test
  void keysFollowTheFocusIntoAFrameAndItsEditableBody() {
    site.page("editor", "<body id=text contenteditable aria-label=Story><p>Old</p>");
    open("<input id=title aria-label=Title><iframe src='{OTHER}/editor'></iframe>");
    String story = agent.ref("textbox", "Story");
    fill("#title", "One");
    fill(story, "Once");
    agent.call("type", "text", " more");
    fill("#title", "Two");
    page.holds("text", "Once more");
    page.holds("title", "Two");
  }
}
