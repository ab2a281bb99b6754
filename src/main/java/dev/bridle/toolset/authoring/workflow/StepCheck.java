package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.toolset.authoring.workflow.WorkflowStep.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds what is wrong with one step. Keys that it does not know are tolerated. */
public final class StepCheck {
  private static final int LONGEST_MILLIS = 3_000_000;
  private static final List<String> TEXTS =
      List.of(
          "name",
          "frame",
          "url",
          "selector",
          "text",
          "targetText",
          "regex",
          "startsWith",
          "endsWith",
          "strictText",
          "matches",
          "contains",
          "equals",
          "attribute",
          "as",
          "containerSelector",
          "filterText",
          "filterRegex",
          "script",
          "code",
          "path");
  private static final List<String> SWITCHES =
      List.of(
          "optional",
          "continueOnError",
          "ignoreCase",
          "normalizeWhitespace",
          "clearFirst",
          "all",
          "filterIgnoreCase",
          "fullPage");
  private static final List<String> RESOURCES =
      List.of("image", "stylesheet", "font", "media", "script");

  private final WorkflowStep step;
  private final boolean filled;
  private final List<String> problems = new ArrayList<>();

  private StepCheck(WorkflowStep step, boolean filled) {
    this.step = step;
    this.filled = filled;
  }

  /** A sentence for each problem of a step as it is written. */
  public static List<String> problemsOf(JsonNode step) {
    if (!(step instanceof ObjectNode object)) {
      return List.of("A step is an object with an action.");
    }
    List<String> problems = new StepCheck(new WorkflowStep(object), false).check();
    problems.addAll(Placeholders.problemsOf(object));
    return problems;
  }

  /** Throws unless the step makes sense with its placeholders filled in. */
  static void requireSound(WorkflowStep step) {
    List<String> problems = new StepCheck(step, true).check();
    if (!problems.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, String.join(" ", problems), "Check the step's variables.");
    }
  }

  private List<String> check() {
    Optional<Kind> kind = Kind.of(step.json());
    if (kind.isEmpty()) {
      problems.add(
          "action must be one of "
              + String.join(", ", Stream.of(Kind.values()).map(Kind::action).toList())
              + ".");
      return problems;
    }
    TEXTS.forEach(key -> require(!step.json().path(key).isContainer(), key + " must be text."));
    SWITCHES.forEach(key -> choice(step, key, "true", "false"));
    for (String key : List.of("variables", "retry", "condition")) {
      require(!step.has(key) || step.json().path(key).isObject(), key + " must be an object.");
    }
    number(step, "timeout", 0, LONGEST_MILLIS, true);
    choice(step, "dialog", "accept", "dismiss");
    checkControl();
    checkOwn(kind.get());
    return problems;
  }

  private void checkControl() {
    WorkflowStep retry = step.part("retry");
    require(!step.has("retry") || retry.has("maxAttempts"), "retry needs maxAttempts.");
    number(retry, "maxAttempts", 1, 1000, false);
    number(retry, "backoffMs", 0, LONGEST_MILLIS, false);
    WorkflowStep condition = step.part("condition");
    require(
        !step.has("condition")
            || !Matchers.selectorOf(condition).isEmpty()
            || !condition.text("text").isEmpty(),
        "condition needs exists, selector or text.");
    choice(condition, "not", "true", "false");
    require(
        Stream.of("optional", "continueOnError").noneMatch(key -> step.text(key).contains("{{")),
        "optional and continueOnError cannot be placeholders.");
  }

  private void checkOwn(Kind kind) {
    switch (kind) {
      case GOTO -> {
        needs("url");
        choice(step, "waitUntil", "load", "domcontentloaded", "networkidle");
      }
      case CLICK, WAIT_FOR_SELECTOR -> needsMatcher("text");
      case TYPE -> {
        require(step.has("text"), "type needs text, the value to enter.");
        needsMatcher("targetText");
      }
      case WAIT -> {
        needs("durationMs");
        number(step, "durationMs", 0, LONGEST_MILLIS, true);
      }
      case EXTRACT -> {
        needs("as");
        needsMatcher("text");
      }
      case EXTRACT_MULTIPLE -> {
        needs("as");
        needs("containerSelector");
        JsonNode fields = step.json().path("fields");
        require(
            fields.isObject()
                && !fields.isEmpty()
                && fields.valueStream().allMatch(JsonNode::isString),
            "extractMultiple needs fields: names, each with css, css@attribute or @attribute.");
        number(step, "limit", 0, 50_000, true);
      }
      case ASSERT ->
          require(
              Matchers.assertion(step).isPresent(),
              "assert needs matches, startsWith, endsWith, contains, equals, strictText or text.");
      case EVAL -> needs("script", "code");
      case BLOCK -> {
        JsonNode types = step.json().path("types");
        require(
            types.isArray()
                && !types.isEmpty()
                && types.valueStream().allMatch(type -> isOneOf(type.asString(""), RESOURCES)),
            "block needs types, a list of some of " + String.join(", ", RESOURCES) + ".");
      }
      case SAVE -> choice(step, "format", "json", "csv");
      case SCREENSHOT, PDF -> {}
    }
  }

  private void needsMatcher(String textKey) {
    require(
        !step.firstOf("selector", textKey, "regex", "startsWith", "endsWith").isEmpty()
            || Matchers.exactText(step).isPresent(),
        "%s needs selector, %s, regex, startsWith, endsWith or strictText."
            .formatted(step.kind().action(), textKey));
  }

  private void needs(String... anyOf) {
    require(
        !step.firstOf(anyOf).isBlank(),
        step.kind().action() + " needs " + String.join(" or ", anyOf) + ".");
  }

  private void choice(WorkflowStep holder, String key, String... allowed) {
    require(
        !holder.has(key) || isOneOf(holder.text(key), List.of(allowed)),
        key + " must be one of " + String.join(", ", allowed) + ".");
  }

  private boolean isOneOf(String text, List<String> allowed) {
    return isOpen(text) || allowed.contains(text.strip().toLowerCase(Locale.ROOT));
  }

  private void number(WorkflowStep holder, String key, int least, int most, boolean mayBeOpen) {
    String text = holder.text(key).strip();
    boolean inRange =
        text.matches("\\d{1,9}(\\.\\d+)?")
            && holder.number(key, 0) >= least
            && holder.number(key, 0) <= most;
    require(
        !holder.has(key) || inRange || (mayBeOpen && isOpen(text)),
        "%s must be a number from %d to %d.".formatted(key, least, most));
  }

  private boolean isOpen(String text) {
    return !filled && text.contains("{{");
  }

  private void require(boolean holds, String problem) {
    if (!holds) {
      problems.add(problem);
    }
  }
}
