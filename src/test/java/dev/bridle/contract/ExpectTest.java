package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.EXPECTATION_FAILED;
import static dev.bridle.base.ErrorCode.SCRIPT_ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Contract.ABOVE_THE_PORT)
class ExpectTest extends Contract {
  @Test
  void waitsForWhatComesLater() {
    var gate = new CountDownLatch(1);
    site.handle("gate", _ -> gate.await());
    site.page(
        "index",
        """
        <p id=p>Working</p>
        <script>fetch('gate').then(() => { p.textContent = 'All  DONE'; location.hash = 'done'; })</script>
        """);
    assertThat(agent.call("navigate", "url", site.url("index"))).contains("Working");

    var waiting =
        CompletableFuture.supplyAsync(
            () -> agent.call("expect", "text", "all done", "gone", "Working", "url", "#done"));
    gate.countDown();

    assertThat(waiting.join()).startsWith("As expected");
  }

  @Test
  void goesOnWaitingAcrossANavigation() {
    site.document("next", "<script>ready = true</script><p>Arrived");
    open("<p>Start<script>stays = true</script>");

    assertThat(
            agent.call(
                "expect",
                "script",
                "window.ready || void (window.stays &&= !(location.href = 'next'))"))
        .contains("Arrived");
  }

  @Test
  void knowsEveryState() {
    open(
        "<input id=a type=checkbox checked><input id=b type=checkbox disabled><input id=c><p id=d hidden>x</p><script>c.focus()</script>");

    Map.of(
            "checked",
            "#a",
            "enabled",
            "#a",
            "unchecked",
            "#b",
            "disabled",
            "#b",
            "focused",
            "#c",
            "editable",
            "#c",
            "visible",
            "#c",
            "hidden",
            "#d")
        .forEach((state, target) ->
            assertThat(agent.call("expect", "target", target, "state", state))
                .startsWith("As expected"));
    assertThat(
            agent.call(
                "expect",
                "target",
                "#none",
                "state",
                "hidden",
                "gone",
                "css=#d",
                "url",
                "http://*/index"))
        .startsWith("As expected");
  }

  @Test
  void aFailureSaysWhatIsSoInstead() {
    open("<p>Working</p><p hidden>Done</p><input id=a type=checkbox>");

    assertThat(unmet("text", "Done")).contains("does not show \"Done\"");
    assertThat(unmet("gone", "Working")).contains("still shows");
    assertThat(unmet("url", "/thanks")).contains(site.url("index"));
    assertThat(unmet("target", "#a", "state", "checked")).contains("is not checked");
    assertThat(unmet("script", "-0")).contains("gives");
    assertThat(unmet("script", "missing.field")).contains("ReferenceError");
    agent.refused(SCRIPT_ERROR, "expect", "script", "1 +");
  }

  private String unmet(Object... arguments) {
    return agent.refused(EXPECTATION_FAILED, "expect", arguments);
  }
}
