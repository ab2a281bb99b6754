package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.flow.FlowText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A workflow file's document, which has been checked. */
public final class Workflow {
  private static final int MOST_PROBLEMS = 20;

  private final WorkflowStep top;

  private Workflow(ObjectNode json) {
    this.top = new WorkflowStep(json);
  }

  /** Whether the document is in this format, and not one of Bridle's own flows. */
  public static boolean isOne(JsonNode document) {
    JsonNode steps = document.path("steps");
    return steps.valueStream().anyMatch(step -> step.has("action"))
        && steps.valueStream().noneMatch(step -> step.has("tool"));
  }

  public static boolean isIn(Path file) {
    try {
      return isOne(FlowText.read(file).flow().json());
    } catch (Failure _) {
      return false;
    }
  }

  /** Throws every problem at once, each by its step and, where there is one, its line. */
  public static Workflow checked(FlowText text) {
    ObjectNode json = text.flow().json();
    var top = new WorkflowStep(json);
    List<String> problems = new ArrayList<>();
    if (top.text("name").isBlank()) {
      problems.add("name is missing.");
    }
    if (top.has("variables") && !json.path("variables").isObject()) {
      problems.add("variables must be an object.");
    }
    for (String key : List.of("headless", "blockMedia")) {
      if (top.has(key) && !top.text(key).strip().matches("(?i)true|false")) {
        problems.add(key + " must be true or false.");
      }
    }
    JsonNode steps = json.path("steps");
    if (!steps.isArray() || steps.isEmpty()) {
      problems.add("steps must be a list of one step or more.");
    }
    for (int i = 0; steps.isArray() && i < steps.size(); i++) {
      String place =
          "Step "
              + (i + 1)
              + text.lineOf("/steps/" + i).map(line -> " (line " + line + ")").orElse("");
      StepCheck.problemsOf(steps.path(i)).forEach(problem -> problems.add(place + ": " + problem));
    }
    if (!problems.isEmpty()) {
      String more =
          problems.size() > MOST_PROBLEMS
              ? "\nAnd " + (problems.size() - MOST_PROBLEMS) + " more."
              : "";
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The workflow is not valid.\n"
              + String.join("\n", problems.stream().limit(MOST_PROBLEMS).toList())
              + more,
          "");
    }
    return new Workflow(json);
  }

  public ObjectNode json() {
    return top.json();
  }

  public String name() {
    return top.text("name");
  }

  public ObjectNode variables() {
    return top.part("variables").json();
  }

  public boolean isHeadless() {
    return top.flag("headless", true);
  }

  public List<WorkflowStep> steps() {
    return json()
        .path("steps")
        .valueStream()
        .map(step -> new WorkflowStep((ObjectNode) step))
        .toList();
  }

  /** Whether it declares a variable of this name, or has a placeholder that starts with it. */
  public boolean uses(String name) {
    return variables().has(name)
        || Placeholders.namesIn(json().path("steps")).stream()
            .anyMatch(used -> (used + ".").startsWith(name + "."));
  }

  /** Whether it has rows to be run for, which are not supported. */
  public boolean hasRows() {
    return top.has("data") || top.has("dataSources");
  }

  boolean blocksMedia() {
    return top.flag("blockMedia", false);
  }
}
