package dev.bridle.browser.bidi;

import static dev.bridle.base.ErrorCode.TIMEOUT;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.browser.ContextOptions.Proxy;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.TestDriver;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each gap is Firefox's alone. Those about options are pinned with the options. */
class GapTest extends Contract {
  @Test
  void rareKeys() {
    open("<body onkeydown=\"report('key', event.key)\">Keys");

    for (String key : List.of("CapsLock", "Shift+ContextMenu")) {
      if (driver.isFirefox()) {
        assertThat(agent.refused(UNSUPPORTED, "press", "key", key)).contains(Gap.RARE_KEYS.what());
      } else {
        agent.call("press", "key", key);
      }
    }

    agent.call("press", "key", "a");
    page.saw("key", "a");
    assertThat(page.reports("key")).hasSize(driver.isFirefox() ? 1 : 4);
  }

  @Test
  void aDropIsMadeByScriptAndTheReplySaysSo() {
    open(
        """
        <div id="card" draggable="true">Card</div><p id="bin" style="margin-top: 60px">Bin</p><p id="wall">Wall</p><script>
        const log = ({ type, isTrusted, dataTransfer }) => report('drag', `${type} ${isTrusted} ${dataTransfer.types}`);
        $('card').ondragstart = ({ dataTransfer }) => dataTransfer.setData('text/x-card', '7');
        $('card').ondragend = ({ dataTransfer }) => report('ended', dataTransfer.dropEffect);
        $('bin').ondragover = (event) => { event.preventDefault(); event.dataTransfer.dropEffect = 'move'; };
        $('bin').ondragenter = $('bin').ondrop = $('wall').ondrop = log;
        </script>
        """);

    String reply = agent.call("drag", "target", "#card", "to", "#bin");

    boolean real = !driver.isFirefox();
    page.sawOnly("drag", "dragenter true text/x-card", "drop " + real + " text/x-card");
    assertThat(reply.contains(Gap.REAL_DROP.remark())).isNotEqualTo(real);
    assertThat(agent.call("drag", "target", "#card", "to", "#wall")).doesNotContain("by script");
    page.sawOnly("ended", "move", "none");
  }

  @Test
  void filledTextIsAnnouncedByScript() {
    open(
        """
        <input id="field"><script>
        $('field').onbeforeinput = $('field').oninput = (event) => report('text', `${event.type} ${event.isTrusted} ${event.data}`);
        </script>
        """);

    agent.call("fill", "target", "#field", "value", "Whole");

    page.sawOnly("text", "beforeinput " + !driver.isFirefox() + " Whole", "input true Whole");
  }

  @Test
  void aFrameHearsAnotherWorkspaceTakeTheFocus() {
    site.page(
        "inner",
        "<input id=a onblur='blurs++'><script>blurs = 0; cues.state = () => [a.value, blurs > 0]</script>");
    open("<iframe src='{OTHER}/inner'></iframe>");
    try (Agent other = driver.agent()) {
      agent.call("type", "target", "#a", "text", "on");
      other.call("navigate", "url", "data:text/html,<input>");
      other.call("click", "target", "css=input");
      agent.call("press", "key", "e");
    }

    assertThat(page.cue("state")).isEqualTo("[\"one\"," + (driver == TestDriver.FIREFOX) + "]");
  }

  @Test
  void aFrozenTabIsReplaced() {
    open("<p>Alive");
    agent.refused(TIMEOUT, "evaluate", "script", "while (true);");

    assertThat(agent.call("snapshot", "timeout_ms", 60_000))
        .contains(driver.isFirefox() ? "had frozen, and was replaced" : "was stopped", "Alive");
  }

  @Test
  void aSealedProxyCannotBeBypassed() {
    var proxy = new Proxy("http://127.0.0.1:1", null, List.of("localhost"), true);

    assertThatThrownBy(() -> Proxies.forUserContext(proxy, true))
        .hasMessageContaining(Gap.SEALED_BYPASS.why());
  }
}
