package dev.bridle.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.base.Progress;
import dev.bridle.cli.Wiring;
import dev.bridle.config.PolicyKeys;
import dev.bridle.config.Settings;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.TestDriver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicySettingsTest {
  private static final Caller ADA = Caller.remote("ada", null);

  @TempDir private Path data;

  @Test
  void aDeniedToolIsNeitherListedNorRunAndAKeyCannotBringItBack() {
    Caller keyed =
        with(
            new Grant.Tools(
                List.of("evaluate", "expect", "batch", "tabs"), List.of(), false, false, true));
    try (Toolset tools =
        Wiring.toolset(settings().with(PolicyKeys.DENY_TOOLS, List.of("evaluate")))) {
      assertThat(listed(tools, ADA)).contains("click").doesNotContain("evaluate");
      assertThat(listed(tools, keyed)).containsExactly("expect", "tabs", "batch");
      assertThat(reply(tools, keyed, "evaluate", "script", "1"))
          .startsWith("BLOCKED: The server's policy denies");
      assertThat(reply(tools, keyed, "expect", "script", "1")).startsWith("BLOCKED");
      assertThat(reply(tools, keyed, "batch", "steps", List.of(Map.of("tool", "logs"))))
          .contains("BLOCKED", "This key's policy denies logs");
    }
  }

  @Test
  void aSlipInADeniedNameStopsTheStart() {
    assertThatThrownBy(
            () -> Wiring.toolset(settings().with(PolicyKeys.DENY_TOOLS, List.of("evalute"))))
        .hasMessageContainingAll("policy.deny_tools", "evalute", "evaluate");
  }

  @Test
  void readOnlyAndNoScriptsShortenTheList() {
    try (Toolset tools = Wiring.toolset(settings().with(PolicyKeys.READ_ONLY, true))) {
      assertThat(listed(tools, ADA))
          .contains("navigate", "snapshot", "read", "scroll", "expect", "tabs", "batch", "session")
          .doesNotContain("click", "fill", "type", "press", "drag", "upload", "evaluate");
    }
    try (Toolset tools = Wiring.toolset(settings().with(PolicyKeys.SCRIPTS, false))) {
      assertThat(listed(tools, ADA)).contains("click", "expect").doesNotContain("evaluate", "mock");
      assertThat(reply(tools, ADA, "mock", "url", "/login", "body", "<script>"))
          .startsWith("BLOCKED");
      for (var option :
          List.of(Map.of("Proxy", "http://127.0.0.1:1"), Map.of("ignoreHTTPSErrors", true))) {
        assertThat(reply(tools, ADA, "session", "action", "set", "options", option))
            .startsWith("BLOCKED");
      }
      assertThat(reply(tools, ADA, "session", "action", "set", "options", Map.of("locale", "pt")))
          .doesNotContain("BLOCKED");
      assertThat(reply(tools, ADA, "expect", "script", "1")).startsWith("BLOCKED");
    }
  }

  @Test
  void confirmedIsListedOnlyWherePolicyAsks() {
    try (Toolset tools = Wiring.toolset(settings())) {
      assertThat(tools.offer(tools.tools(), ADA).toString()).doesNotContain("\"confirmed\"");
      assertThat(
              tools.offer(tools.tools(), with(new Grant.Tools(null, List.of(), false, true, true))))
          .filteredOn(tool -> tool.brief().path("properties").has("confirmed"))
          .extracting(Tool::name)
          .contains("click", "fill", "press", "evaluate", "dialog", "batch")
          .doesNotContain("snapshot");
    }
  }

  @Test
  void silenceIsNoApproval() {
    var answer = new CompletableFuture<Boolean>();
    Settings settings =
        settings()
            .with(PolicyKeys.CONFIRM, true)
            .with(PolicyKeys.CONFIRM_TIME, Duration.ofMillis(50));
    try (Toolset tools = Wiring.toolset(settings)) {
      var call =
          new ToolCall(
              "evaluate",
              Agent.arguments("script", "1", "confirmed", true),
              ADA,
              new Cancellation(),
              Progress.IGNORED,
              _ -> Optional.of(answer));
      assertThatThrownBy(() -> tools.call(call)).hasMessageContaining("did not answer");
      assertThat(answer).isCompletedWithValue(false);
    }
  }

  @Test
  void furtherWordsCountInAnyScript() {
    List<String> further = List.of("löschen", "削除");
    assertThat(List.of("Konto LÖSCHEN", "アカウントを削除する", "De\u00adlete", "pay-now"))
        .allMatch(it -> WeightyWords.areIn(it, further));
    assertThat(List.of("Deleted items", "Facebook", "löschend"))
        .noneMatch(it -> WeightyWords.areIn(it, further));
  }

  @Test
  void stepsAreCountedAcrossWorkspacesAndInsideBatches() {
    Caller generous = ADA.with(Grant.ALL.with(new Grant.Budget(99, null)));
    Caller thrifty = Caller.remote("bob", null).with(Grant.ALL.with(new Grant.Budget(1, null)));
    try (Toolset tools = Wiring.toolset(settings().with(PolicyKeys.MAX_STEPS, 2))) {
      reply(tools, generous, "tabs", "workspace", "one");
      assertThat(
              reply(
                  tools,
                  generous,
                  "batch",
                  "steps",
                  List.of(Map.of("tool", "tabs"), Map.of("tool", "tabs"))))
          .startsWith("LIMIT_EXCEEDED: Step 2 of 2")
          .contains("budget of 2 steps");
      assertThat(reply(tools, generous, "session", "action", "close")).doesNotContain("LIMIT");
      assertThat(reply(tools, thrifty, "tabs")).startsWith("No tab");
      assertThat(reply(tools, thrifty, "tabs")).startsWith("LIMIT_EXCEEDED");
    }
  }

  @Test
  void aBudgetStartsAnewAfterItsPeriod() {
    Settings settings =
        settings()
            .with(PolicyKeys.MAX_STEPS, 1)
            .with(PolicyKeys.BUDGET_PERIOD, Duration.ofMillis(200));
    try (Toolset tools = Wiring.toolset(settings)) {
      reply(tools, ADA, "tabs");
      Eventually.passes(() -> assertThat(reply(tools, ADA, "tabs")).startsWith("No tab"));
    }
  }

  @Test
  void aTimeBudgetEndsAStepThatWouldOutlastIt() {
    try (Agent agent = TestDriver.HEADLESS_SHELL.agent()) {
      agent.call("navigate", "url", "about:blank");
      Caller hurried =
          agent.caller().with(Grant.ALL.with(new Grant.Budget(null, Duration.ofMillis(300))));
      assertThat(
              reply(
                  agent.toolset(),
                  hurried,
                  "evaluate",
                  "script",
                  "new Promise(() => {})",
                  "timeout_ms",
                  600_000))
          .startsWith("LIMIT_EXCEEDED")
          .contains("time ran out during evaluate");
      assertThat(reply(agent.toolset(), hurried, "tabs")).contains("budget of time is spent");
    }
  }

  @Test
  void theJournalIsBoundedOutlastsTheServerAndIsItsOwnersAlone() {
    Settings settings =
        settings().with(PolicyKeys.JOURNAL_ENTRIES, 3).with(PolicyKeys.READ_ONLY, true);
    try (Toolset tools = Wiring.toolset(settings)) {
      for (int i = 0; i < 3; i++) {
        reply(tools, ADA, "tabs");
      }
      reply(tools, ADA, "navigate", "url", "ftp://ada:hunter2@shop.test/");
      reply(tools, ADA, "click", "target", "#buy");
    }
    try (Toolset tools = Wiring.toolset(settings)) {
      assertThat(reply(tools, ADA, "journal"))
          .startsWith("3 steps")
          .containsSubsequence(
              "#5 ", "ada click {\"target\":\"#buy\"} BLOCKED", "ftp://•••@shop.test", "#3 ");
      assertThat(reply(tools, ADA, "journal", "before", 5, "limit", 1))
          .contains("#4 ")
          .doesNotContain("#5 ");
      assertThat(reply(tools, Caller.remote("eve", null), "journal")).isEqualTo("0 steps.");
    }
  }

  @Test
  void theJournalHoldsNoLoginThatAnArgumentCarried() {
    try (Toolset tools =
        Wiring.toolset(
            settings().with(PolicyKeys.DENY_TOOLS, List.of("logins", "session", "fill")))) {
      reply(
          tools,
          ADA,
          "logins",
          "action",
          "import",
          "text",
          "a.test\tFALSE\t/\tFALSE\t0\tid\thunter2");
      reply(
          tools,
          ADA,
          "session",
          "action",
          "set",
          "options",
          "{\"extraHTTPHeaders\": {\"X-Key\": \"hunter2\"}, \"proxy\": \"a:hunter2@b\"}");
      reply(tools, ADA, "fill", "target", "#p", "secret", "hunter2");
      assertThat(reply(tools, ADA, "journal")).startsWith("3 steps").doesNotContain("hunter2");
    }
  }

  private Settings settings() {
    return TestDriver.HEADLESS_SHELL.settings(data);
  }

  private static Caller with(Grant.Tools tools) {
    return ADA.with(Grant.ALL.with(tools));
  }

  private static List<String> listed(Toolset tools, Caller caller) {
    return tools.offer(tools.tools(), caller).stream().map(Tool::name).toList();
  }

  private static String reply(Toolset tools, Caller caller, String tool, Object... arguments) {
    try {
      return tools.call(new ToolCall(tool, Agent.arguments(arguments), caller)).text();
    } catch (Failure e) {
      return e.text();
    }
  }
}
