package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.COVERED;
import static dev.bridle.base.ErrorCode.DISABLED;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_VISIBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** "Clicked" means that this element got a real click. */
@Tag(Contract.ABOVE_THE_PORT)
class ClickTest extends ActingContract {
  @Test
  void pressesTheButtonAskedForAsOftenAsAskedWithKeysHeld() {
    open(
        """
        <button id="pad">Pad</button><script>
        for (const type of ['click', 'dblclick', 'auxclick', 'contextmenu']) $('pad').addEventListener(type, (e) => {
          e.preventDefault();
          if (type === 'auxclick' && e.button === 2) return;
          report('got', `${type} ${e.button}${e.shiftKey ? ' shift' : ''}${e.altKey ? ' alt' : ''}`);
        });
        </script>
        """);
    assertThat(agent.call("click", "target", "#pad", "button", "right")).startsWith("Clicked");
    assertThat(agent.call("click", "target", "#pad", "button", "middle")).startsWith("Clicked");
    agent.call("click", "target", "#pad", "count", 2);
    agent.call("click", "target", "#pad", "modifiers", List.of("shift", "Alt"));
    click("#pad");
    page.sawOnly(
        "got",
        "contextmenu 2",
        "auxclick 1",
        "click 0",
        "click 0",
        "dblclick 0",
        "click 0 shift alt",
        "click 0");
  }

  @Test
  void clicksAPointAndNamesWhatIsThere() {
    open(
        """
        <style>body > * { position: absolute; left: 0; width: 100px; height: 50px; margin: 0; padding: 0 }</style>
        <canvas id="map" style="top: 0" onclick="report('at', [event.offsetX, event.offsetY])"></canvas>
        <button style="top: 100px" aria-disabled="true">Off</button>
        <fieldset disabled style="top: 200px"><a id="help" href="#help" style="display: block; height: 50px">Help</a></fieldset>
        """);
    agent.call("click", "x", 30, "y", 20);
    page.saw("at", "[30,20]");
    agent.refused(DISABLED, "click", "x", 50, "y", 120);
    assertThat(agent.call("click", "x", 50, "y", 220)).startsWith("Clicked link \"Help\"");
    agent.refused(INVALID_ARGUMENT, "click", "x", 5000, "y", 20);
    agent.refused(INVALID_ARGUMENT, "click", "x", 5);
    agent.refused(INVALID_ARGUMENT, "click", "target", "#map", "x", 5, "y", 5);
    page.clicked("map", "help");
  }

  @Test
  void stopsAClickOnACoverThatAppearsAsThePointerArrives() {
    open(
        """
        <button id="buy" onpointerover="$('offer').hidden = false">Buy</button>
        <div id="offer" hidden style="position: fixed; inset: 0" onpointerdown="report('pressed')">Special offer</div>
        """);
    assertThat(agent.refused(COVERED, "click", "target", "#buy")).contains("Special offer");
    page.clicked();
    page.never("pressed");
  }

  @Test
  void followsAButtonThatDodgesThePointerOnce() {
    open(
        """
        <div id="row"><button id="erase" hidden>Erase everything</button><button id="keep">Keep</button></div>
        <script>$('keep').addEventListener('pointerover', () => $('erase').hidden = false, { once: true })</script>
        """);
    click("#keep");
    page.clicked("keep");
  }

  @Test
  void waitsForACoverToGo() {
    open(
        """
        <button id="go">Go</button><div id="spinner" style="position: fixed; inset: 0">Loading</div>
        <script>cues.finish = () => void setTimeout(() => $('spinner').remove(), 300)</script>
        """);
    page.cue("finish");
    click("#go");
    page.clicked("go");
  }

  @Test
  void clicksAgainWhenThePressBlursAFieldAndTheButtonShifts() {
    open(
        """
        <input id="mail" onblur="$('error').hidden = false"><p id="error" hidden style="height: 80px">Not an address</p>
        <div><button id="send">Send</button></div>
        """);
    fill("#mail", "x");
    assertThat(click("#send")).startsWith("Clicked");
    page.clicked("send");
  }

  @Test
  void pressesOnceAMenuThatOpensOnPointerDown() {
    open(
        """
        <button id="more" onpointerdown="report('opened'); $('veil').hidden = false">More</button>
        <div id="veil" hidden style="position: fixed; inset: 0" onclick="this.hidden = true">
        <div role="menu" style="margin: 60px"><div id="copy" role="menuitem">Copy</div></div></div>
        """);
    assertThat(click("#more")).startsWith("Pressed").contains("menuitem \"Copy\"");
    click("menuitem \"Copy\"");
    page.sawOnly("opened", "");
    page.clicked("copy");
  }

  @Test
  void avoidsWhatIsClickableInTheMiddleOfACard() {
    open(
        """
        <style>.card { display: grid; place-items: center; width: 300px; height: 100px; border: solid; cursor: pointer }</style>
        <div id="one" class="card" role="link" aria-label="One"><button id="delete">Delete</button></div>
        <div id="two" class="card" role="link" aria-label="Two"><b style="position: absolute; left: 20px">Two</b><span id="bin" onclick="event.stopPropagation()">Bin</span></div>
        <label id="terms"><input id="box" type="checkbox"> I accept <a id="law" href="#law">the terms and conditions of sale</a></label>
        """);
    click("#one");
    click("#two");
    click("#terms");
    page.holds("box", true);
    assertThat(page.reports("click")).startsWith("one", "two").doesNotContain("law");
  }

  @Test
  void reachesShapesThatDoNotFillTheirBox() {
    open(
        """
        <svg width="300" height="200"><circle id="ring" role="button" aria-label="Ring" cx="100" cy="100" r="80"
          fill="none" stroke="red" stroke-width="6"/><a id="note" href="#note"><text x="200" y="20">Note</text></a></svg>
        <img usemap="#plan" width="200" height="100" alt="Plan"
          src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100'/>">
        <map name="plan"><area id="hall" shape="rect" coords="0,0,50,50" href="#hall" alt="Hall">
        <area id="yard" shape="circle" coords="150,50,20" href="#yard" alt="Yard"></map>
        <a id="float" href="#float"><span style="float: left">Floated</span></a>
        <button id="contents" style="display: contents">Boxless</button>
        """);
    for (String target :
        List.of(
            "button \"Ring\"",
            "link \"Note\"",
            "link \"Yard\"",
            "link \"Floated\"",
            "text=Boxless")) {
      click(target);
    }
    page.clicked("ring", "note", "yard", "float", "contents");
  }

  @Test
  void clicksTheUncoveredPartAndThroughWhatIgnoresThePointer() {
    open(
        """
        <button id="wide" style="width: 400px; height: 60px">Wide</button>
        <div id="toast" style="position: fixed; left: 0; top: 0; width: 370px; height: 80px"></div>
        <p style="margin-top: 60px"><button id="save"><span style="pointer-events: none">Save</span></button></p>
        <div style="position: fixed; inset: 0; pointer-events: none"></div>
        """);
    click("#wide");
    click("text=Save");
    page.clicked("wide", "save");
  }

  @Test
  void refusesWhatIsDisabledInAnyWay() {
    open(
        """
        <button disabled><span>Native</span></button><div role="button" aria-disabled="true">Aria</div>
        <fieldset disabled><legend><button id="legend">Legend</button></legend><button>Fenced</button></fieldset>
        """);
    for (String target : List.of("text=Native", "text=Aria", "text=Fenced")) {
      agent.refused(DISABLED, "click", "target", target);
    }
    click("text=Legend");
    page.clicked("legend");
  }

  @Test
  void refusesWhatNoPointerReaches() {
    open(
        """
        <div inert><button id="inert">Inert</button></div><button id="ghost" style="pointer-events: none">Ghost</button>
        <button id="hidden" style="visibility: hidden">Hidden</button>
        <details><summary>More</summary><button id="folded">Folded</button></details>
        """);
    agent.refused(COVERED, "click", "target", "#inert");
    agent.refused(COVERED, "click", "target", "#ghost");
    agent.refused(NOT_VISIBLE, "click", "target", "#hidden");
    agent.refused(NOT_VISIBLE, "click", "target", "#folded");
    page.clicked();
  }

  @Test
  void waitsForMovementThatAScriptDrives() {
    open(
        """
        <button id="claim" style="position: absolute; left: 0" onclick="report('left', this.offsetLeft)">Claim</button>
        <script>cues.start = () => {
          let left = 0;
          (function step() { $('claim').style.left = (left += 4) + 'px'; if (left < 200) requestAnimationFrame(step); })();
        }</script>
        """);
    page.cue("start");
    click("#claim");
    page.sawOnly("left", "200");
  }

  @Test
  void clicksAButtonThatPulsesForEver() {
    open(
        "<style>@keyframes pulse { to { scale: 1.1 } }</style><button id=cta style='animation: pulse 1s infinite'>Try</button>");
    click("#cta");
    page.clicked("cta");
  }

  @Test
  void scrollsClearOfBarsAndThroughNestedPanes() {
    open(
        """
        <style>html { scroll-behavior: smooth }</style>
        <header style="position: sticky; top: 0; height: 100px; background: navy; z-index: 1"></header>
        <div style="height: 1500px"></div><button id="deep">Deep</button>
        <div style="height: 200px; width: 300px; overflow: auto"><div style="height: 900px"></div>
        <div style="overflow: auto"><button id="far" style="margin-left: 2000px">Far</button></div></div>
        <div style="height: 1500px"></div>
        <footer style="position: fixed; inset: auto 0 0; height: 420px; background: navy"></footer>
        """);
    click("#deep");
    click("#far");
    page.clicked("deep", "far");
  }

  @Test
  void findsTheGapBetweenTallBars() {
    open(
        """
        <div style="position: fixed; inset: 0 0 auto; height: 90px; background: navy"></div>
        <div style="position: fixed; inset: 220px 0 0; background: navy"></div>
        <div style="height: 1500px"></div><button id="deep">Deep</button><div style="height: 1500px"></div>
        """);
    click("#deep");
    page.clicked("deep");
  }

  @Test
  void hoverKeepsNestedMenusOpenAndWorksOnWhatIsDisabled() {
    open(
        """
        <style>li ul { display: none } li:hover > ul { display: block }</style>
        <button id="pay" disabled onpointerenter="setTimeout(() => $('tip').textContent = 'Add a card first', 200)">Pay</button>
        <span id="tip"></span>
        <ul><li><span>Shop</span><ul><li><span>Kitchen</span><ul><li><a id="pans" href="#pans">Pans</a></ul></ul></ul>
        """);
    assertThat(agent.call("hover", "target", "#pay")).contains("Add a card first");
    agent.refused(NOT_VISIBLE, "hover", "target", "text=Kitchen");
    agent.call("hover", "target", "text=Shop");
    agent.call("hover", "target", "text=Kitchen");
    click("text=Pans");
    page.clicked("pans");
  }
}
