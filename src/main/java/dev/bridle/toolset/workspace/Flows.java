package dev.bridle.toolset.workspace;

import static java.util.stream.Collectors.joining;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.Library;
import dev.bridle.flow.SchemaCheck;
import dev.bridle.flow.Template;
import dev.bridle.flow.Vocabulary;
import dev.bridle.server.Faults;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What the flow operations share. The console checks a flow by the same vocabulary. */
final class Flows {
  /** Any action but those that open and end the browser, or need an id from an earlier one. */
  static final Vocabulary VOCABULARY = Flows::problems;

  private Flows() {}

  static Library library(Job job) {
    return Library.of(job.settings().get(Keys.DATA_DIR), job.caller().subject(), job.workspace());
  }

  /** A name that leads to no flow is the caller's fault. */
  static Library.Entry find(String name, Job job) {
    try {
      return library(job).get(name);
    } catch (Failure e) {
      throw Errors.ofStep(e);
    }
  }

  /** Policy knows all of these operations as verbs of the engine's own tool. */
  static void admit(String verb, String name, Job job) {
    job.engine()
        .policy()
        .admit(
            job.step(
                "flow",
                Json.object().put("action", verb).put("name", job.spare(Library.checked(name)))),
            job.caller());
  }

  static Stream<Described<?>> steps() {
    return Operations.tools().filter(each -> each.offered().step());
  }

  private static List<String> problems(FlowStep step) {
    Described<?> tool =
        steps().filter(each -> each.offered().name().equals(step.tool())).findAny().orElse(null);
    if (tool == null) {
      return List.of(
          "tool cannot be %s. A step can use: %s."
              .formatted(
                  Faults.quote(step.tool()),
                  steps().map(each -> each.offered().name()).collect(joining(", "))));
    }
    ObjectNode schema = tool.inputSchema();
    List<String> problems = SchemaCheck.beforeBinding(schema, step.args());
    try {
      if (problems.isEmpty()) {
        tool.bind(Template.withSamples(step.args(), schema));
      }
      return problems;
    } catch (Failure e) {
      return List.of(Errors.ofStep(e).message());
    }
  }
}
