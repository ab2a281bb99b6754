package dev.bridle.flow.play;

import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Library;
import dev.bridle.flow.Template;
import dev.bridle.flow.element.Known;
import dev.bridle.flow.history.Composer;
import dev.bridle.flow.history.Generaliser;
import dev.bridle.flow.history.History;
import dev.bridle.flow.history.Locating;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.Traces;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes the flow that {@code flow save} is asked for: from history, from steps, or by mending one.
 */
record Saving(ManageFlows.Input input, Call call, Library library) {
  FlowCheck.Checked compose() {
    String name = Library.checked(Objects.requireNonNullElse(input.name(), "unnamed"));
    List<String> warnings = new ArrayList<>();
    ObjectNode document = Json.object().put("name", name);
    List<ObjectNode> given = input.steps();
    if (given.isEmpty()) {
      Composer.Composed composed = new Composer(input.params()).compose(chosen(History.of(call)));
      refuseCircle(composed.document(), name);
      describe(document).setAll(composed.document());
      warnings.addAll(composed.warnings());
    } else if (input.fromStep() == null) {
      describe(document)
          .putArray("steps")
          .addAll(given.stream().map(step -> pinned(step, input.params())).toList());
      declareUsed(document);
    } else {
      document = describe(library.get(name).read().flow().json());
      mend(
          document,
          input.fromStep(),
          new Resumption(call).params(name).setAll(input.params()),
          warnings);
    }
    FlowCheck.Checked checked =
        FlowCheck.check(
            FlowText.of(document), new OwnVocabulary(call.engine().catalogue(), call.settings()));
    warnings.addAll(checked.warnings());
    if (Concealed.isIn(Json.text(document))) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The flow holds the value of a stored secret.",
          "Use fill with secret.");
    }
    return new FlowCheck.Checked(checked.flow(), warnings);
  }

  /** The entries from {@code from_step} to {@code to_step}, as {@code history} numbers them. */
  private List<JsonNode> chosen(List<JsonNode> entries) {
    int from = Objects.requireNonNullElse(input.fromStep(), 1);
    int to = Objects.requireNonNullElse(input.toStep(), entries.size());
    Arguments.require(
        from <= to && to <= entries.size(),
        "The history has " + Texts.count(entries.size(), "step") + ".",
        "See their numbers with the action history.");
    return entries.subList(from - 1, to);
  }

  private ObjectNode describe(ObjectNode document) {
    Optional.ofNullable(input.description()).ifPresent(text -> document.put("description", text));
    Optional.ofNullable(input.timeout()).ifPresent(seconds -> document.put("timeout", seconds));
    Optional.ofNullable(input.asTool()).ifPresent(offered -> document.put("tool", offered));
    Optional.ofNullable(input.parameters()).ifPresent(schema -> document.set("parameters", schema));
    return document;
  }

  /** Beside steps and with no schema, {@code params} are parameters with those defaults. */
  private void declareUsed(ObjectNode document) {
    if (!document.has("parameters") && !input.params().isEmpty()) {
      ObjectNode properties =
          document.putObject("parameters").put("type", "object").putObject("properties");
      input
          .params()
          .forEachEntry((name, value) -> properties.putObject(name).set("default", value));
    }
  }

  /** Saving it would replace the flow that it needs. */
  private void refuseCircle(ObjectNode document, String name) {
    Arguments.require(
        input.action() != ManageFlows.Verb.SAVE
            || document
                .path("steps")
                .valueStream()
                .noneMatch(step ->
                    step.path("tool").asString("").equals("flow")
                        && step.at("/args/name").asString("").strip().equalsIgnoreCase(name)),
        "The history has a run of " + name + ", which would then call itself.",
        "Give another name, or from_step.");
  }

  private void mend(ObjectNode document, int from, ObjectNode params, List<String> warnings) {
    ArrayNode steps = document.withArrayProperty("steps");
    int to = Objects.requireNonNullElse(input.toStep(), from);
    Arguments.require(
        from <= to && to <= steps.size(),
        "The flow has " + Texts.count(steps.size(), "step") + ".",
        "Give from_step, and any to_step, among them.");
    ArrayNode old = Json.array();
    IntStream.rangeClosed(from, to).forEach(_ -> old.add(steps.remove(from - 1)));
    List<ObjectNode> fresh = input.steps().stream().map(step -> pinned(step, params)).toList();
    if (old.size() == 1 && fresh.size() == 1) {
      List<String> kept = inherit(old.path(0), fresh.getFirst());
      if (!kept.isEmpty()) {
        warnings.add(
            "Step %d keeps its %s. Give null to drop one."
                .formatted(from, String.join(", ", kept)));
      }
    }
    fresh.reversed().forEach(step -> steps.insert(from - 1, step));
    document.at("/parameters/properties").propertyNames().stream()
        .filter(name ->
            old.valueStream().anyMatch(step -> actsBy(step, name))
                && fresh.stream().noneMatch(step -> actsBy(step, name)))
        .forEach(name ->
            warnings.add(
                "Step %d no longer depends on the parameter %s. If it should, write ${%s} in it."
                    .formatted(from, name, name)));
  }

  private static boolean actsBy(JsonNode step, String parameter) {
    return step instanceof ObjectNode json
        && Template.uses(json.deepCopy().without("then"), parameter);
  }

  /** A step of the same tool has the old one's part in the flow. Gives the keys that it took. */
  private static List<String> inherit(JsonNode old, ObjectNode step) {
    List<String> kept =
        old.propertyNames().stream()
            .filter(key -> old.path("tool").equals(step.path("tool")))
            .filter(key -> !step.has(key) && !key.equals("args") && !Known.KEYS.containsValue(key))
            .toList();
    kept.forEach(key -> step.set(key, old.path(key)));
    step.removeNulls();
    return kept;
  }

  /** A ref into the open page becomes lasting locators. */
  private ObjectNode pinned(ObjectNode given, ObjectNode params) {
    ObjectNode step = given.deepCopy();
    for (String argument : List.of("target", "to")) {
      String written = step.path("args").path(argument).asString("");
      if (Locating.isRef(written) && call.browser().isOpen()) {
        Target target = Target.ofArgument(written);
        JsonNode trace =
            new Finder(call.tab(target))
                .with(
                    target,
                    call.deadline(),
                    element ->
                        Traces.of(
                            element,
                            step.path("tool").asString("").equals("read"),
                            call.deadline()));
        Locating.write(step, argument, Concealed.maskData(trace), new Generaliser(params));
      }
    }
    return step;
  }
}
