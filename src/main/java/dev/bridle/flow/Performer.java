package dev.bridle.flow;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Does the steps of one run. Any of its methods fails the step by throwing a {@link Failure}. */
@FunctionalInterface
public interface Performer {
  /**
   * What came of a step.
   *
   * @param value its result, which later steps can use by its id
   * @param details whatever else its own report needs
   */
  record Outcome(JsonNode value, String summary, ObjectNode details) {
    public Outcome(JsonNode value, String summary) {
      this(value, summary, Json.object());
    }
  }

  /** Does a step that has been filled in, once. */
  Outcome perform(FlowStep step);

  /** Puts in the parameters, and the results of earlier steps. */
  default FlowStep fill(FlowStep step, ObjectNode values) {
    return Template.fill(step, values);
  }

  /** Whether the step's condition, if it has one, is met. It is skipped otherwise. */
  default boolean applies(FlowStep step) {
    return true;
  }

  /** Whether a step that has attempts left is tried again after this. */
  default boolean mayRetry(Failure failure) {
    return true;
  }

  /** Hears of each step as it ends. */
  default void ended(RunReport.Step step) {}
}
