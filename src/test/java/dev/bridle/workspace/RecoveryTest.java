package dev.bridle.workspace;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.BROWSER_LOST;
import static dev.bridle.base.ErrorCode.LIMIT_EXCEEDED;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static dev.bridle.base.ErrorCode.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Failure;
import dev.bridle.config.Keys;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Each test harms a browser of its own. A Grid's are harmed in {@code GridTest} and {@code
 * HubTest}.
 */
@Tag(Contract.LOCAL)
@EnabledOnOs(OS.LINUX)
@Tag(Contract.ABOVE_THE_PORT)
class RecoveryTest extends Contract {
  private List<ProcessHandle> others;

  @BeforeEach
  void useABrowserOfItsOwn() {
    others = ProcessHandle.current().children().toList();
    site.page("index", "<button>Alive</button>");
    useSettings(Duration.ofHours(1));
  }

  @Test
  void noBrowserStartsBeforeACallNeedsOne() {
    for (String tool : List.of("session", "tabs", "logs", "files")) {
      agent.call(tool);
    }
    agent.call("session", "action", "set", "width", 500);
    agent.refused(NOT_FOUND, "dialog", "action", "accept");
    agent.refused(NOT_FOUND, "tabs", "action", "switch", "tab", "t1");
    agent.refused(BLOCKED, "navigate", "url", "chrome://version");
    agent.refused(BLOCKED, "screenshot", "path", "../a.png");

    assertThat(browsers()).isEmpty();
  }

  @Test
  void anIdleBrowserEndsAndTheNextCallGoesOnWhereItWas() {
    useSettings(Duration.ofMillis(500));
    site.page(
        "index",
        "<p id=p></p><script>p.textContent = 'Has ' + document.cookie; document.cookie = 'user=ada'</script>");
    agent.call("navigate", "url", site.url("index"));

    Eventually.passes(() -> assertThat(browsers()).isEmpty());

    assertThat(agent.call("snapshot")).contains("lying idle", "Reopened", "Has user=ada");
  }

  @Test
  void keepsToTheLimitOfOpenBrowsers() {
    agent.call("session", "action", "open");

    assertThat(agent.refused(LIMIT_EXCEEDED, "snapshot", "workspace", "second"))
        .contains("limits.workspaces");
    agent.call("session", "action", "close");
    assertThat(agent.call("navigate", "url", site.url("index"), "workspace", "second"))
        .contains("Alive");
  }

  @Test
  void aTabThatCrashesDuringACallIsReplaced() throws InterruptedException {
    Failure failure =
        failureOfACallDuring(() ->
            Processes.below(browser(), Processes.RENDERER).forEach(ProcessHandle::destroyForcibly));

    assertThat(failure.text()).startsWith("BROWSER_LOST").contains("crashed");
    assertThat(agent.call("snapshot")).contains("t1 had crashed", "Reopened", "Alive");
  }

  @Test
  void aBrowserThatIsKilledComesBackWithItsSizePageAndLogins() throws InterruptedException {
    site.page(
        "index",
        "<script>found = [document.cookie, localStorage.a, sessionStorage.b, innerWidth].join()</script>");
    agent.call("session", "action", "open", "width", 500, "timeout_ms", 60_000);
    agent.call("navigate", "url", site.url("index"));
    agent.call(
        "evaluate",
        "script",
        "document.cookie = 'user=ada'; localStorage.a = 'L'; sessionStorage.b = 'S'");
    Eventually.passes(() -> assertThat(agent.call("logins")).contains("1 cookie, 2 storage items"));

    assertThat(failureOfACallDuring(() -> browser().destroyForcibly()).code())
        .isEqualTo(BROWSER_LOST);

    assertThat(agent.call("evaluate", "script", "found", "timeout_ms", 60_000))
        .contains("\"user=ada,L,S,500\"", "browser had crashed", "Reopened " + site.url("index"));
  }

  @Test
  void aBrowserThatHasStoppedIsEndedAndReplaced() throws Exception {
    agent.call("navigate", "url", site.url("index"));
    ProcessHandle stopped = browser();
    Processes.suspend(stopped);

    agent.refused(TIMEOUT, "snapshot");

    assertThat(agent.call("snapshot", "timeout_ms", 60_000)).contains("hung", "Alive");
    Eventually.passes(() -> assertThat(Processes.isRunning(stopped)).isFalse());
  }

  @Test
  void aFrozenPageIsReadableOnceItsScriptIsStopped() {
    open("<button onclick='while (true);'>Freeze</button>");

    assertThat(agent.refused(TIMEOUT, "click", "target", "css=button", "timeout_ms", 3000))
        .contains("input was sent");
    assertThat(agent.call("snapshot")).contains("frozen", "Freeze");
  }

  @Test
  void navigationGetsOutOfAPageThatFreezesAgainAndAgain() {
    site.page("next", "<p>Arrived");
    open(
        "<script>channel = new MessageChannel(); freeze = () => { channel.port2.postMessage(0); while (true); }; channel.port1.onmessage = freeze</script>");
    agent.refused(TIMEOUT, "evaluate", "script", "freeze()");

    assertThat(agent.call("navigate", "url", site.url("next"))).contains("Arrived");
  }

  private Failure failureOfACallDuring(Runnable harm) throws InterruptedException {
    var reached = new CountDownLatch(1);
    site.handle("reached", _ -> reached.countDown());
    agent.call("navigate", "url", site.url("index"));
    var call =
        CompletableFuture.supplyAsync(() ->
            agent.failure(
                "evaluate",
                "script",
                "fetch('reached'); await new Promise(() => {})",
                "timeout_ms",
                60_000));
    assertThat(reached.await(1, TimeUnit.MINUTES)).isTrue();
    harm.run();
    return call.join();
  }

  private void useSettings(Duration idle) {
    agent.close();
    agent = driver.agent(settings -> settings.with(Keys.IDLE, idle).with(Keys.MAX_WORKSPACES, 1));
  }

  private ProcessHandle browser() {
    assertThat(browsers()).hasSize(1);
    return Processes.unwrapped(browsers().getFirst());
  }

  private List<ProcessHandle> browsers() {
    List<ProcessHandle> all = Processes.below(ProcessHandle.current(), Processes.BROWSER);
    return ProcessHandle.current()
        .children()
        .filter(child -> all.contains(child) && !others.contains(child))
        .toList();
  }
}
