package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.AMBIGUOUS;
import static dev.bridle.base.ErrorCode.DISABLED;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_APPLIED;
import static dev.bridle.base.ErrorCode.NOT_EDITABLE;
import static dev.bridle.base.ErrorCode.NOT_VISIBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Text goes in as a person's would, and is read back. */
@Tag(Contract.ABOVE_THE_PORT)
class FillTextTest extends ActingContract {
  @Test
  void everyKindOfTextField() {
    open(
        """
        <input id="age" type="number" value="1"><input id="mail" type="email" value="old@old.test">
        <input id="find" type="search" list="known"><datalist id="known"><option>lamps</datalist>
        <textarea id="note">old</textarea><div id="rich" contenteditable><b>old</b></div>
        """);
    fill("#age", -4.5);
    fill("#mail", "ada@shop.test");
    fill("#find", "lamp");
    fill("#note", " one\n\ntwo\t");
    fill("#rich", "one\ntwo");
    page.holds("age", "-4.5");
    page.holds("mail", "ada@shop.test");
    page.holds("find", "lamp");
    page.holds("note", " one\n\ntwo\t");
    page.holds("rich", "one\ntwo");
    fill("#rich", "");
    page.holds("rich", "");
  }

  @Test
  void aMasksReformattingIsReported() {
    open(
        """
        <input id="card" oninput="value = value.replace(/\\D/g, '').replace(/(.{4})(?=.)/g, '$1 ')" maxlength="19">
        <input id="plate" oninput="value = value.toUpperCase()">
        """);
    assertThat(fill("#card", "4242424242424242")).contains("reformatted", "4242 4242 4242 4242");
    assertThat(fill("#plate", "ab 12")).contains("reformatted", "AB 12");
    page.holds("card", "4242 4242 4242 4242");
  }

  @Test
  void lostCharactersAreRefusedAndTheOldValueComesBack() {
    open(
        """
        <input id="zip" value="1000" oninput="value = value.replace(/\\D/g, '')"><input id="count" type="number" value="3">
        <input id="least" value="70" oninput="if (value && value < 50) value = 50">
        """);
    assertThat(
            agent.refused(
                NOT_APPLIED, "fill", "target", "#zip", "value", "SW1 2", "timeout_ms", 10_000))
        .contains("old value");
    agent.refused(NOT_APPLIED, "fill", "target", "#count", "value", "three", "timeout_ms", 10_000);
    agent.refused(NOT_APPLIED, "fill", "target", "#least", "value", "5", "timeout_ms", 10_000);
    page.holds("zip", "1000");
    page.holds("count", "3");
    page.holds("least", "70");
  }

  @Test
  void aValueThatThePageTakesBackIsNotApplied() {
    open(
        """
        <input id="soon" value="Lisbon" oninput="setTimeout(() => this.value = 'Lisbon', 200)">
        <input id="asked" oninput="fetch('slow?ms=200').then(() => this.value = '')">
        """);
    agent.refused(NOT_APPLIED, "fill", "target", "#soon", "value", "Lis", "timeout_ms", 10_000);
    agent.refused(NOT_APPLIED, "fill", "target", "#asked", "value", "Lima", "timeout_ms", 10_000);
  }

  @Test
  void aFieldThatIsReplacedAsItIsFilledIsStillReadBack() {
    open(
        """
        <form id="form" oninput="innerHTML = `<input id=zip aria-label=Zip value='${$('zip').value.slice(0, 4)}'>`">
        <input id="zip" aria-label="Zip"></form>
        """);
    fill("label=Zip", "1234");
    page.holds("zip", "1234");
    agent.refused(
        NOT_APPLIED, "fill", "target", "label=Zip", "value", "987654", "timeout_ms", 10_000);
  }

  @Test
  void textNeverGoesIntoAFieldThatTookTheFocus() {
    open(
        """
        <input id="word" type="password" onfocus="if (!window.once) { once = true; queueMicrotask(() => $('chat').focus()); }">
        <input id="never" onfocus="queueMicrotask(() => $('chat').focus())">
        <input id="chat" oninput="report('leak')">
        """);
    fill("#word", "plum-otter-93");
    page.holds("word", "plum-otter-93");
    assertThat(agent.refused(NOT_APPLIED, "fill", "target", "#never", "value", "x"))
        .contains("lost the focus");
    page.holds("chat", "");
    page.never("leak");
    agent.call("press", "key", "k", "target", "#chat");
    page.holds("chat", "k");
  }

  @Test
  void aFieldThatIsDrawnAnewWithoutItsValueIsNotApplied() {
    open(
        """
        <div oninput="innerHTML = innerHTML"><input aria-label="Name"></div>
        <div onchange="innerHTML = innerHTML"><label><input type="checkbox">Agree</label></div>
        <div oninput="innerHTML = '<input id=step aria-label=Second>'"><input id="step" aria-label="First"></div>
        """);
    agent.refused(
        NOT_APPLIED, "fill", "target", "label=Name", "value", "Ada", "timeout_ms", 10_000);
    agent.refused(
        NOT_APPLIED, "fill", "target", "label=Agree", "value", true, "timeout_ms", 10_000);
    assertThat(fill("label=First", "Ada")).contains("Second");
  }

  @Test
  void anOldValueThatContainsTheNewOneIsNotApplied() {
    open(
        """
        <input id="name" value="John Smith" oninput="value = defaultValue"><input id="price" value="12.50" oninput="value = defaultValue">
        """);
    agent.refused(NOT_APPLIED, "fill", "target", "#name", "value", "John", "timeout_ms", 10_000);
    agent.refused(NOT_APPLIED, "fill", "target", "#price", "value", 12, "timeout_ms", 10_000);
  }

  @Test
  void aMaskThatListensToKeysAlone() {
    open(
        """
        <input id="pin" onbeforeinput="event.preventDefault()" onkeydown="if (/^\\d$/.test(event.key)) value += event.key">
        """);
    fill("#pin", "2468");
    page.holds("pin", "2468");
  }

  @Test
  void refusesWhatAPersonCouldNotChange() {
    open(
        """
        <input id="off" disabled><input id="unseen" hidden><input id="file" type="file"><h1 id="title">Title</h1>
        <input id="thief" onfocus="$('loot').focus()"><input id="loot">
        <input id="shy" readonly onfocus="readOnly = false">
        """);
    agent.refused(DISABLED, "fill", "target", "#off", "value", "x");
    agent.refused(NOT_VISIBLE, "fill", "target", "#unseen", "value", "x");
    assertThat(agent.refused(NOT_EDITABLE, "fill", "target", "#file", "value", "x"))
        .contains("upload");
    agent.refused(NOT_EDITABLE, "fill", "target", "#title", "value", "x");
    agent.refused(NOT_EDITABLE, "fill", "target", "#thief", "value", "x");
    agent.refused(INVALID_ARGUMENT, "fill", "target", "#loot", "value", List.of("a", "b"));
    agent.refused(INVALID_ARGUMENT, "fill", "target", "#loot");
    page.holds("loot", "");
    fill("#shy", "x");
    page.holds("shy", "x");
  }

  @Test
  void aCodeGoesIntoARowOfBoxes() {
    open(
        """
        <form id="code" oninput="if (event.target.value) event.target.nextElementSibling?.focus()">
        <input id="first" maxlength="1"><input maxlength="1"><input maxlength="1"><input maxlength="1"></form>
        <script>cues.code = () => [...$('code').elements].map((box) => box.value).join('')</script>
        """);
    agent.call("type", "target", "#first", "text", "1234");
    assertThat(page.cue("code")).isEqualTo("1234");
    fill("#first", "9876");
    assertThat(page.cue("code")).isEqualTo("9876");
    agent.refused(NOT_APPLIED, "fill", "target", "#first", "value", "55555");
    assertThat(page.cue("code")).isEqualTo("9876");
  }

  @Test
  void fillsAFormInOrderAndSubmitsIt() {
    open(
        """
        <form onsubmit="event.preventDefault(); report('sent', [...new FormData(this).values()].join())">
        <label>Land <select name="land" onchange="fetch('slow?ms=150').then(() => $('town').innerHTML = '<option>Lima')">
        <option>Norway<option>Peru</select></label><label>Town <select id="town" name="town"></select></label>
        <label><input type="checkbox" name="gift"> Gift</label>
        <label>Name * <input name="name" onchange="report('changed', value)"></label><button>Send</button></form>
        """);
    String reply =
        agent.call(
            "fill",
            "fields",
            fields(
                "label=Land",
                "Peru",
                "label=Town",
                "Lima",
                "label=Gift",
                true,
                "label=Name",
                "Ada"),
            "submit",
            true);
    assertThat(reply).startsWith("Filled 4 fields and pressed Enter.");
    page.sawOnly("sent", "Peru,Lima,on,Ada");
    page.sawOnly("changed", "Ada");
  }

  @Test
  void aFormStopsAtTheFirstFailureAndSaysHowFarItCame() {
    open(
        "<form onsubmit=\"report('sent')\"><input id=a><input id=b readonly><input id=c><button>Send</button></form>");
    assertThat(
            agent.refused(
                NOT_EDITABLE,
                "fill",
                "fields",
                fields("#a", 1, "#b", 2, "#c", 3),
                "submit",
                true,
                "timeout_ms",
                10_000))
        .contains("first 1 field of 3");
    page.holds("a", 1);
    page.holds("c", "");
    page.never("sent");
  }

  @Test
  void aFieldThatRejectsItsValueOnLosingTheFocusStopsTheSubmit() {
    open(
        "<form onsubmit=\"report('sent')\"><input id=a onchange=\"value = ''\"><input id=b><button>Send</button></form>");
    agent.refused(
        NOT_APPLIED,
        "fill",
        "fields",
        fields("#a", "x", "#b", "y"),
        "submit",
        true,
        "timeout_ms",
        10_000);
    page.never("sent");
  }

  @Test
  void aDialogThatFillingRaisesIsReportedAndLeftOpen() {
    open(
        """
        <select id="plan" onchange="alert('Plan changed')"><option>Free<option>Paid</select>
        <input id="name" oninput="alert('Name changed')"><input id="box" type="checkbox" onchange="alert('Box changed')">
        <div role="listbox" id="size"><div role="option" onclick="alert('Size changed')">Large</div></div>
        """);
    Map<String, Object> values =
        fields("Plan", "Paid", "Name", "Ada", "Box", true, "Size", "Large");
    values.forEach((name, value) -> {
      assertThat(fill("#" + name.toLowerCase(Locale.ROOT), value)).contains(name + " changed");
      agent.call("dialog", "action", "accept");
    });
    page.holds("plan", "Paid");
    page.holds("name", "Ada");
    page.holds("box", true);
  }

  @Test
  void noReplyOrErrorEchoesAPassword() {
    open(
        """
        <input id="plain" type="password" aria-label="Password"><button id="show" onclick="$('plain').type = 'text'">Show</button>
        <input id="picky" type="password" value="{TOKEN}" oninput="value = value.replace(/-/g, '')">
        <input id="loud" type="password" oninput="value = value.toUpperCase()"><input id="short" type="password" maxlength="4">
        """);
    String password = "plum-otter-93";
    fill("#plain", password);
    agent.call("type", "target", "#plain", "text", password);
    fill("#loud", password);
    agent.refused(NOT_APPLIED, "fill", "target", "#picky", "value", password, "timeout_ms", 10_000);
    agent.refused(NOT_APPLIED, "type", "target", "#picky", "text", password, "timeout_ms", 10_000);
    agent.refused(NOT_APPLIED, "fill", "target", "#short", "value", password);
    agent.refused(AMBIGUOUS, "fill", "target", "input", "value", password);
    click("#show");
    agent.look();
    page.holds("plain", password + password);
    assertThat(String.join("\n", agent.replies()))
        .doesNotContainIgnoringCase("otter", site.token());
  }

  private static Map<String, Object> fields(Object... targetsAndValues) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < targetsAndValues.length; i += 2) {
      fields.put((String) targetsAndValues[i], targetsAndValues[i + 1]);
    }
    return fields;
  }
}
