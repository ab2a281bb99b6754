package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Nothing is done twice unasked, and nothing that a caller would want to know goes unsaid. */
@Tag(Contract.ABOVE_THE_PORT)
class CandourTest extends Contract {
  @Test
  void aButtonThatActsOnThePressIsPressedOnce() {
    open(
        """
        <input id="note" aria-label="Note"><div id="l"></div>
        <button onpointerdown="report('vote'); $('l').innerHTML += '<p style=height:60px>Voted'">Vote</button>\
        """);
    agent.call("click", "target", "#note");
    assertThat(agent.call("click", "target", "button")).containsOnlyOnce("Voted");
    page.sawOnly("vote", "");
  }

  @Test
  void aClickThatWasStoppedIsNotClaimedHoweverBusyThePageIs() {
    open(
        """
        <button id="go" onmouseover="$('c').hidden = false">Go</button>
        <div id="c" hidden style="position: fixed; inset: 0"></div><script>
          new MutationObserver(() => setTimeout(() => { for (const end = Date.now() + 1500; Date.now() < end; ); }))
            .observe($('c'), { attributes: true });
        </script>\
        """);
    agent.refused(ErrorCode.COVERED, "click", "target", "#go", "timeout_ms", 4000);
    page.clicked();
  }

  @Test
  void aDialogInTheOpenerIsReportedFromItsPopup() {
    site.page("box", "<p>Box");
    String script = "window.open('box'); setTimeout(() => alert('Opened'), 1200)";
    open("<button onclick=\"" + script + "\">Open</button>");
    agent.call("click", "target", "button");
    Eventually.passes(() -> assertThat(agent.call("session")).contains("In tab t1", "Opened"));
    if (driver.isFirefox()) {
      // There a dialog blocks only its own tab.
      assertThat(agent.call("snapshot")).contains("Box", "In tab t1: An alert dialog is open");
    } else {
      assertThat(agent.failure("snapshot").text()).startsWith("DIALOG_OPEN: In tab t1");
    }
    assertThat(agent.call("dialog", "action", "accept")).contains("Accepted");
    assertThat(agent.call("tabs", "action", "switch", "tab", "t2")).contains("Box");
  }

  @Test
  void aReloadDoesNotSendAFormAgain() {
    var orders = new AtomicInteger();
    site.handle("order", request -> request.html("<p>Order " + orders.incrementAndGet()));
    open("<form method='post' action='order'><button>Buy</button></form>");
    agent.call("click", "target", "button");
    assertThat(agent.failure("navigate", "url", "reload").text()).contains("send the form again");
    assertThat(orders).hasValue(1);
  }

  @Test
  void theOnlyRowOfAListGoesStaleWhenItShowsAnotherNumber() {
    open(
        """
        <ul><li><span id="n">Invoice 1001</span> <button>Pay</button></ul>
        <script>cues.search = () => $('n').textContent = 'Invoice 2002'</script>\
        """);
    String pay = agent.ref("button", "Pay");
    page.cue("search");
    agent.refused(ErrorCode.STALE_REF, "click", "target", pay);
  }

  @Test
  void aMessageThatComesAndGoesIsReported() {
    open(
        "<button onclick=\"$('m').append('Card declined'); setTimeout(() => $('m').textContent = '', 800)\">Pay</button><p id='m'></p>");
    assertThat(agent.call("click", "target", "button"))
        .contains("Shown briefly: \"Card declined\"");
  }

  @Test
  void aLoopThatWaitsForItsMomentIsAwaited() {
    open(
        "<button onclick=\"let n = 0; (function w() { ++n < 8 ? setTimeout(w, 40) : $('o').append('Done') })()\">Go</button><p id='o'></p>");
    assertThat(agent.call("click", "target", "button")).contains("+ Done");
  }

  @Test
  void expectCountsNeitherTransparentTextNorWhatWasTyped() {
    open("<p id='toast' style='opacity: 0'>Saved</p><input id='q' value='Found'>");
    agent.refused(ErrorCode.EXPECTATION_FAILED, "expect", "text", "Saved");
    agent.refused(ErrorCode.EXPECTATION_FAILED, "expect", "text", "Found");
    assertThat(agent.call("expect", "gone", "css=#toast", "target", "#q", "text", "Found"))
        .startsWith("As expected");
  }

  @Test
  void aPageThatMovedOnBetweenCallsIsMentionedOnce() {
    site.page("next", "<button>OK</button><script>report('arrived')</script>");
    open(
        "<button>OK</button><script>cues.leave = () => void setTimeout(() => location = 'next', 50)</script>");
    page.cue("leave");
    page.saw("arrived");
    assertThat(agent.call("hover", "target", "button"))
        .contains("the tab had loaded " + site.url("next"));
    assertThat(agent.call("hover", "target", "button")).doesNotContain("had loaded");
  }

  @Test
  void aPartOfANameDoesNotStandInForAHiddenWholeOne() {
    open("<div hidden><button>Delete</button></div><button id='account'>Delete account</button>");
    agent.refused(ErrorCode.NOT_VISIBLE, "click", "target", "text=Delete");
    page.clicked();
  }
}
