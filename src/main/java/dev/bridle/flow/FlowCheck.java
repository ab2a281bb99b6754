package dev.bridle.flow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds all that is wrong with a flow, each by its step and line. */
public final class FlowCheck {
  public static final int MOST_STEPS = 1000;

  private static final int MOST_LISTED = 50;
  private static final int MOST_ATTEMPTS = 20;
  private static final int LONGEST_SECONDS = 86_400;
  private static final List<String> KEYS =
      List.of("name", "description", "parameters", "timeout", "steps", "tool", "format");
  private static final List<String> STEP_KEYS =
      List.of("tool", "args", "id", "note", "onError", "optional", "return", "retry");

  private final FlowText source;
  private final Vocabulary vocabulary;
  private final List<String> problems = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Set<String> known = new HashSet<>();
  private final Set<String> ids = new HashSet<>();
  private final Set<String> used = new HashSet<>();

  /** A flow that can run. The warnings are about what will not work as its author may think. */
  public record Checked(Flow flow, List<String> warnings) {}

  private FlowCheck(FlowText source, Vocabulary vocabulary) {
    this.source = source;
    this.vocabulary = vocabulary;
  }

  /** Throws one failure that lists every problem. */
  public static Checked check(FlowText source, Vocabulary vocabulary) {
    var check = new FlowCheck(source, vocabulary);
    Flow flow = source.flow();
    check.document(flow);
    if (check.problems.isEmpty()) {
      return new Checked(flow, List.copyOf(check.warnings));
    }
    int count = check.problems.size();
    throw new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "The flow has %s:\n%s\n%s"
            .formatted(
                Texts.count(count, "problem"),
                String.join("\n", check.problems.subList(0, Math.min(count, MOST_LISTED))),
                count == 1 ? "Correct it." : "Correct them."),
        "");
  }

  private void document(Flow flow) {
    ObjectNode json = flow.json();
    if (json.has("format") && json.path("format").asInt(0) != Flow.FORMAT) {
      report("/format", "This version of Bridle reads format " + Flow.FORMAT + " only.");
      return;
    }
    for (String key : json.propertyNames()) {
      require(KEYS.contains(key), "/" + key, SchemaCheck.unknown(key, KEYS));
    }
    for (String key : List.of("name", "description")) {
      require(!json.path(key).isContainer(), "/" + key, key + " must be text.");
    }
    requireTruth(json, "", "tool");
    double seconds = json.path("timeout").asDouble(0);
    require(
        !json.hasNonNull("timeout") || (seconds > 0 && seconds <= LONGEST_SECONDS),
        "/timeout",
        "timeout must be a number of seconds, above 0 and up to " + LONGEST_SECONDS + ".");
    parameters(flow);
    JsonNode steps = json.path("steps");
    if (!steps.isArray() || steps.isEmpty() || steps.size() > MOST_STEPS) {
      report("/steps", "steps must be a list of 1 to " + MOST_STEPS + " steps.");
      return;
    }
    flow.steps().forEach(step -> step(step, steps.path(step.number() - 1).isObject()));
    flow.parameters().path("properties").propertyNames().stream()
        .filter(name -> !used.contains(name))
        .forEach(name -> warnings.add("No step uses the parameter " + name + "."));
  }

  private void parameters(Flow flow) {
    JsonNode schema = flow.json().path("parameters");
    if (schema.isMissingNode() || schema.isNull() || (schema.isObject() && schema.isEmpty())) {
      return;
    }
    require(
        (schema.path("properties").isObject() || (!schema.has("properties") && schema.has("type")))
            && schema.path("type").asString("object").equals("object")
            && (!schema.has("required") || schema.path("required").isArray()),
        "/parameters",
        "parameters must be a JSON Schema such as"
            + " {type: object, required: [q], properties: {q: {type: string}}}.");
    JsonNode properties = flow.parameters().path("properties");
    known.addAll(properties.propertyNames());
    for (JsonNode required : schema.path("required")) {
      require(
          properties.has(required.asString("")),
          "/parameters/required",
          "The required parameter " + required + " is not among the properties.");
    }
    properties.forEachEntry(this::parameter);
  }

  private void parameter(String name, JsonNode type) {
    String at = "/parameters/properties/" + name;
    if (!type.isObject() || !SchemaCheck.TYPES.containsAll(SchemaCheck.typesOf(type))) {
      report(at, "The parameter " + name + " needs a schema such as {type: string}.");
      return;
    }
    require(
        !type.path("writeOnly").asBoolean(false),
        at,
        "The parameter " + name + " is writeOnly, but parameters are not hidden: use a secret.");
    if (type.hasNonNull("default")) {
      JsonNode value = Parameters.converted(type, type.path("default"));
      SchemaCheck.ofValue("The default of " + name, type, value).forEach(it -> report(at, it));
    }
    type.propertyNames().stream()
        .filter(SchemaCheck.UNCHECKED::contains)
        .filter(key -> !key.equals("format") || !type.path(key).asString("").equals("password"))
        .forEach(key -> warnings.add(key + " of the parameter " + name + " is not checked."));
  }

  private void step(FlowStep step, boolean isObject) {
    String at = "/steps/" + (step.number() - 1);
    if (!isObject) {
      report(at, "A step is an object such as {tool: …, args: {…}}.");
      return;
    }
    ObjectNode json = step.json();
    Set<String> keys = new LinkedHashSet<>(STEP_KEYS);
    vocabulary.stepKeys().stream().sorted().forEach(keys::add);
    for (String key : json.propertyNames()) {
      require(keys.contains(key), at + "/" + key, SchemaCheck.unknown(key, keys));
    }
    require(
        !json.hasNonNull("onError")
            || json.path("onError").asString("").strip().matches("(?i)abort|continue"),
        at + "/onError",
        "onError must be abort or continue.");
    requireTruth(json, at, "optional");
    requireTruth(json, at, "return");
    retry(step, at + "/retry");
    if (step.tool().isEmpty()) {
      report(at, "tool is missing.");
    } else if (json.hasNonNull("args") && !json.path("args").isObject()) {
      report(at + "/args", "args must be an object.");
    } else {
      vocabulary.problems(step).forEach(problem -> report(blamed(step, at, problem), problem));
    }
    names(step, at);
  }

  private void retry(FlowStep step, String at) {
    JsonNode retry = step.json().path("retry");
    JsonNode attempts = retry.isObject() ? retry.path("attempts") : retry;
    require(
        !step.json().hasNonNull("retry")
            || ((attempts.isString() || attempts.canConvertToExactIntegral())
                && attempts.asInt(0) >= 1
                && attempts.asInt(0) <= MOST_ATTEMPTS
                && Set.of("attempts", "backoff_ms").containsAll(retry.propertyNames())
                && (!retry.has("backoff_ms") || retry.path("backoff_ms").asInt(-1) >= 0)),
        at,
        "retry must be the attempts in all, 1 to %d, or {attempts, backoff_ms}."
            .formatted(MOST_ATTEMPTS));
  }

  private void names(FlowStep step, String at) {
    for (String name : new LinkedHashSet<>(Template.names(step))) {
      String head = Template.head(name, known);
      used.add(head);
      require(
          known.contains(head),
          at,
          "${%s} is neither a declared parameter nor the id of an earlier step; $${ gives a plain ${."
              .formatted(name));
    }
    require(!step.json().path("id").isContainer(), at + "/id", "id must be text.");
    if (step.id() != null) {
      require(ids.add(step.id()), at + "/id", "An earlier step has the id " + step.id() + " too.");
      known.add(step.id());
    }
  }

  /** A problem that starts with the name of an argument or a key is on that one's line. */
  private static String blamed(FlowStep step, String at, String problem) {
    String word = problem.replaceFirst("(?s)^\"?(\\w*).*", "$1");
    return step.args().has(word) ? at + "/args/" + word : at + "/" + word;
  }

  private void requireTruth(ObjectNode json, String at, String key) {
    require(
        !json.hasNonNull(key) || Json.text(json.path(key)).matches("\"?(true|false)\"?"),
        at + "/" + key,
        key + " must be true or false.");
  }

  private void require(boolean holds, String pointer, String problem) {
    if (!holds) {
      report(pointer, problem);
    }
  }

  private void report(String pointer, String problem) {
    List<String> place = new ArrayList<>();
    if (pointer.startsWith("/steps/")) {
      place.add("step " + (Integer.parseInt(pointer.split("/", -1)[2]) + 1));
    }
    source.lineOf(pointer).ifPresent(line -> place.add("line " + line));
    problems.add("- " + (place.isEmpty() ? "" : String.join(", ", place) + ": ") + problem);
  }
}
