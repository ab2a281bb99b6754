package dev.bridle.toolset.bridle;

import dev.bridle.server.library.Prompt;
import dev.bridle.toolset.FlowPrompts;
import java.util.List;
import java.util.Map;

/** What a person can pick, to have a flow made or mended. */
final class Prompts {
  static final List<Prompt> ALL =
      List.of(
          FlowPrompts.build(
              "Do a task once in the browser, and save it as a flow that replays with no model.",
              Prompts::build),
          FlowPrompts.repair(/* needsFlow= */ true, Prompts::repair));

  private Prompts() {}

  private static String build(Map<String, String> given) {
    return """
    Build a flow for this task: %s

    1. Call flow with list, in case one exists already.
    2. Navigate to %s and do the task once. Type any password with the secret argument of fill. \
    End with an expect that holds only if the task succeeded, and a read of anything I want to know.
    3. Call flow with history, and see that it has no detours; from_step leaves out a false start.
    4. Call flow with save, under %s. In params, name each value that will vary.
    5. If the task is safe to repeat, run the flow. Otherwise ask me first. Tell me its name and \
    parameters, and whether it has been run.\
    """
        .formatted(
            given.get("task"),
            given.get("url"),
            given.containsKey("name") ? "the name " + given.get("name") : "a short name");
  }

  private static String repair(Map<String, String> given) {
    return """
    Repair the flow %s, which fails%s.

    1. Call flow with show, and read the error in the last report.
    2. Take a snapshot of the page where it stopped. If that is the wrong page, the fault is in an \
    earlier step.
    3. Try the corrected step by itself.
    4. Replace just that step: call flow with save, from_step and steps. Never weaken an expect to \
    make it pass.
    5. If the rest is safe to run, go on with run and from_step. Otherwise ask me first. Tell me \
    what had changed.\
    """
        .formatted(
            given.get("flow"), given.containsKey("step") ? " at step " + given.get("step") : "");
  }
}
