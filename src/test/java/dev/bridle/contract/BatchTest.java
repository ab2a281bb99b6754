package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Progress;
import dev.bridle.server.ToolCall;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.text.RealTokens;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

@Tag(Contract.ABOVE_THE_PORT)
class BatchTest extends Contract {
  @Test
  void runsStepsInOrderAndLeavesOutPagesLeftBehind() {
    site.page("form", "<p>Welcome</p><form action=done><input name=q aria-label=Query></form>")
        .page("done", "<h1>Found</h1>");

    String reply =
        batch(
            step("navigate", "url", site.url("form")),
            step("fill", "target", "label=Query", "value", "tea", "submit", true),
            step("evaluate", "script", "location.search"));

    assertThat(reply)
        .containsSubsequence("1.", "2.", "# Found", "3. \"?q=tea\"")
        .doesNotContain("Welcome");
  }

  @Test
  void stopsAtTheFirstFailureAndSaysWhatWasDone() {
    open("<script>done = []</script>");

    assertThatThrownBy(() ->
            batch(
                step("evaluate", "script", "done.push(1)"),
                step("click", "target", "#none", "timeout_ms", Agent.REFUSAL_MS),
                step("evaluate", "script", "done.push(3)")))
        .hasMessageContainingAll("Step 2 of 3 (click) failed", "Done before it");
    assertThatThrownBy(() -> batch(step("evaluate", "script", "done.push(4)"), step("hover")))
        .hasMessageContaining("none ran");
    assertThat(agent.call("evaluate", "script", "done")).isEqualTo("[1]");
  }

  @Test
  void keepsToOneBudget() {
    open("<p>Some words in a paragraph.</p>".repeat(400));

    assertThat(RealTokens.count(batch(step("snapshot"), step("read"), step("snapshot"))))
        .isLessThanOrEqualTo(2000);
    assertThat(batch(step("read", "max_tokens", 9000)))
        .startsWith("[Bridle] Ignored max_tokens in a step");
  }

  @Test
  void cancellingEndsTheStepAndSkipsTheRest() {
    var cancellation = new Cancellation();
    site.handle("cancel", _ -> cancellation.cancel());
    open("<script>done = []</script>");
    var steps =
        List.of(
            step(
                "expect",
                "script",
                "void (window.asked ??= fetch('cancel'))",
                "timeout_ms",
                600_000),
            step("evaluate", "script", "done.push(2)"));
    var call =
        new ToolCall(
            "batch",
            Agent.arguments("steps", steps),
            agent.caller(),
            cancellation,
            Progress.IGNORED);

    assertThatThrownBy(() -> agent.toolset().call(call)).hasMessageContaining("cancelled");
    assertThat(agent.call("evaluate", "script", "done")).isEqualTo("[]");
  }

  private String batch(ObjectNode... steps) {
    return agent.call("batch", "steps", List.of(steps));
  }

  private static ObjectNode step(String tool, Object... arguments) {
    return Agent.arguments("tool", tool, "args", Agent.arguments(arguments));
  }
}
