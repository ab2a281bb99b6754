package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.NOT_APPLIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An action waits for what it started, for nothing else, and says when it stopped waiting. */
@Tag(Contract.ABOVE_THE_PORT)
class SettlingTest extends Contract {
  private static final String BUSY = "Still busy";

  private String click(String handler) {
    return click(handler, "");
  }

  private String click(String handler, String background) {
    open(
        """
        <button id="go">Go</button><p id="out"></p><script>
          const done = () => $('out').textContent = 'Result ' + '{TOKEN}';
          cues.start = () => { %s };
          $('go').onclick = async () => { %s };
        </script>\
        """
            .formatted(background, handler));
    page.cue("start");
    return agent.call("click", "target", "#go");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(done, 400)",
        "setTimeout(() => setTimeout(done, 150), 150)",
        "requestAnimationFrame(() => requestAnimationFrame(done))",
        "requestIdleCallback(done)",
        "await fetch('slow?ms=200'); await (await fetch('slow?ms=201')).text(); done()",
        "setTimeout(() => fetch('slow?ms=200').then(done), 200)",
        "const x = new XMLHttpRequest(); x.open('GET', 'slow?ms=200');"
            + " x.onload = () => setTimeout(done, 100); x.send()",
        "const r = (await fetch('slow?ms=100')).body.getReader(); while (!(await r.read()).done);"
            + " done()",
        "const s = document.createElement('script'); s.src = 'slow?ms=300'; s.onload = done;"
            + " document.head.append(s)",
        "$('go').animate({ translate: ['0', '50px'] }, 300).onfinish = done",
        "let n = 0; const t = setInterval(() => { $('go').style.width = 40 + ++n + 'px';"
            + " if (n == 8) { clearInterval(t); done() } }, 20)",
        "const c = new MessageChannel(); let n = 0; c.port1.onmessage = () => ++n < 50 ?"
            + " c.port2.postMessage(0) : fetch('slow?ms=100').then(done); c.port2.postMessage(0)",
      })
  void waitsForWhatTheClickStarted(String handler) {
    assertThat(click(handler)).contains("+ Result " + site.token()).doesNotContain(BUSY);
  }

  @Test
  void givesAWorkerTimeToAnswerBeforeSayingThatNothingChanged() {
    String worker =
        "window.w = new Worker(URL.createObjectURL(new Blob(['onmessage = () =>"
            + " setTimeout(postMessage, 50, 0)']))); w.onmessage = done";
    assertThat(click("w.postMessage(0)", worker)).contains(site.token());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fetch('never')",
        "(async () => { for (;;) await (await fetch('slow?ms=20')).text() })()",
        "setInterval(() => fetch('never'), 30)",
        "(function poll() { const x = new XMLHttpRequest(); x.open('GET', 'slow?ms=20');"
            + " x.onloadend = () => setTimeout(poll, 5); x.send() })()",
        "(function frame() { requestAnimationFrame(frame) })()",
        "new EventSource('never')",
        "$('out').animate({ translate: ['0', '9px'] }, { duration: 500, iterations: Infinity })",
      })
  void ignoresWhatWasGoingOnBefore(String background) {
    // The first click only ends the era of the page's loading, to which a cue would belong.
    open(
        """
        <button id="start">Start</button><button id="go">Go</button><p id="out"></p><script>
          $('start').onclick = () => setTimeout(() => { %s; report('started') }, 1000);
          $('go').onclick = () => setTimeout(() => $('out').textContent = '{TOKEN}', 200);
        </script>\
        """
            .formatted(background));
    agent.call("click", "target", "#start");
    page.saw("started");
    assertThat(agent.call("click", "target", "#go")).contains(site.token()).doesNotContain(BUSY);
  }

  @Test
  void saysWhatItIsStillWaitingForAtTheCap() {
    assertThat(click("done(); fetch('never?report')"))
        .contains(BUSY, "GET never?report", site.token());
  }

  @Test
  void saysThatThePageHasStartedToPoll() {
    assertThat(click("for (;;) await fetch('slow?ms=10&at=' + Date.now())"))
        .contains("the page is repeating GET slow?ms=10");
  }

  @Test
  void mentionsATimerThatIsTooLongToWaitFor() {
    assertThat(click("setTimeout(done, 9000)")).contains("Nothing changed", "timer for 9000 ms");
  }

  @Test
  void doesNotWaitForATimerThatWasCleared() {
    assertThat(click("clearTimeout(setTimeout(done, 900))")).endsWith("Nothing changed.");
  }

  @Test
  void waitsForTheDataOfANewPage() {
    site.page(
        "next",
        "<script>fetch('slow?ms=300').then(r => r.text()).then(t => document.body.append(t))</script><p>Hi");
    assertThat(click("setTimeout(() => location = 'next', 100)"))
        .contains("/next", site.token())
        .doesNotContain(BUSY);
  }

  @Test
  void waitsForAFrameThatTheClickBroughtIn() {
    site.page(
        "card",
        "<p>Card<script>fetch('slow?ms=300').then(r => r.text()).then(t => document.body.append(t))</script>");
    String add =
        "document.body.append(Object.assign(document.createElement('iframe'), { src: '{OTHER}/card' }))";
    assertThat(click(add)).contains(site.token());
  }

  @Test
  void waitsForTheDataOfANewPagesFrames() {
    site.page(
        "app",
        "<p>App<script>onload = () => fetch('slow?ms=300').then(r => r.text()).then(t => document.body.append(t))</script>");
    assertThat(open("<iframe src='{OTHER}/app'></iframe>")).contains(site.token());
  }

  @Test
  void waitsForAFrameThatTheClickSentAMessageTo() {
    site.page(
        "pay",
        "<p>Pay<script>onmessage = () => fetch('slow?ms=400').then(r => r.text()).then(t => document.body.append(t))</script>");
    open(
        "<button onclick=\"frames[0].postMessage(0, '*')\">Go</button><iframe src='pay'></iframe>");
    assertThat(agent.call("click", "target", "button")).contains(site.token());
  }

  @Test
  void saysThatANavigationIsUnderWayAndCanLeaveIt() {
    assertThat(click("location = 'never'")).contains(BUSY, "loading " + site.url("never"));
    assertThat(open("<p>Back again")).contains("Back again");
  }

  /** An animation counts as finished a moment before the frame that tells the page so. */
  @Test
  void waitsForWhatTheEndOfAnAnimationStarts() {
    String handler =
        "const a = $('go').animate({ translate: ['0', '50px'] }, 1900); a.onfinish = done;"
            + " setTimeout(() => requestAnimationFrame(() => a.finish()), 400)";
    assertThat(click(handler)).contains("+ Result " + site.token());
  }

  /** Repeated, since the request must end at one moment of the waiting to show the fault. */
  @Test
  void reportsARejectionThatIsTheLastOfTheWork() {
    assertThat(click("await fetch('slow?ms=1'); null.boom")).contains("Page error:");
    for (int i = 0; i < 30; i++) {
      assertThat(agent.call("click", "target", "#go")).contains("Page error:");
    }
  }

  @Test
  void anErrorThatAFailedCallDidNotTellComesWithTheNextAndOnlyOnce() {
    open("<input id=stuck oninput=\"value = ''; null.boom\">");
    agent.refused(NOT_APPLIED, "fill", "target", "#stuck", "value", "text");

    assertThat(agent.call("snapshot")).contains("Page error before this call:");
    assertThat(agent.call("snapshot")).doesNotContain("Page error");
  }

  @Test
  void reportsErrorsAndFailedRequests() {
    assertThat(click("await fetch('missing'); null.boom"))
        .contains("Page error:", "boom", "Request failed: GET " + site.url("missing") + " 404");
  }

  @Test
  void leavesTheBuiltInsThatItWatchesWorkingAsBefore() {
    open("<p>Plain");
    String script =
        """
        const args = await new Promise((resolve) => setTimeout((...all) => resolve(all), 0, 1, 2));
        const refused = await fetch('http://[').catch((error) => error.name);
        return [args, refused, setTimeout.name, fetch.length, /native code/.test(fetch), 'bridle' in window];\
        """;
    assertThat(agent.call("evaluate", "script", script))
        .startsWith("[[1,2],\"TypeError\",\"setTimeout\",1,true,false]");
  }
}
