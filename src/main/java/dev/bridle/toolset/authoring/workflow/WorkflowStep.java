package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.Json;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One step, as it is written or with its placeholders filled in. Null counts as absent. */
public record WorkflowStep(ObjectNode json) {
  /** The kinds of step. */
  public enum Kind {
    GOTO,
    CLICK,
    TYPE,
    WAIT,
    WAIT_FOR_SELECTOR,
    EXTRACT,
    EXTRACT_MULTIPLE,
    ASSERT,
    EVAL,
    SCREENSHOT,
    PDF,
    BLOCK,
    SAVE;

    /** As a file has it: {@code waitForSelector}. */
    public String action() {
      return Pattern.compile("_(.)")
          .matcher(name().toLowerCase(Locale.ROOT))
          .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
    }

    public static Optional<Kind> of(JsonNode step) {
      String action = step.path("action").asString("").strip();
      return Stream.of(values()).filter(kind -> kind.action().equalsIgnoreCase(action)).findAny();
    }
  }

  /** For a step that has passed a {@link StepCheck}. */
  public Kind kind() {
    return Kind.of(json).orElseThrow();
  }

  public boolean has(String key) {
    return json.hasNonNull(key);
  }

  public String text(String key) {
    return has(key) ? json.path(key).asString("") : "";
  }

  /** The first of these that is there and not empty; or else "". */
  public String firstOf(String... keys) {
    return Stream.of(keys).map(this::text).filter(text -> !text.isEmpty()).findFirst().orElse("");
  }

  public boolean flag(String key, boolean otherwise) {
    return has(key) ? text(key).strip().equalsIgnoreCase("true") : otherwise;
  }

  public int number(String key, int otherwise) {
    return has(key) ? (int) Math.ceil(Double.parseDouble(text(key))) : otherwise;
  }

  /** An object in it, read the same way. */
  public WorkflowStep part(String key) {
    return new WorkflowStep(json.path(key) instanceof ObjectNode inner ? inner : Json.object());
  }

  /** As the one runner takes it. */
  ObjectNode forRunner() {
    ObjectNode step = Json.object().put("tool", kind().action()).set("args", json);
    step.put("optional", flag("optional", false) || flag("continueOnError", false));
    step.putObject("retry")
        .put("attempts", part("retry").number("maxAttempts", 1))
        .put("backoff_ms", part("retry").number("backoffMs", 500));
    return step;
  }
}
