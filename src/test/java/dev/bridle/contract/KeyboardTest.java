package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.COVERED;
import static dev.bridle.base.ErrorCode.DISABLED;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_APPLIED;
import static dev.bridle.base.ErrorCode.NOT_EDITABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tools type and press. */
@Tag(Contract.ABOVE_THE_PORT)
class KeyboardTest extends ActingContract {
  @Test
  void typeAppendsToEveryKindOfText() {
    open(
        """
        <input id="text" value="ab"><input id="mail" type="email" value="a@b"><input id="count" type="number" value="12">
        <textarea id="note">one&#10;two</textarea><div id="rich" contenteditable><p>one</p></div><p>After</p>
        """);
    for (String id : List.of("text", "mail", "count", "note", "rich")) {
      agent.call("type", "target", "#" + id, "text", "34");
    }
    page.holds("text", "ab34");
    page.holds("mail", "a@b34");
    page.holds("count", "1234");
    page.holds("note", "one\ntwo34");
    page.holds("rich", "one34");
  }

  @Test
  void typeSendsRealKeysToTheFocus() {
    open(
        """
        <form onsubmit="event.preventDefault(); report('sent', $('find').value)">
        <input id="find" onkeydown="report('key', `${event.key} ${event.code} ${event.isTrusted}`)"></form>
        """);
    agent.refused(NOT_EDITABLE, "type", "text", "x");
    click("#find");
    agent.call("type", "text", "A+ \n", "delay_ms", 5);
    boolean real = driver.isTrusted();
    page.sawOnly(
        "key", "A KeyA " + real, "+ Equal " + real, "  Space " + real, "Enter Enter " + real);
    page.sawOnly("sent", "A+ ");
  }

  @Test
  void typeRefusesWhatFillWould() {
    open(
        """
        <input id="fixed" readonly><input id="off" disabled><input id="short" maxlength="4" value="ab"><button id="go">Go</button>
        <form onsubmit="event.preventDefault(); report('sent')"><input id="code" maxlength="4"></form>
        """);
    agent.refused(NOT_EDITABLE, "type", "target", "#fixed", "text", "x");
    agent.refused(DISABLED, "type", "target", "#off", "text", "x");
    agent.refused(NOT_EDITABLE, "type", "target", "#go", "text", " ");
    agent.refused(NOT_APPLIED, "type", "target", "#short", "text", "cdef", "timeout_ms", 10_000);
    agent.refused(NOT_APPLIED, "type", "target", "#code", "text", "abcdef\n", "timeout_ms", 10_000);
    page.holds("short", "ab");
    page.never("sent");
    page.clicked();
  }

  @Test
  void typeFailsWhenCharactersAreLost() {
    open(
        """
        <div oninput="innerHTML = `<input id=redrawn value=${event.target.value}>`"><input id="redrawn"></div>
        <input id="robbed" oninput="if (value.length === 2) $('chat').focus()"><input id="chat">
        <input id="cleared" oninput="setTimeout(() => this.value = '', 50)">
        """);
    for (String id : List.of("redrawn", "robbed", "cleared")) {
      agent.refused(NOT_APPLIED, "type", "target", "#" + id, "text", "hello", "timeout_ms", 10_000);
    }
    page.holds("chat", "");
  }

  @Test
  void typeFollowsAFullFieldToTheNextAndARedrawnOneToItsSuccessor() {
    open(
        """
        <input id="area" maxlength="3" oninput="if (value.length === 3) $('rest').focus()"><input id="rest">
        <div oninput="innerHTML = `<input id=name value=${event.target.value}>`; $('name').focus(); $('name').setSelectionRange(9, 9)"><input id="name"></div>
        """);
    agent.call("type", "target", "#area", "text", "415555");
    agent.call("type", "target", "#name", "text", "hello");
    page.holds("rest", "555");
    page.holds("name", "hello");
  }

  @Test
  void typeWaitsForAFieldThatShowsItsValueLate() {
    open(
        """
        <input id="late" onbeforeinput="event.preventDefault(); const { data } = event; setTimeout(() => this.value += data, 100)">
        """);
    agent.call("type", "target", "#late", "text", "abc");
    page.holds("late", "abc");
  }

  @Test
  void pressMovesTheFocusActivatesAndLetsGoOfModifiers() {
    open(
        """
        <input id="name" aria-label="Name"><button id="save">Save</button>
        <script>onkeydown = (e) => { if (e.key === 'k') report('chord', [e.ctrlKey, e.shiftKey]); }</script>
        """);
    agent.call("press", "key", "ctrl+K");
    assertThat(agent.call("press", "key", "Tab", "target", "#name"))
        .contains("focus is now on button \"Save\"");
    agent.call("press", "key", "Enter");
    agent.call("press", "key", "Space");
    agent.call("press", "key", "Shift+Tab");
    agent.call("press", "key", "k");
    agent.call("press", "key", "Shift+a");
    page.clicked("save", "save");
    page.sawOnly("chord", "[true,false]", "[false,false]");
    page.holds("name", "kA");
  }

  @Test
  void pressRefusesUnknownKeysAndTargetsThatTakeNoFocus() {
    open(
        "<input id=name autofocus><p id=text>Text</p><dialog id=box>Hello</dialog><script>cues.open = () => $('box').showModal()</script>");
    agent.refused(INVALID_ARGUMENT, "press", "key", "hello");
    agent.refused(NOT_EDITABLE, "press", "key", "x", "target", "#text");
    page.holds("name", "");
    page.cue("open");
    agent.refused(COVERED, "press", "key", "x", "target", "#name");
    agent.call("press", "key", "Escape");
    assertThat(agent.look()).contains("textbox").doesNotContain("Hello");
  }
}
