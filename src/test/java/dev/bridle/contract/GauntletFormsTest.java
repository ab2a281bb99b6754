package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.NOT_APPLIED;
import static dev.bridle.base.ErrorCode.NOT_EDITABLE;

import org.junit.jupiter.api.Test;

/** Filling and typing: the page's own state must change, or the tool must say that it did not. */
class GauntletFormsTest extends ActingContract {

  @Test
  void controlledInput() {
    open(
        """
        <input id="city" aria-label="City" value="Oslo"><script>
          const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
          let assigned = 'Oslo';
          Object.defineProperty($('city'), 'value', {
            get: native.get,
            set(value) { native.set.call(this, assigned = value); },
          });
          $('city').oninput = ({ target }) => {
            if (target.value !== assigned) report('state', assigned = target.value);
          };
        </script>
        """);
    String city = agent.ref("textbox", "City");
    fill(city, "Lima");
    fill(city, "");
    page.sawOnly("state", "Lima", "");
  }

  @Test
  void readonlyInput() {
    open(
        """
        <input id="account" aria-label="Account" value="AC-1001" readonly> <input id="memo" aria-label="Memo">
        """);
    agent.refused(
        NOT_EDITABLE, "fill", "target", agent.ref("textbox", "Account"), "value", "AC-2002");
    page.holds("account", "AC-1001");
    fill(agent.ref("textbox", "Memo"), "rent");
    page.holds("memo", "rent");
  }

  @Test
  void maxlengthInput() {
    open(
        """
        <input id="pin" aria-label="Branch code" maxlength="4">
        """);
    String code = agent.ref("textbox", "Branch code");
    agent.refused(NOT_APPLIED, "fill", "target", code, "value", "ABCDEFGH");
    page.holds("pin", "");
    fill(code, "WXYZ");
    page.holds("pin", "WXYZ");
  }

  @Test
  void maskedInput() {
    open(
        """
        <input id="phone" aria-label="Phone"><script>
          let digits = '';
          $('phone').oninput = () => $('phone').value = digits.replace(/(...)(?=...)/g, '$1-');
          $('phone').onkeydown = (event) => { if (/^\\d$/.test(event.key)) digits += event.key; };
        </script>
        """);
    agent.call("type", "target", agent.ref("textbox", "Phone"), "text", "415555012");
    page.holds("phone", "415-555-012");
  }

  @Test
  void dateInput() {
    open(
        """
        <input id="due" type="date" aria-label="Due" value="2020-01-01" oninput="report('due', this.value)">
        """);
    fill("label=Due", "2031-07-24");
    page.holds("due", "2031-07-24");
    page.saw("due", "2031-07-24");
  }

  @Test
  void colourAndRange() {
    open(
        """
        <form oninput="report(event.target.id, event.target.value)"><input id="tint" type="color" aria-label="Tint">
          <input id="level" type="range" aria-label="Level" max="10" value="2"></form>
        """);
    fill(agent.ref("slider", "Level"), "7");
    page.holds("level", "7");
    page.saw("level", "7");
    fill("label=Tint", "#3366cc");
    page.saw("tint", "#3366cc");
  }

  @Test
  void contenteditable() {
    open(
        """
        <div id="note" contenteditable role="textbox" aria-label="Note" oninput="report('edited', event.isTrusted)">
          <p>Old <b>first</b> line</p><p>Old second line</p></div>
        """);
    fill(agent.ref("textbox", "Note"), "Ship on Monday");
    page.holds("note", "Ship on Monday");
    page.saw("edited", true);
  }

  @Test
  void unicodeTyping() {
    open(
        """
        <input id="message" aria-label="Message">
        """);
    String text = "a.b@c's #1 (ß) 東京 한글 👩\u200d🚀!";
    agent.call("type", "target", agent.ref("textbox", "Message"), "text", text);
    page.holds("message", text);
  }

  @Test
  void selectAllChord() {
    open(
        """
        <textarea id="body" aria-label="Body">to be removed</textarea>
        """);
    click(agent.ref("textbox", "Body"));
    agent.call("press", "key", "ControlOrMeta+a");
    agent.call("press", "key", "Backspace");
    page.holds("body", "");
  }

  @Test
  void selectLabelOrValue() {
    open(
        """
        <select id="land" aria-label="Country" onchange="report('land', this.value)">
          <option value="at">Austria<option value="gq">Equatorial Guinea<option value="gn">Guinea<option value="pe">Peru</select>
        """);
    String country = agent.ref("combobox", "Country");
    fill(country, "Guinea");
    fill(country, "pe");
    page.sawOnly("land", "gn", "pe");
  }

  @Test
  void ariaCombobox() {
    open(
        """
        <div id="box" role="combobox" aria-label="Team" aria-expanded="false" aria-controls="teams" tabindex="0"
          style="width: 160px; border: solid">Choose</div><div id="teams" role="listbox" hidden></div><script>
          const expand = (open) => {
            $('box').ariaExpanded = open;
            $('teams').hidden = !open;
            $('teams').innerHTML = open ? ['Design', 'Legal', 'Sales'].map((n) => '<div role="option">' + n + '</div>').join('') : '';
          };
          $('box').onclick = () => expand($('teams').hidden);
          $('teams').onclick = ({ target }) => { report('team', $('box').textContent = target.textContent); expand(false); };
        </script>
        """);
    fill(agent.ref("combobox", "Team"), "Legal");
    page.sawOnly("team", "Legal");
  }

  @Test
  void ariaSlider() {
    open(
        """
        <div id="knob" role="slider" aria-label="Volume" aria-valuemin="0" aria-valuemax="10" aria-valuenow="2"
          tabindex="0" style="width: 200px; border: solid">2</div><script>
          $('knob').onkeydown = ({ key }) => {
            const now = Number($('knob').ariaValueNow);
            const next = { ArrowRight: now + 1, ArrowUp: now + 1, ArrowLeft: now - 1, ArrowDown: now - 1, Home: 0, End: 10 }[key];
            $('knob').textContent = $('knob').ariaValueNow = Math.max(0, Math.min(10, next ?? now));
          };
        </script>
        """);
    fill(agent.ref("slider", "Volume"), "6");
    page.holds("knob", "6");
  }

  @Test
  void styledCheckbox() {
    open(
        """
        <style>input { position: absolute; width: 0; height: 0; margin: 0; opacity: 0 } label { cursor: pointer }
          i { display: inline-block; width: 14px; height: 14px; border: solid } :checked + i { background: green }</style>
          <p>Last step</p><label><input id="terms" type="checkbox" onchange="report('changed', this.checked)"><i></i>Accept terms</label>
        """);
    fill(agent.ref("checkbox", "Accept terms"), "true");
    page.holds("terms", true);
    page.sawOnly("changed", "true");
  }
}
