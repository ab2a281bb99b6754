package dev.bridle.flow;

import dev.bridle.base.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What came of a run.
 *
 * @param steps those that were reached, in order
 * @param values the parameters, and each result that has an id
 */
public record RunReport(Flow flow, List<Step> steps, ObjectNode values, Duration time) {
  /** How a step ended. */
  public enum Status {
    OK,
    /** Its condition was not met. */
    SKIPPED,
    /** It failed, but is optional. */
    TOLERATED,
    /** It failed, and ended the run. */
    FAILED
  }

  /** One step, as it is written. It has an outcome if it is OK, and a failure if it failed. */
  public record Step(
      FlowStep step,
      Status status,
      int attempts,
      Duration time,
      Performer.@Nullable Outcome outcome,
      @Nullable Failure failure) {}

  public boolean ok() {
    return failed().isEmpty();
  }

  /** The step that ended the run. */
  public Optional<Step> failed() {
    return steps.stream().filter(step -> step.status() == Status.FAILED).findFirst();
  }
}
