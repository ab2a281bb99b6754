package dev.bridle.flow;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Progress;
import dev.bridle.flow.RunReport.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** The one runner: order, conditions, retries, named results and time, for any tools. */
public final class Runner {
  /** Asking again would get the same answer, or pester a person. */
  private static final Set<ErrorCode> FINAL =
      Set.of(ErrorCode.BLOCKED, ErrorCode.CONFIRMATION_REQUIRED);

  private final Performer performer;
  private final Deadline deadline;
  private final Progress progress;

  /** No step starts once the deadline has passed or is cancelled. */
  public Runner(Performer performer, Deadline deadline, Progress progress) {
    this.performer = performer;
    this.deadline = deadline;
    this.progress = progress;
  }

  /**
   * Runs the steps from this number on. One that fails is reported, not thrown.
   *
   * @param given what {@link Parameters#bind} gave
   */
  public RunReport run(Flow flow, ObjectNode given, int fromStep) {
    List<FlowStep> steps = flow.steps();
    if (fromStep < 1 || fromStep > steps.size()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The flow has no step " + fromStep + ".",
          "Give a number from 1 to " + steps.size() + ".");
    }
    long start = deadline.nowNanos();
    Deadline lastStart = deadline.atMost(flow.timeout());
    ObjectNode values = given.deepCopy();
    List<RunReport.Step> ended = new ArrayList<>();
    for (FlowStep step : steps.subList(fromStep - 1, steps.size())) {
      progress.report(step.number() - 1, steps.size(), step.tool());
      RunReport.Step report =
          lastStart.isOver()
              ? new RunReport.Step(step, Status.FAILED, 0, Duration.ZERO, null, late(flow))
              : attempt(step, values, lastStart);
      ended.add(report);
      performer.ended(report);
      if (report.status() == Status.FAILED) {
        break;
      }
      // A parameter keeps its name. A step that gave nothing is null, which a condition can test.
      if (step.id() != null && !flow.parameters().path("properties").has(step.id())) {
        values.set(step.id(), report.outcome() == null ? null : report.outcome().value());
      }
    }
    return new RunReport(flow, List.copyOf(ended), values, since(start));
  }

  private RunReport.Step attempt(FlowStep step, ObjectNode values, Deadline lastStart) {
    long start = deadline.nowNanos();
    for (int attempt = 1; ; attempt++) {
      try {
        FlowStep filled = performer.fill(step, values);
        if (attempt == 1 && !performer.applies(filled)) {
          return new RunReport.Step(step, Status.SKIPPED, 0, since(start), null, null);
        }
        Performer.Outcome outcome = performer.perform(filled);
        return new RunReport.Step(step, Status.OK, attempt, since(start), outcome, null);
      } catch (Failure e) {
        boolean again =
            attempt < step.attempts() && !FINAL.contains(e.code()) && performer.mayRetry(e);
        if (again) {
          lastStart.pause(step.backoff());
        }
        if (!again || lastStart.isOver()) {
          Status status =
              step.isOptional() && !deadline.isOver() ? Status.TOLERATED : Status.FAILED;
          return new RunReport.Step(step, status, attempt, since(start), null, e);
        }
      }
    }
  }

  private Failure late(Flow flow) {
    if (deadline.isOver()) {
      return deadline.expired("this step to start");
    }
    return new Failure(
        ErrorCode.TIMEOUT,
        "The flow's timeout of %s s ran out before this step started."
            .formatted(flow.json().path("timeout").asString("" + flow.timeout().toSeconds())),
        "Raise timeout in the flow.");
  }

  private Duration since(long start) {
    return Duration.ofNanos(deadline.nowNanos() - start);
  }
}
