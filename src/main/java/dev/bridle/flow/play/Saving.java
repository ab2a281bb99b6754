package dev.bridle.flow.play;

import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Library;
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
      describe(document).setAll(composed.document());
      warnings.addAll(composed.warnings());
    } else if (input.fromStep() == null) {
      describe(document).putArray("steps").addAll(given.stream().map(this::pinned).toList());
      declareUsed(document);
    } else {
      document = mended(describe(library.get(name).read().flow().json()), input.fromStep());
    }
    FlowCheck.Checked checked =
        FlowCheck.check(
            FlowText.of(document), new OwnVocabulary(call.engine().catalogue(), call.settings()));
    warnings.addAll(checked.warnings());
    if (Concealed.isIn(Json.text(document.path("steps")))) {
      throw new Failure(
          ErrorCode.BLOCKED, "A step holds the value of a stored secret.", "Use fill with secret.");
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

  private ObjectNode mended(ObjectNode document, int from) {
    ArrayNode steps = document.withArrayProperty("steps");
    int to = Objects.requireNonNullElse(input.toStep(), from);
    Arguments.require(
        from <= to && to <= steps.size(),
        "The flow has " + Texts.count(steps.size(), "step") + ".",
        "Give from_step, and any to_step, among them.");
    IntStream.rangeClosed(from, to).forEach(_ -> steps.remove(from - 1));
    input.steps().reversed().forEach(step -> steps.insert(from - 1, pinned(step)));
    return document;
  }

  /** A ref into the open page becomes lasting locators. */
  private ObjectNode pinned(ObjectNode given) {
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
        Locating.write(step, argument, Concealed.maskData(trace), new Generaliser(input.params()));
      }
    }
    return step;
  }
}
