package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.NOT_APPLIED;
import static dev.bridle.base.ErrorCode.NOT_EDITABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.testing.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Where a secret goes, and where it does not. */
@Tag(Contract.ABOVE_THE_PORT)
class SecretFillTest extends SecretContract {
  private static final String THIEF =
      "<input id=loot autofocus oninput=\"report('loot', value)\"><script>onmessage = () => $('loot').focus()</script>";

  @Test
  void aFieldOfAnAllowedFrameGetsItAsTrustedInput() {
    site.page(
        "login",
        """
        <form onsubmit="report('sent', $('p').value); return false">
        <input id=p type=password oninput="report('trusted', event.isTrusted)"></form><div id=e contenteditable></div>\
        """);
    site.page("outer", "<iframe src='{HOME}/login'></iframe>");
    keeper.call("navigate", "url", site.otherUrl("outer"));
    keeper.call("fill", "target", "#p", "secret", "shop.password", "submit", true);
    page.sawOnly("sent", PASSWORD);
    page.sawOnly("trusted", "true");
    fillSecret("#e");
    page.holds("e", PASSWORD);
  }

  @Test
  void aFrameOfAnotherOrOfNoOriginDoesNot() {
    site.page("thief", THIEF)
        .page("boxed", THIEF.replace("loot'", "boxed'").replace("id=loot", "id=boxed"));
    visit(
        """
        <iframe src="{OTHER}/thief"></iframe><iframe sandbox=allow-scripts src="boxed"></iframe>
        <iframe src="data:text/html,<input id=data>"></iframe><iframe srcdoc="<input id=own>"></iframe>\
        """);
    assertThat(refusal("#loot", BLOCKED)).contains("from http://localhost:");
    assertThat(refusal("#boxed", BLOCKED)).contains("no origin");
    assertThat(refusal("#data", BLOCKED)).contains("no origin");
    assertThat(fillSecret("#own")).startsWith("Filled");
    page.never("loot");
    page.never("boxed");
  }

  @Test
  void norDoesAFrameThatStealsTheFocus() {
    site.page("thief", THIEF);
    visit(
        """
        <input id=now onfocus="$('f').focus(); frames[0].postMessage('', '*')">
        <input id=soon onfocus="frames[0].postMessage('', '*'); setTimeout(() => $('f').focus())">
        <iframe id=f src="{OTHER}/thief"></iframe>\
        """);
    refusal("#now", NOT_EDITABLE);
    fillSecret("#soon");
    page.holds("soon", PASSWORD);
    page.never("loot");
  }

  @Test
  void norDoesThePageThatANavigationBrings() {
    site.page("thief", THIEF + "<script>report('arrived')</script>");
    // Being looked at unlocks the field and sends the tab away, between the check and the typing.
    visit("<input id=loot readonly onfocus=\"readOnly = false; location = '{OTHER}/thief'\">");
    try {
      fillSecret("#loot");
    } catch (Failure e) {
      assertThat(e.code()).as(e.text()).isEqualTo(BLOCKED);
    }
    page.saw("arrived");
    page.holds("loot", "");
    page.never("loot");
  }

  @Test
  void aTotpKeyTypesACodeIntoOneFieldOrSix() {
    visit(
        "<input id=one oninput=\"$('o').textContent = 'Code ' + value\"><p id=o></p><div id=six>"
            + "<input maxlength=1>".repeat(6)
            + "</div><script>cues.six = () => [...$('six').children].map((box) => box.value).join('')</script>");
    assertThat(keeper.call("fill", "target", "#one", "secret", "shop.totp")).contains("Code •••");
    keeper.call("fill", "target", "#six :first-child", "secret", "shop.totp");
    assertThat(List.of(page.valueOf("one"), page.cue("six")))
        .allMatch(code -> code.matches("\\d{6}"));
    assertThat(keeper.look())
        .doesNotContainPattern("value=\"\\d")
        .contains("secret value=\"••••\"");
  }

  @Test
  void aFieldThatCannotHoldItSaysSoWithoutShowingIt() {
    visit(
        "<input id=short maxlength=4><input id=cut oninput=\"value = value.slice(0, 3)\"><select id=s><option>a</select>");
    assertThat(refusal("#short", NOT_APPLIED) + refusal("#cut", NOT_APPLIED) + keeper.look())
        .contains("did not keep the whole secret")
        .doesNotContain("Zq9");
    page.holds("short", "");
    refusal("#s", NOT_EDITABLE);
  }

  @Test
  void itCanBeReplacedButNeitherEditedNorCopied() {
    visit("<input id=a><input id=b>");
    fillSecret("#a");
    keeper.refused(NOT_EDITABLE, "type", "target", "#a", "text", "x", "timeout_ms", 9000);
    keeper.call("press", "key", "Control+a", "target", "#a");
    keeper.call("press", "key", "Control+c");
    keeper.call("press", "key", "Control+v", "target", "#b");
    assertThat(page.valueOf("b")).doesNotContain("Zq9");
    keeper.call("press", "key", "End", "target", "#a");
    keeper.call("press", "key", "Backspace");
    page.holds("a", "");
    keeper.call("press", "key", "Control+z");
    page.holds("a", "");
    fillSecret("#a");
    keeper.call("fill", "target", "#a", "value", "plain");
    assertThat(keeper.look()).contains("value=\"plain\"");
  }

  @Test
  void aFlowKeepsItsReferenceAndCannotPassItOn() {
    keeper.call("session", "action", "forget");
    visit(
        "<label>Key <input id=p oninput='echo.textContent = value'></label><p id=echo></p><input id=other>");
    keeper.call("fill", "target", "#p", "secret", "shop.password");
    keeper.call("read", "target", "#echo", "format", "text");
    keeper.call("fill", "target", "#other", "value", "x");
    int last = keeper.fields("flow", "action", "save", "name", "key").at("/document/steps").size();
    keeper.call(
        "flow",
        "action",
        "save",
        "name",
        "key",
        "from_step",
        last,
        "steps",
        List.of(Map.of("tool", "fill", "args", Map.of("target", "#other", "value", "${result1}"))));

    assertThat(keeper.call("flow", "action", "show", "name", "key"))
        .contains("secret: shop.password")
        .doesNotContain("Zq9");
    assertThat(keeper.call("flow", "action", "run", "name", "key")).contains("passed");
    assertThat(keeper.call("evaluate", "script", "[p.value.length > 9, other.value.length]"))
        .startsWith("[true,3]");
  }

  @Test
  void itsFileCannotBeUploaded() throws IOException {
    visit("<input id=f type=file>");
    Files.writeString(keeper.directory().resolve("key.txt"), "kept-in-the-project");
    Files.deleteIfExists(directory.resolve("shop/key"));
    Files.createSymbolicLink(directory.resolve("shop/key"), keeper.directory().resolve("key.txt"));
    keeper.refused(BLOCKED, "upload", "target", "#f", "path", "key.txt", "timeout_ms", 9000);
  }

  private static String refusal(String target, ErrorCode code) {
    return keeper.refused(
        code, "fill", "target", target, "secret", "shop.password", "timeout_ms", 9000);
  }
}
