package dev.bridle.browser.grid;

import static dev.bridle.base.ErrorCode.LIMIT_EXCEEDED;
import static dev.bridle.base.ErrorCode.TIMEOUT;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestGrid.Node;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A hub with two nodes, each with one slot for Chrome. Only the first keeps downloads. */
class HubTest {
  private static final int START_MS = 60_000;

  /** Long enough for a hub that has just started to give its status, and be sent the request. */
  private static final int SENDING_MS = 4000;

  private static TestGrid hub;

  private final Site site =
      new Site()
          .page("index", "<a href=sheet>Sheet</a>")
          .download("sheet", "a.csv", "a,b".getBytes(UTF_8));

  @BeforeAll
  static void startHub() {
    hub = TestGrid.hub(new Node(1, 0, 300, true), new Node(1, 0, 300, false));
  }

  @AfterAll
  static void endHub() {
    hub.close();
  }

  @AfterEach
  void everySlotComesBack() {
    site.close();
    Eventually.passes(() -> assertThat(hub.sessions()).isEmpty());
  }

  @Test
  void fillsBothNodesAndThenRefusesOrQueues() {
    try (Agent first = agent(hub, all -> all);
        Agent second = agent(hub, all -> all);
        Agent third = agent(hub, all -> all);
        Agent patient = agent(hub, all -> all.with(GridKeys.WAIT, Duration.ofMinutes(1)))) {
      visit(first);
      visit(second);
      first.call("click", "target", "css=a");
      second.call("click", "target", "css=a");
      Eventually.passes(() -> assertThat(told(first)).contains("Downloaded"));
      Eventually.passes(() -> assertThat(told(second)).contains("--enable-managed-downloads"));

      assertThat(third.refused(LIMIT_EXCEEDED, "snapshot", "timeout_ms", START_MS))
          .contains("is full", "2 slots for chrome");

      var queued = CompletableFuture.supplyAsync(() -> visit(patient));
      Eventually.passes(() -> assertThat(hub.queued()).isOne());
      first.call("session", "action", "close");
      assertThat(queued.join()).contains("Sheet");
    }
  }

  @Test
  void aRequestThatWasGivenUpLeavesNoSession() {
    int before = hub.sessionsEnded();
    try (Agent hasty = agent(hub, all -> all)) {
      hub.whileNodesAreStopped(() ->
          assertThat(hasty.refused(TIMEOUT, "snapshot", "timeout_ms", SENDING_MS))
              .contains("start chrome"));

      Eventually.passes(() -> assertThat(hub.sessionsEnded()).isGreaterThan(before));
    }
  }

  @Test
  void aRetryTakesOverTheBrowserThatIsStillStarting() {
    int before = hub.sessionsEnded();
    var retry = new CompletableFuture<String>();
    try (Agent agent = agent(hub, all -> all)) {
      hub.whileNodesAreStopped(() -> {
        assertThat(agent.refused(TIMEOUT, "snapshot", "timeout_ms", SENDING_MS))
            .contains("start chrome");
        var sent = retry.completeAsync(() -> visit(agent));
        assertThat(Deadline.in(Duration.ofMillis(SENDING_MS)).finishes(sent)).isFalse();
      });

      assertThat(retry.join()).contains("Sheet");
      assertThat(hub.sessions()).hasSize(1);
      assertThat(hub.sessionsEnded()).isEqualTo(before);
    }
  }

  @Test
  void replacesABrowserThatHasCrashed() {
    comesBackFrom("KILL");
  }

  @Test
  @Tag("full")
  void replacesABrowserThatHangs() {
    comesBackFrom("STOP");
  }

  @Test
  void namesTheBrowsersThatItHas() {
    try (Agent agent = agent(hub, all -> all.with(Keys.BROWSER, "firefox"))) {
      assertThat(agent.refused(UNSUPPORTED, "snapshot", "timeout_ms", START_MS))
          .contains("has no firefox, only chrome");
    }
  }

  @Test
  @Tag("full")
  void anIdleBrowserIsLeftToBeReapedAndThenReopened() {
    try (TestGrid strict = TestGrid.standalone(new Node(1, 0, 10, true));
        Agent agent = agent(strict, all -> all)) {
      visit(agent);
      List<String> sessions = strict.sessions();
      for (int i = 0; i < 9 && strict.sessions().equals(sessions); i++) {
        Eventually.holds(() -> strict.sessions().isEmpty());
      }
      assertThat(strict.sessions()).isEmpty();

      assertThat(agent.call("snapshot", "timeout_ms", START_MS)).contains("Reopened", "Sheet");
    }
  }

  private void comesBackFrom(String signal) {
    try (Agent agent = agent(hub, all -> all)) {
      visit(agent);

      hub.signalBrowsers(signal);

      assertThat(agent.call("snapshot", "timeout_ms", START_MS)).contains("Reopened", "Sheet");
    } finally {
      hub.signalBrowsers("CONT");
    }
  }

  private String visit(Agent agent) {
    return agent.call("navigate", "url", site.url("index"), "timeout_ms", START_MS);
  }

  private static String told(Agent agent) {
    agent.call("files");
    return String.join("\n", agent.replies());
  }

  private static Agent agent(TestGrid grid, UnaryOperator<Settings> change) {
    return TestDriver.HEADLESS_SHELL.agent(all -> change.apply(grid.in(all, "chrome")));
  }
}
