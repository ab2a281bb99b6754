package dev.bridle.toolset.live;

import static dev.bridle.toolset.live.Viewer.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestDriver;
import dev.bridle.toolset.admin.Person;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A person takes over from an agent that has no HTTP server, as over stdio. */
@Tag(Contract.ABOVE_THE_PORT)
class HandoffTest extends Contract {
  /** Each control is a band across the page, a fifth of its height. */
  private static final String BANDS =
      """
      <style>body { margin: 0 } .band { display: block; box-sizing: border-box; width: 100vw; height: 20vh; border: 0 }</style>
      """;

  private static final String REASON = "Please sign in " + Person.MARKUP;

  @Test
  void aPersonSignsInOnTheHandoffPageAndTheAgentGoesOn() {
    site.page(
        "check", "<body style='margin:0'><button id=human style='width:100%;height:100vh'>Human");
    site.handle(
        "session",
        request -> {
          boolean right =
              "ada-löv".equals(request.formParam("user"))
                  && "Pasted pässword!".equals(request.formParam("password"));
          request.cookie("in", String.valueOf(right)).redirect(site.url("account"));
        });
    site.handle("account", request -> request.html("<h1>Signed in: " + request.cookie("in")));
    open(
        BANDS
            + """
            <form method=post action=session><iframe class=band src="{OTHER}/check"></iframe>
            <input class=band id=user name=user><input class=band id=password name=password type=password>
            <button class=band>Sign in</button></form>
            """);
    String link = agent.fields("handoff", "reason", REASON).path("url").asString();
    assertThat(link).startsWith("http://127.0.0.1:");
    var waited =
        CompletableFuture.supplyAsync(
            () -> agent.call("handoff", "reason", REASON, "wait", true, "timeout_ms", 120_000),
            Thread::startVirtualThread);

    try (var ada = new Person(TestDriver.HEADLESS_SHELL)) {
      Agent person = ada.agent();
      ada.opens(link)
          .does("expect text: %s\nexpect target: css=canvas, state: visible".formatted(REASON));
      ada.audit("handoff");
      clickBand(person, 0);
      page.clicked("human");
      clickBand(person, 1);
      press(person, "a", "d", "a", "x", "Backspace", "-", "l", "ö", "v", "Tab");
      person.call(
          "evaluate",
          "script",
          """
          const clipboardData = new DataTransfer();
          clipboardData.setData('text/plain', 'Pasted pässword!');
          document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
          """);
      page.holds("password", "Pasted pässword!");

      assertThat(agent.refused(ErrorCode.BLOCKED, "snapshot")).contains("A person", "wait");
      agent.refused(ErrorCode.BLOCKED, "click", "target", "css=button");
      assertThat(waited).isNotDone();

      ada.does(
              """
              press key: Enter
              expect text: /account
              click target: button "Hand back"
              expect text: Handed back\
              """)
          .audit("handed-back");
    }

    assertThat(waited.join()).contains("handed the browser back", "Signed in: true");
    assertThat(agent.call("evaluate", "script", "document.cookie")).contains("in=true");
    assertThat(Json.text(agent.fields("journal")) + agent.whole("journal"))
        .contains("handoff")
        .doesNotContain("ada-l", "Pasted", "sig=");
    assertThat(new Viewer(link).frameStatus()).isEqualTo(410);
  }

  @Test
  void fingersTapSwipeAndDragAndAPhonesKeyboardCorrectsItself() {
    open(
        BANDS
            + """
            <input class=band id=code><input class=band id=slider type=range value=0>
            <div style="height: 4000px"></div>
            <script>onscroll = () => report('scrolled', scrollY > 0)</script>
            """);
    String link = agent.fields("handoff", "reason", "Enter the code").path("url").asString();
    try (var ada = new Person(TestDriver.HEADLESS_SHELL)) {
      Agent person = ada.agent();
      person.call("session", "action", "open", "options", Map.of("device", "phone"));
      person.call("navigate", "url", link);
      person.call("expect", "target", "css=canvas", "state", "visible");
      touch(person, "touch('down', .5, .1); touch('up', .5, .1)");
      person.call("click", "target", "button \"Keyboard\"");
      touch(person, "compose('teh'); compose('the 4')");
      page.holds("code", "the 4");

      touch(
          person,
          "touch('down', .005, .3); await rest(); touch('move', .5, .3); touch('move', 1, .3); touch('up', 1, .3)");
      page.holds("slider", 100);
      touch(person, "touch('down', .5, .9); touch('move', .5, .5); touch('up', .5, .5)");
      page.saw("scrolled", true);
      ada.audit("handoff-phone");
    }
  }

  @Test
  void thePersonAnswersDialogsAndIsTakenToAPopupAndBack() {
    site.page("popup", "<body style='background:#00f;height:100vh' onclick='window.close()'>");
    open(
        BANDS
            + """
            <body style="background:#f00"><button class=band onclick="report('answer', prompt('Code?'))"></button>
            <button class=band onclick="window.open('popup')"></button>
            """);
    var person = new Viewer(agent.fields("handoff", "reason", "Approve").path("url").asString());
    person.sees("red");
    person.clicks(0.5, 0.1);
    assertThat(person.until(scene -> scene.has("dialog")).at("/dialog/message").asString())
        .isEqualTo("Code?");
    person.does(Map.of("type", "answer", "accept", true, "text", "4711"));
    page.saw("answer", "4711");

    person.clicks(0.5, 0.3);
    person.sees("blue");
    person.does(Map.of("type", "switch", "tab", "t1"));
    person.sees("red");
    person.does(Map.of("type", "switch", "tab", "t2"));
    person.sees("blue");
    person.clicks(0.5, 0.5);
    person.sees("red");

    assertThat(person.handsBack()).isEqualTo(204);
    assertThat(person.tries(at("down", 0.5, 0.1)).statusCode()).isEqualTo(410);
    assertThat(agent.call("snapshot")).contains("handed the browser back");
    assertThat(agent.call("snapshot")).doesNotContain("handed");
  }

  @Test
  void whatAPageLogsAndRequestsMeanwhileIsNeitherLoggedNorCaptured() {
    site.page("done", "<body style='background:#00f'>");
    site.page("next", "<script>location.replace('done')</script>");
    agent.call("capture", "action", "start");
    open(
        BANDS
            + """
            <form action=next><input class=band name=code
              oninput="console.log(value); fetch('check/' + value, {headers: {'X-Code': value}})"></form>
            """);
    var person = new Viewer(agent.fields("handoff", "reason", "Code").path("url").asString());
    person.clicks(0.5, 0.1);
    person.does(Map.of("type", "text", "text", "zebra"), Map.of("type", "key", "key", "Enter"));
    person.sees("blue");
    person.handsBack();

    agent.call("evaluate", "script", "console.log('again'); await fetch('done?again'); return 1");
    for (String kept :
        List.of(
            agent.whole("logs"),
            agent.whole("logs", "kind", "network"),
            agent.whole("capture", "action", "console", "pages", 5),
            agent.whole("capture", "action", "network", "pages", 5))) {
      assertThat(kept).contains("again").doesNotContain("zebra");
    }
    agent.call("capture", "action", "stop");
  }

  @Test
  @Tag("full")
  void aPointOfThePictureIsFoundInAPageThatAPhoneShrinks() {
    agent.call(
        "session",
        "action",
        "open",
        "options",
        Map.of("device", "phone", "mobile", !driver.isFirefox()),
        "timeout_ms",
        60_000);
    open(
        "<button id=corner style='position:fixed;right:0;bottom:0;width:20%;height:20%'></button>");
    new Viewer(agent.fields("handoff", "reason", "Tap").path("url").asString()).clicks(0.9, 0.9);
    page.clicked("corner");
  }

  @Test
  void aLinkIsForOneHandoffWhichEndsWhenItIsCancelledOrItsBrowserCloses() {
    open("<p>Waiting");
    String link = agent.fields("handoff", "reason", "One").path("url").asString();
    assertThat(agent.fields("handoff", "reason", "Two").path("url").asString()).isEqualTo(link);
    assertThat(agent.call("handoff", "reason", "Two", "wait", true, "timeout_ms", 2000))
        .contains("not handed back yet", link);
    assertThat(agent.call("session")).contains("1 tab");
    assertThat(new Viewer(link).tries(Map.of("type", "key", "key", "hunter2")).body())
        .contains("one character")
        .doesNotContain("hunter2");
    for (String forged :
        List.of(
            link + "0", link.replace("exp=", "exp=9"), link.replace("/handoff/", "/handoff/a"))) {
      assertThat(Served.request("GET", forged, "").statusCode()).isEqualTo(403);
      assertThat(new Viewer(forged).frameStatus()).isEqualTo(403);
      assertThat(new Viewer(forged).tries(at("down", 0, 0)).statusCode()).isEqualTo(403);
      assertThat(new Viewer(forged).handsBack()).isEqualTo(403);
    }
    for (String other : List.of("/", "/v1/snapshot", "/mcp", "/admin/workspaces")) {
      assertThat(
              Served.request("POST", URI.create(link).resolve(other).toString(), "").statusCode())
          .isEqualTo(404);
    }

    assertThat(agent.call("handoff", "reason", "Two", "cancel", true)).contains("Waiting");
    var second = new Viewer(agent.fields("handoff", "reason", "Three").path("url").asString());
    assertThat(new Viewer(link).handsBack()).isEqualTo(410);
    assertThat(second.frameStatus()).isEqualTo(200);

    agent.call("session", "action", "close");
    assertThat(second.frameStatus()).isEqualTo(410);
    assertThat(agent.fields("handoff", "reason", "Three", "wait", true).path("state").asString())
        .isEqualTo("none");
  }

  private static void clickBand(Agent person, int band) {
    JsonNode box =
        Json.parse(
            person
                .call(
                    "evaluate",
                    "script",
                    "document.querySelector('canvas').getBoundingClientRect().toJSON()")
                .lines()
                .findFirst()
                .orElseThrow());
    person.call(
        "click",
        "x",
        (int) (box.path("x").asDouble() + box.path("width").asDouble() / 2),
        "y",
        (int) (box.path("y").asDouble() + box.path("height").asDouble() * (band + 0.5) / 5));
  }

  private static void press(Agent person, String... keys) {
    for (String key : keys) {
      person.call("press", "key", key);
    }
  }

  /** No protocol that Bridle speaks has fingers or a phone's keyboard, so a script plays them. */
  private static void touch(Agent person, String script) {
    person.call(
        "evaluate",
        "script",
        """
        const canvas = document.querySelector('canvas'), box = canvas.getBoundingClientRect();
        const touch = (type, x, y) => canvas.dispatchEvent(new PointerEvent('pointer' + type, {
          pointerType: 'touch', isPrimary: true, clientX: box.x + x * box.width, clientY: box.y + y * box.height}));
        const rest = () => new Promise(done => setTimeout(done, 600));
        const sink = document.activeElement, start = sink.value;
        const compose = text => { sink.value = start + text; sink.dispatchEvent(new InputEvent('input', {isComposing: true})); };
        %s;
        return true;
        """
            .formatted(script));
  }
}
