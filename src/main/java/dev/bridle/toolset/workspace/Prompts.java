package dev.bridle.toolset.workspace;

import dev.bridle.server.library.Prompt;
import dev.bridle.toolset.FlowPrompts;
import java.util.List;
import java.util.Map;

/** What a person can pick, to have a flow made or mended. */
final class Prompts {
  static final List<Prompt> ALL =
      List.of(
          FlowPrompts.build(
              "Do a task once in the browser, and save it as a flow that runs with no model.",
              Prompts::build),
          FlowPrompts.repair(/* needsFlow= */ false, Prompts::repair));

  private Prompts() {}

  private static String build(Map<String, String> given) {
    return """
    Build a flow for this task: %s
    It starts at %s

    1. Read flow://flows, in case one exists already, and flow://schema.
    2. Call open_session, and do the task once. Take each selector from outline. For a password, \
    give write a secret from secret://secrets.
    3. Call save_flow with the steps that worked, under %s. Make each value that will vary a \
    parameter. Give the first step the url, and return: true to those whose results matter. End \
    with an assert that is true only if the task succeeded.
    4. If the task is safe to repeat, try it with run_flow. Otherwise ask me first.
    5. Tell me the flow's name, its parameters, and whether it has been run.\
    """
        .formatted(
            given.get("task"),
            given.get("url"),
            given.containsKey("name") ? "the name " + given.get("name") : "a short name");
  }

  private static String repair(Map<String, String> given) {
    String flow = given.get("flow");
    return """
    Repair %s, which fails%s.

    1. Read %s, and the error in the last report.
    2. Look at the page where it stopped with outline. If an element is hidden or covered, outline \
    says what opens or blocks it. If the page is the wrong one, the fault is in an earlier step.
    3. Try the corrected step by itself.
    4. Call save_flow with the whole flow, changed as little as will do. Never weaken an assert to \
    make it pass. A shared flow is saved as this workspace's own copy.
    5. If the flow is safe to repeat, try it with run_flow. Otherwise ask me first. Tell me what \
    had changed.\
    """
        .formatted(
            flow == null ? "a flow" : "the flow " + flow,
            given.containsKey("step") ? " at step " + given.get("step") : "",
            flow == null
                ? "flow://flows to find it, then the flow itself"
                : "flow://flows/" + flow);
  }
}
