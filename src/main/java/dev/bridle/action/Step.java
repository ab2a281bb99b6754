package dev.bridle.action;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * An action with its arguments checked, ready to run.
 *
 * @param arguments as they came
 * @param effect what it can do with those
 * @param confirmed whether the caller says that the user has approved it
 * @param unknown the arguments that it ignores
 */
public record Step(
    ActionSpec spec,
    ObjectNode arguments,
    ActionSpec.Effect effect,
    boolean confirmed,
    Function<Call, Reply<?>> body,
    Duration timeout,
    List<String> unknown) {

  public String name() {
    return spec.name();
  }
}
