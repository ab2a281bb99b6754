package dev.bridle.toolset.authoring;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Performer;
import dev.bridle.toolset.authoring.workflow.Placeholders;
import dev.bridle.toolset.authoring.workflow.Project;
import dev.bridle.toolset.authoring.workflow.Workflow;
import dev.bridle.toolset.authoring.workflow.WorkflowStep;
import dev.bridle.toolset.authoring.workflow.WorkflowStep.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The steps that worked, as they were written, and the workflow file that they become. */
final class Draft {
  private static final int LONGEST_NAME = 100;

  private final String goal;
  private final String initialUrl;
  private final Project project;
  private final List<WorkflowStep> steps = new ArrayList<>();
  private boolean verified;

  Draft(String goal, String initialUrl, Project project) {
    this.goal = goal.strip();
    this.initialUrl = initialUrl.strip();
    this.project = project;
  }

  int size() {
    return steps.size();
  }

  /** A step that was skipped has no outcome. */
  void add(WorkflowStep step, Performer.@Nullable Outcome outcome) {
    steps.add(step);
    if (outcome != null) {
      boolean changed =
          Set.of(Kind.GOTO, Kind.CLICK, Kind.TYPE).contains(step.kind())
              || outcome.details().path("changed").asBoolean(false);
      verified = step.kind() == Kind.ASSERT || (verified && !changed);
    }
  }

  /** Writes the file, and gives the result of browser_publish_flow less the trace's path. */
  ObjectNode publish(WorkflowStep order) {
    Path file = project.place(order.text("path"));
    Rules.requirePlain(order.json().path("variables"));
    if (!verified) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "Publishing needs a passed assertion of the final state, and none follows the last step that changed the page.",
          "Call browser_verify, and then publish.");
    }
    requireReplaceable(file);
    Workflow workflow = Workflow.checked(FlowText.of(document(order)));
    Project.write(file, Json.pretty(workflow.json()));
    ObjectNode result = Json.object().put("path", file.toString()).set("flow", workflow.json());
    result.put("stepCount", workflow.steps().size());
    for (String name : undefined(workflow)) {
      result
          .withArrayProperty("warnings")
          .add(
              "{{%1$s}} has no value in variables, so each replay must be given --%1$s=VALUE."
                  .formatted(name));
    }
    return result;
  }

  private ObjectNode document(WorkflowStep order) {
    String usual =
        goal.substring(
            0,
            goal.offsetByCodePoints(
                0, Math.min(LONGEST_NAME, goal.codePointCount(0, goal.length()))));
    ObjectNode document =
        Json.object().put("name", order.text("name").isBlank() ? usual : order.text("name"));
    document
        .put("description", order.has("description") ? order.text("description") : goal)
        .put("version", "1.0");
    if (order.has("variables")) {
      document.set("variables", order.json().path("variables"));
    }
    ArrayNode list = document.putArray("steps");
    if ((steps.getFirst().kind() != Kind.GOTO || steps.getFirst().has("condition"))
        && !initialUrl.equals("about:blank")) {
      list.addObject().put("action", "goto").put("url", initialUrl);
    }
    steps.forEach(step -> list.add(step.json()));
    return document;
  }

  private static List<String> undefined(Workflow workflow) {
    Set<String> defined = new HashSet<>(List.of("env", "outputDir", "extractedData"));
    defined.addAll(workflow.variables().propertyNames());
    Set<String> missing = new LinkedHashSet<>();
    for (WorkflowStep step : workflow.steps()) {
      Placeholders.neededIn(step.json()).stream()
          .map(name -> name.replaceFirst("[.\\[].*", ""))
          .filter(name -> !defined.contains(name) && !step.part("variables").has(name))
          .forEach(missing::add);
      defined.add(step.text("as"));
    }
    return List.copyOf(missing);
  }

  /** Only a workflow is replaced: the project's other files are not the agent's to lose. */
  private static void requireReplaceable(Path file) {
    if (Files.exists(file) && !Workflow.isIn(file)) {
      throw new Failure(
          ErrorCode.BLOCKED,
          file + " exists, and is not a workflow.",
          "Give another path, such as workflows/name.json.");
    }
  }
}
