package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.AMBIGUOUS;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static dev.bridle.base.ErrorCode.STALE_REF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.testing.Control;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every way to name an element. */
@Tag(Contract.ABOVE_THE_PORT)
class TargetFormsTest extends ActingContract {
  @Test
  void everyFormFindsTheElement() {
    open(
        """
        <button id="save" data-testid="saver">Save \n  "all"</button>
        <label>E-mail: <input id="mail" placeholder="you@shop.test"></label>
        """);
    String ref = agent.ref("button", "Save \"all\"");
    String number = ref.substring(1);
    List<String> forms =
        List.of(
            ref,
            "@e" + number,
            "e" + number,
            "button \"Save \\\"all\\\"\"",
            "text=Save   \"all\"",
            "testid=saver",
            "css=#save",
            "button#save",
            "xpath=//button",
            "//button");
    forms.forEach(this::click);
    page.clicked(forms.stream().map(_ -> "save").toArray(String[]::new));
    for (String form :
        List.of("label=E-mail", "placeholder=you@shop", "textbox \"E-mail:\"", "text=E-mail")) {
      fill(form, form);
      page.holds("mail", form);
    }
  }

  @Test
  void exactBeatsSubstringAndVisibleBeatsHidden() {
    open(
        """
        <button id="all">Save all</button><button hidden>Save</button><button id="save"><b>Sa</b>ve</button>
        <input id="confirm" aria-label="Email again"><input id="mail" aria-label="Email"><button>Delete account</button>
        """);
    click("text=Save");
    click("text=ve al");
    fill("label=Email", "x");
    assertThat(agent.refused(NOT_FOUND, "click", "target", "button \"Delete\""))
        .contains("button \"Delete account\" @");
    page.clicked("save", "all");
    page.holds("mail", "x");
  }

  @Test
  void severalMatchesAreListedWithRefsThatWork() {
    site.page("frame", "<p>Pears <button id=pears>Remove</button></p>");
    open(
        "<p>Figs <button id=figs>Remove</button></p><p>Limes <button id=limes>Remove</button></p><iframe src='{OTHER}/frame'></iframe>");
    String refusal = agent.refused(AMBIGUOUS, "click", "target", "button \"Remove\"");
    List<Control> listed = Control.in(refusal);
    assertThat(listed).hasSize(3);
    assertThat(listed.get(1).state()).contains("Limes");
    click(listed.get(1).ref());
    click(listed.get(2).ref());
    page.clicked("limes", "pears");
  }

  @Test
  void whatIsInFrontOfAModalIsTheOnlyMatch() {
    open(
        "<button>OK</button><dialog id=box><button id=front>OK</button></dialog><script>$('box').showModal()</script>");
    click("text=OK");
    page.clicked("front");
  }

  @Test
  void locatorsCrossFramesAndClosedRoots() {
    site.page(
        "frame",
        """
        <div id="closed-host"><template shadowrootmode="closed"><input aria-label="Code" placeholder="Six digits">
        <button class="go" data-testid="go" onclick="report('went', previousElementSibling.value)">Verify</button></template></div>
        """);
    open("<iframe src='{OTHER}/frame'></iframe>");
    fill("label=Code", "1");
    click("text=Verify");
    fill("placeholder=Six digits", "2");
    click("testid=go");
    click("css=button.go");
    page.sawOnly("went", "1", "2", "2");
  }

  @Test
  void aLocatorWaitsForItsElementEvenInANewClosedRoot() {
    open(
        """
        <div id="closed-host"></div><script>cues.start = () => void setTimeout(() => $('closed-host').attachShadow({ mode: 'closed' }).innerHTML =
          `<button onclick="report('late')">Late</button>`, 200)</script>
        """);
    page.cue("start");
    click("text=Late");
    page.saw("late");
  }

  @Test
  void badTargetsAreRefusedAsSuch() {
    open("<button>Save</button>");
    for (String target :
        List.of("css=a[", "xpath=//a[", "xpath=count(//a)", "@save", "label=", "text=\"\"")) {
      agent.refused(INVALID_ARGUMENT, "click", "target", target);
    }
    agent.refused(NOT_FOUND, "click", "target", "@9999");
    page.clicked();
  }

  @Test
  void aRefLeadsToItsOwnTab() {
    site.page("second", "<button id=second>Go</button>");
    open("<button id=first>Go</button>");
    String first = agent.ref("button", "Go");
    agent.call("tabs", "action", "new", "url", site.url("second"));
    String second = agent.ref("button", "Go");
    assertThat(click(first)).contains("tab t1");
    click(second);
    agent.call("tabs", "action", "close", "tab", "t2");
    agent.refused(STALE_REF, "click", "target", second);
    page.clicked("first", "second");
  }

  @Test
  void aRefNeverPassesToALookalike() {
    open(
        "<p id=box><button id=go>Go</button></p><script>cues.render = () => { $('box').innerHTML += '' }</script>");
    String first = agent.ref("button", "Go");
    page.cue("render");
    agent.refused(STALE_REF, "click", "target", first);
    String second = agent.ref("button", "Go");
    agent.call("navigate", "url", "reload");
    agent.refused(STALE_REF, "click", "target", second);
    assertThat(List.of(first, second, agent.ref("button", "Go"))).doesNotHaveDuplicates();
    page.clicked();
  }
}
