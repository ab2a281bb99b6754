package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.testing.Control;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A snapshot offers what a person can see and reach, and all of that. */
@Tag(Contract.ABOVE_THE_PORT)
class VisibilityTest extends Contract {
  @Test
  void leavesOutEveryKindOfHiddenThing() {
    String reply =
        open(
            """
            <p>Shown</p><div hidden><button>Secret 1</button></div>
            <div style="visibility: hidden">Secret 2 <button>Secret 3</button></div>
            <details><summary>More</summary>Secret 4 <a href="x">Secret 5</a></details>
            <div style="height: 0; overflow: hidden"><a href="x">Secret 6</a></div>
            <div style="position: absolute; left: -9999px"><a href="x">Secret 7</a></div>
            <nav style="position: fixed; top: 0; left: 0; translate: -100%"><a href="x">Secret 8</a></nav>
            <div style="opacity: 0; pointer-events: none"><button>Secret 9</button></div>
            <p style="opacity: 0">Secret 10</p><div inert><button>Secret 11</button></div>
            <div hidden="until-found">Secret 12</div><template>Secret 13</template>\
            """);
    assertThat(reply).contains("Shown", "button \"More\"").doesNotContain("Secret");
  }

  @Test
  void keepsWhatOnlyLooksHidden() {
    String reply =
        open(
            """
            <div style="visibility: hidden"><button style="visibility: visible">One</button></div>
            <div style="display: contents"><button>Two</button></div>
            <div style="height: 0; overflow: hidden"><button style="position: fixed; top: 300px">Three</button></div>
            <div style="height: 0"><button>Four</button></div>
            <div style="margin-top: 3000px; content-visibility: auto"><button>Five</button></div>\
            """);
    assertThat(Control.in(reply))
        .extracting(Control::name)
        .containsExactly("One", "Two", "Three", "Four", "Five");
  }

  @Test
  void marksControlsUnderAVeilButKeepsTheText() {
    String reply =
        open(
            """
            <p>Article</p><button>Buy</button><div style="position: fixed; inset: 0; background: #0008"></div>
            <div style="position: fixed; inset: 40%; background: white"><button>Accept</button></div>\
            """);
    assertThat(reply)
        .contains("Article")
        .containsPattern("button \"Buy\" @\\d+ covered")
        .containsPattern("button \"Accept\" @\\d+$");
  }

  @Test
  void takesNoBackdropForAVeil() {
    assertThat(
            open(
                "<div style='position: fixed; inset: 0; z-index: -1; background: tan'></div><button>Buy</button>"))
        .contains("button \"Buy\"")
        .doesNotContain("covered");
  }

  @Test
  void offersWhatInvitesAClickButNotWhatOnlyRelaysThem() {
    String reply =
        open(
            """
            <div id="root"><h1>Shop</h1><span id="a">Property</span> <span onclick="">Attribute</span>
              <div style="cursor: pointer"><b>Card</b><p>Its text</p></div><ul id="list"><li>Red<li>Blue</ul>
              <div id="wrap"><button>Wrapped</button></div></div>
            <script>$('a').onclick = () => {};
              for (const id of ['root', 'list', 'wrap']) $(id).addEventListener('click', () => {})</script>\
            """);
    assertThat(Control.in(reply).stream().filter(control -> control.role().equals("clickable")))
        .extracting(Control::name)
        .containsExactly("Property", "Attribute", "Card", "Red", "Blue");
    assertThat(reply).contains("Its text");
  }

  @Test
  void seesIntoAClosedRootThatIsParsedLater() {
    open(
        """
        <div id="host"></div><script>cues.parse = () =>
          $('host').setHTMLUnsafe('<p><template shadowrootmode="closed"><button>Late</button></template>')</script>\
        """);
    page.cue("parse");
    assertThat(agent.look()).contains("button \"Late\"");
  }

  @Test
  void readsATreeDeeperThanAStackCouldHold() {
    assertThat(
            open(
                """
                <body><script>let at = document.body;
                  for (let i = 0; i < 1500; i++) at = at.appendChild(document.createElement('span'));
                  at.textContent = 'Bottom'</script>\
                """))
        .contains("Bottom");
  }
}
