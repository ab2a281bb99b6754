package dev.bridle.flow;

import java.util.List;
import java.util.Set;

/** The tools that a flow's steps may use. A {@link Performer} runs them. */
@FunctionalInterface
public interface Vocabulary {
  /**
   * All that is wrong with the step's tool and arguments, each a sentence. The arguments may still
   * hold placeholders; {@link SchemaCheck} lets those pass.
   */
  List<String> problems(FlowStep step);

  /** The keys that a step may have beyond those that the runner itself reads. */
  default Set<String> stepKeys() {
    return Set.of();
  }
}
