package dev.bridle.flow.play;

import dev.bridle.action.Catalogue;
import dev.bridle.action.Definition;
import dev.bridle.base.Failure;
import dev.bridle.config.Settings;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.SchemaCheck;
import dev.bridle.flow.Template;
import dev.bridle.flow.Vocabulary;
import dev.bridle.flow.element.Known;
import dev.bridle.flow.history.Locating;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Checks steps against the live catalogue. */
public record OwnVocabulary(Catalogue catalogue, Settings settings) implements Vocabulary {
  private static final List<String> CONDITIONS = List.of("if", "unless");

  @Override
  public Set<String> stepKeys() {
    return Set.of("element", "to_element", "then", "if", "unless");
  }

  @Override
  public List<String> problems(FlowStep step) {
    List<String> problems = new ArrayList<>();
    boolean calls = step.tool().equals("flow");
    if (step.tool().equals("batch")
        || (calls && !step.args().path("action").asString("run").equalsIgnoreCase("run"))) {
      problems.add("tool cannot be batch, and flow can only run another flow.");
    } else {
      problems.addAll(
          ofArguments(
              step.tool(), calls ? step.args().deepCopy().put("action", "run") : step.args()));
    }
    for (String key : CONDITIONS) {
      if (step.json().path(key) instanceof ObjectNode condition) {
        ofArguments("expect", condition).forEach(problem -> problems.add(key + ": " + problem));
      }
    }
    for (String key : Known.KEYS.values()) {
      if (step.json().has(key) && !Known.isSound(step.json().path(key))) {
        problems.add(key + " is not as Bridle writes it. Remove it, and the target alone is used.");
      }
    }
    if (step.json().has("then") && !Checks.isSound(step.json().path("then"))) {
      problems.add("then takes path, dialog, changed: true, and shows with a list of texts.");
    }
    return problems;
  }

  private List<String> ofArguments(String tool, ObjectNode arguments) {
    try {
      Definition<?> definition = catalogue.get(tool);
      ObjectNode schema = definition.inputSchema();
      schema.withObjectProperty("properties").remove(Set.of("workspace", "cursor"));
      List<String> problems = new ArrayList<>(SchemaCheck.beforeBinding(schema, arguments));
      Stream.concat(
              Stream.of("target", "to").map(key -> arguments.path(key).asString("")),
              tool.equals("fill") ? arguments.path("fields").propertyNames().stream() : Stream.of())
          .filter(Locating::isRef)
          .forEach(ref ->
              problems.add("target " + ref + " is a ref, which means nothing in another run."));
      if (problems.isEmpty()) {
        definition.bind(Template.withSamples(arguments, schema), settings, catalogue);
      }
      return problems;
    } catch (Failure e) {
      return List.of(e.message());
    }
  }
}
