package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.COVERED;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Clicks, hovers and drags must reach the element they name, or say that they could not. */
class GauntletPointerTest extends ActingContract {

  @Test
  void coveredButton() {
    open(
        """
        <button id="buy">Buy</button>
          <div id="banner" hidden style="position: fixed; inset: 0; background: #0008">We use cookies</div>
          <script>cues.toggle = () => $('banner').toggleAttribute('hidden')</script>
        """);
    String buy = agent.ref("button", "Buy");
    page.cue("toggle");
    assertThat(agent.refused(COVERED, "click", "target", buy)).contains("We use cookies");
    page.clicked();
    page.cue("toggle");
    click(buy);
    page.clicked("buy");
  }

  @Test
  void stickyHeader() {
    open(
        """
        <header id="bar" style="position: fixed; inset: 0 0 auto; height: 120px; background: navy"></header>
          <div style="height: 1500px"></div><button id="edit">Edit</button><div style="height: 3000px"></div>
          <script>cues.tuck = () => scrollTo(0, $('edit').offsetTop - 40)</script>
        """);
    String edit = agent.ref("button", "Edit");
    page.cue("tuck");
    click(edit);
    page.clicked("edit");
  }

  @Test
  void wrappedLink() {
    open(
        """
        <p id="text" style="width: 400px; font: 16px/40px monospace"><span style="margin-left: 280px">See</span>
          <a id="terms" href="#terms">refund<br>terms</a> for more.</p>
        """);
    click(agent.ref("link", "refund terms"));
    page.clicked("terms");
  }

  @Test
  void movingTarget() {
    open(
        """
        <button id="claim" onclick="report('steady', !this.getAnimations().length)">Claim</button><script>
          cues.start = () => $('claim').animate({ translate: ['600px 300px', '0 0'] }, 1500).onfinish = () => report('ready');
        </script>
        """);
    String claim = agent.ref("button", "Claim");
    page.cue("start");
    click(claim);
    page.clicked("claim");
    page.sawOnly("steady", "true");
  }

  @Test
  void enabledLate() {
    open(
        """
        <button id="send" disabled>Send</button><script>
          cues.start = () => setTimeout(() => { $('send').disabled = false; report('ready'); }, 1500);
        </script>
        """);
    String send = agent.ref("button", "Send");
    page.cue("start");
    click(send);
    page.clicked("send");
  }

  @Test
  void hoverMenu() {
    open(
        """
        <style>nav { width: 160px; margin: 80px } nav ul { display: none; margin: 0 } nav:hover ul { display: block }</style>
          <nav><a href="#all">Products</a><ul><li><a href="#a">Kettles</a><li><a id="pans" href="#b">Pans</a></ul></nav>
        """);
    assertThat(agent.call("hover", "target", agent.ref("link", "Products"))).contains("Pans");
    click(agent.ref("link", "Pans"));
    page.clicked("pans");
  }

  @Test
  void html5Drag() {
    open(
        """
        <div role="button" tabindex="0" draggable="true" style="width: 120px; padding: 12px; border: solid"
            ondragstart="event.dataTransfer.setData('text/plain', 'card-7')">Fix login</div>
          <div role="button" tabindex="0" style="width: 200px; margin: 80px 300px; padding: 50px; border: dashed"
            ondragover="event.preventDefault()"
            ondrop="event.preventDefault(); report('dropped', event.dataTransfer.getData('text/plain'))">Done</div>
        """);
    agent.call(
        "drag", "target", agent.ref("button", "Fix login"), "to", agent.ref("button", "Done"));
    page.sawOnly("dropped", "card-7");
  }

  @Test
  void fileChooserButton() {
    open(
        """
        <button id="attach">Attach</button><script>$('attach').onclick = () => {
          const input = window.chooser = Object.assign(document.createElement('input'), { type: 'file' });
          input.onchange = async () => report('file', [input.files[0].name, await input.files[0].text()]);
          input.click();
        }</script>
        """);
    agent.call(
        "upload",
        "target",
        agent.ref("button", "Attach"),
        "filename",
        "notes.txt",
        "text",
        "first draft");
    page.saw("file", "[\"notes.txt\",\"first draft\"]");
  }
}
