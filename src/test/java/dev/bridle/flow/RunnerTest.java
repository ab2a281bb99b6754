package dev.bridle.flow;

import static dev.bridle.flow.RunReport.Status.FAILED;
import static dev.bridle.flow.RunReport.Status.OK;
import static dev.bridle.flow.RunReport.Status.TOLERATED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunnerTest {
  private final List<String> done = new ArrayList<>();
  private final Cancellation cancellation = new Cancellation();

  @Test
  void retriesToleratesNamesResultsAndStopsAtAFailure() {
    RunReport report =
        run(
            """
            steps:
              - {tool: fail, args: {say: a}, onError: continue, retry: {attempts: 2, backoff_ms: 0}}
              - {tool: echo, args: {say: b}, id: first}
              - {tool: echo, args: {say: "${first.say}c"}}
              - {tool: fail, args: {say: d}}
              - {tool: echo, args: {say: e}}
            """,
            1);
    assertThat(done).containsExactly("a", "a", "b", "bc", "d");
    assertThat(report.steps())
        .extracting(RunReport.Step::status)
        .containsExactly(TOLERATED, OK, OK, FAILED);
  }

  @Test
  void startsAtTheGivenStepAndStopsWhenCancelled() {
    RunReport report =
        run(
            "steps: [{tool: fail}, {tool: cancel, args: {say: b}}, {tool: echo, optional: true}]",
            2);
    assertThat(done).containsExactly("b");
    assertThat(report.failed().orElseThrow().failure()).hasMessageContaining("cancelled");
  }

  private RunReport run(String text, int fromStep) {
    Performer performer =
        step -> {
          done.add(step.args().path("say").asString(""));
          if (step.tool().equals("fail")) {
            throw new Failure(ErrorCode.NOT_FOUND, "No.", "");
          }
          if (step.tool().equals("cancel")) {
            cancellation.cancel();
          }
          return new Performer.Outcome(step.args(), "");
        };
    return new Runner(performer, Deadline.in(Duration.ofMinutes(1), cancellation), Progress.IGNORED)
        .run(FlowText.parse(text).flow(), Json.object(), fromStep);
  }
}
