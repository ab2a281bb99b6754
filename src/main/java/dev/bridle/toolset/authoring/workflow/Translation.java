package dev.bridle.toolset.authoring.workflow;

import dev.bridle.action.harvest.TextTest;
import dev.bridle.base.Json;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The engine's action for a step, and how to get the step's value out of that action's fields. */
record Translation(String action, ObjectNode arguments, UnaryOperator<JsonNode> value) {
  private static final int USUAL_MILLIS = 10_000;
  private static final int PAGE_MILLIS = 30_000;
  private static final int PROBE_MILLIS = 400;

  /** A list may rightly be empty, so it is not awaited for as long as an element. */
  private static final int LIST_MILLIS = 2000;

  /** The engine's limit covers the whole action, where bflow's covers only the search. */
  private static final int SHORTEST_MILLIS = 500;

  private static final Pattern COLUMN = Pattern.compile("(?s)(.*?)(?:@([\\w:.-]+))?");

  private Translation(String action, ObjectNode arguments) {
    this(action, arguments, _ -> MissingNode.getInstance());
  }

  /** For a step that has been filled in. One that writes a file has its path by now. */
  static Translation of(WorkflowStep step) {
    return switch (step.kind()) {
      case GOTO -> navigation(step);
      case CLICK ->
          new Translation("click", at(Matchers.of(step, "text").put("prefer", "control"), step));
      case TYPE ->
          step.flag("clearFirst", false) || step.text("text").isEmpty()
              ? entry(step)
              : new Translation("type", field(step).put("text", step.text("text")));
      case WAIT -> new Translation("pause", Json.object().put("ms", step.number("durationMs", 0)));
      case WAIT_FOR_SELECTOR ->
          new Translation("collect", at(Matchers.of(step, "text"), step).put("limit", 0));
      case EXTRACT -> extraction(step);
      case EXTRACT_MULTIPLE -> rows(step);
      case ASSERT -> assertion(step);
      case EVAL -> script(step);
      case SCREENSHOT -> picture(step);
      case PDF -> file("pdf", Json.object().put("background", true), step);
      case BLOCK -> blocking(step.json().path("types"));
      case SAVE -> throw new IllegalArgumentException("save needs no browser");
    };
  }

  /** Gives true if the step's condition finds something. */
  static Translation probe(WorkflowStep step) {
    ObjectNode arguments = Json.object().put("target", Matchers.target(Matchers.ofCondition(step)));
    return new Translation(
        "collect",
        arguments.put("wait_ms", PROBE_MILLIS),
        fields -> BooleanNode.valueOf(!fields.path("values").isEmpty()));
  }

  /** A type step as a replacement of the whole value. Adding nothing only needs the field. */
  static Translation entry(WorkflowStep step) {
    return step.text("text").isEmpty() && !step.flag("clearFirst", false)
        ? new Translation("collect", field(step).put("limit", 0))
        : new Translation("fill", field(step).put("value", step.text("text")));
  }

  static Translation blocking(JsonNode types) {
    return new Translation(
        "mock", Json.object().put("url", "*").put("fail", true).set("types", types));
  }

  private static Translation navigation(WorkflowStep step) {
    ObjectNode arguments = within(step, PAGE_MILLIS).put("url", step.text("url"));
    String until = step.text("waitUntil").strip().toLowerCase(Locale.ROOT);
    if (until.equals("load") || until.equals("networkidle")) {
      arguments.put("wait_until", until.equals("load") ? "load" : "network_idle");
    }
    return new Translation("navigate", arguments);
  }

  private static Translation extraction(WorkflowStep step) {
    boolean all = step.flag("all", false);
    ObjectNode arguments =
        at(Matchers.of(step, "text").put("all", all), step)
            .put("attribute", attribute(step.text("attribute")));
    return new Translation(
        "collect",
        arguments,
        fields -> all ? fields.path("values") : fields.path("values").path(0));
  }

  private static Translation rows(WorkflowStep step) {
    ObjectNode match = Matchers.ofSelector(step.text("containerSelector"), step).put("all", true);
    ObjectNode arguments = Json.object().put("target", Matchers.target(match));
    arguments
        .put("limit", step.number("limit", 100))
        .put("wait_ms", step.number("timeout", LIST_MILLIS));
    for (var field : step.json().path("fields").properties()) {
      Matcher parts = COLUMN.matcher(field.getValue().asString().strip());
      if (parts.matches()) {
        arguments
            .withArrayProperty("columns")
            .addObject()
            .put("name", field.getKey())
            .put("css", parts.group(1).strip())
            .put("attribute", attribute(parts.group(2)));
      }
    }
    Map.of("filterText", TextTest.Kind.CONTAINS, "filterRegex", TextTest.Kind.REGEX)
        .forEach((key, kind) -> {
          if (step.has(key)) {
            arguments
                .withArrayProperty("filters")
                .add(
                    new TextTest(
                            kind, step.text(key), null, step.flag("filterIgnoreCase", false), false)
                        .toJson());
          }
        });
    return new Translation("collect", arguments, fields -> fields.path("values"));
  }

  /** With no selector, any text that the page shows may pass. */
  private static Translation assertion(WorkflowStep step) {
    TextTest test = Matchers.assertion(step).orElseThrow();
    ObjectNode match = Matchers.ofSelector(step.text("selector"), step);
    if (step.text("selector").isBlank()) {
      Matchers.add(match.put("shown", true), test);
    }
    return new Translation(
        "compare",
        at(match, step)
            .put("attribute", attribute(step.text("attribute")))
            .set("test", test.toJson()));
  }

  private static Translation script(WorkflowStep step) {
    ObjectNode arguments = within(step, PAGE_MILLIS);
    if (!step.firstOf("selector", "frame").isBlank()) {
      arguments =
          at(
              Matchers.ofSelector(
                  step.text("selector").isBlank() ? ":root" : step.text("selector"), step),
              step);
    }
    return new Translation(
        "evaluate",
        arguments.put("script", step.firstOf("script", "code")),
        fields -> fields.has("result") ? fields.path("result") : NullNode.getInstance());
  }

  private static Translation picture(WorkflowStep step) {
    return file(
        "screenshot",
        step.text("selector").isBlank()
            ? Json.object().put("full_page", step.flag("fullPage", false))
            : at(Matchers.ofSelector(step.text("selector"), step), step),
        step);
  }

  private static Translation file(String action, ObjectNode arguments, WorkflowStep step) {
    return new Translation(
        action,
        within(step, PAGE_MILLIS).setAll(arguments).put("path", step.text("path")),
        _ -> Json.object().put("savedTo", step.text("path")));
  }

  private static ObjectNode field(WorkflowStep step) {
    return at(Matchers.of(step, "targetText").put("prefer", "field"), step);
  }

  private static ObjectNode at(ObjectNode match, WorkflowStep step) {
    return within(step, USUAL_MILLIS).put("target", Matchers.target(match));
  }

  private static ObjectNode within(WorkflowStep step, int usual) {
    return Json.object()
        .put("timeout_ms", Math.max(SHORTEST_MILLIS, step.number("timeout", usual)));
  }

  /** Empty for the element's text. */
  private static String attribute(@Nullable String given) {
    return given == null || given.strip().matches("text|innerText") ? "" : given.strip();
  }
}
