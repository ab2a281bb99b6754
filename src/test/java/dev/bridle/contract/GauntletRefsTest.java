package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.STALE_REF;

import dev.bridle.testing.Contract;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A ref means one node and one item, whatever happens to the page afterwards. */
@Tag(Contract.ABOVE_THE_PORT)
class GauntletRefsTest extends Contract {
  private static final String FRUIT =
      """
      <ul id="list"><li><span>Apples</span> <button id="Apples">Delete Apples</button></li>
      <li><span>Figs</span> <button id="Figs">Delete Figs</button></li>
      <li><span>Pears</span> <button id="Pears">Delete Pears</button></li></ul>
      """;

  @Test
  void movedRowKeepsRef() {
    open(
        FRUIT
            + "<script>cues.sort = () => $('list').append(...[...$('list').children].reverse())</script>");
    String apples = agent.ref("button", "Delete Apples");
    page.cue("sort");
    agent.look();
    agent.call("click", "target", apples);
    page.clicked("Apples");
  }

  @Test
  void recycledRowIsStale() {
    open(
        FRUIT
            + """
            <script>cues.sort = () => ['Pears', 'Figs', 'Apples'].forEach((name, i) => {
              const [label, button] = $('list').children[i].children;
              label.firstChild.data = button.id = name;
              button.firstChild.data = 'Delete ' + name;
            })</script>
            """);
    String apples = agent.ref("button", "Delete Apples");
    page.cue("sort");
    agent.refused(STALE_REF, "click", "target", apples);
    agent.call("click", "target", agent.ref("button", "Delete Apples"));
    page.clicked("Apples");
  }

  @Test
  void refAfterNavigation() {
    site.page(
        "danger", "<button id=erase>Continue</button> <a id=help href=#help>About erasing</a>");
    open("<button id=keep>Continue</button> <a id=next href='{OTHER}/danger'>Account</a>");
    String old = agent.ref("button", "Continue");
    agent.call("click", "target", agent.ref("link", "Account"));
    String help = agent.ref("link", "About erasing");
    agent.refused(STALE_REF, "click", "target", old);
    agent.call("click", "target", help);
    page.clicked("next", "help");
  }
}
