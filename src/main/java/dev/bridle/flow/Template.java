package dev.bridle.flow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Percent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Placeholders. They are filled in one pass, so a value that looks like one stays as it is. */
public final class Template {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\$\\{|\\$\\{([^{}]{0,200}+)}");

  /** After a name, it has the value encoded as a part of an address. */
  public static final String FOR_URL = "|url";

  /** The keys of a step that only describe it. */
  private static final Set<String> LITERAL = Set.of("tool", "id", "note");

  private static final int LONGEST = 4_000_000;

  private Template() {}

  /** Whether the value is text that cannot be known before a run. */
  public static boolean isOpen(JsonNode value) {
    return value.isString() && !names(value).isEmpty();
  }

  /** Text that gives this text when it is filled in. */
  public static String escape(String text) {
    return text.replace("${", "$${");
  }

  /** What the step's placeholders name, such as {@code order} or {@code rows.0.price}. */
  public static List<String> names(FlowStep step) {
    return names(step.json().deepCopy().without(LITERAL));
  }

  /** Whether a placeholder anywhere in the value names this parameter, or a part of it. */
  public static boolean uses(JsonNode value, String name) {
    return names(value).stream().anyMatch(each -> head(each, Set.of(name)).equals(name));
  }

  public static FlowStep fill(FlowStep step, ObjectNode values) {
    ObjectNode filled = Json.object();
    for (var member : step.json().properties()) {
      String key = member.getKey();
      filled.set(key, LITERAL.contains(key) ? member.getValue() : fill(member.getValue(), values));
    }
    return new FlowStep(step.number(), filled);
  }

  /** Alone in a string, a placeholder keeps the type of its value. */
  public static JsonNode fill(JsonNode template, ObjectNode values) {
    return mapTexts(template, text -> fill(text, values));
  }

  /** The arguments, with something that each open one could come to stand for by their schema. */
  public static ObjectNode withSamples(ObjectNode arguments, JsonNode schema) {
    ObjectNode filled = arguments.deepCopy();
    arguments.forEachEntry((name, value) -> {
      if (isOpen(value)) {
        filled.set(name, sample(schema.path("properties").path(name)));
      }
    });
    return filled;
  }

  private static JsonNode sample(JsonNode type) {
    if (type.has("enum")) {
      return type.path("enum").path(0);
    }
    if (!type.path("properties").isEmpty()) {
      // Where no member is required, they are alternatives.
      ObjectNode object = Json.object();
      Stream<String> names =
          type.has("required")
              ? type.path("required").valueStream().map(JsonNode::asString)
              : type.path("properties").propertyNames().stream().limit(1);
      names.forEach(name -> object.set(name, sample(type.path("properties").path(name))));
      return object;
    }
    return Json.parse(
        switch (type.path("type").asString("")) {
          case "integer", "number" -> type.path("minimum").asString("1");
          case "boolean" -> "false";
          case "array" -> "[]";
          case "object" -> "{\"a\":\"a\"}";
          default -> "\"a\"";
        });
  }

  /** A copy with every string changed, the keys of objects included. */
  public static JsonNode mapTexts(JsonNode value, Function<String, JsonNode> change) {
    if (value.isArray()) {
      return Json.array().addAll(value.valueStream().map(it -> mapTexts(it, change)).toList());
    }
    if (value.isObject()) {
      ObjectNode object = Json.object();
      value.forEachEntry(
          (key, member) -> object.set(asText(change.apply(key)), mapTexts(member, change)));
      return object;
    }
    return value.isString() ? change.apply(value.asString()) : value;
  }

  /** The parameter or id with which a name begins. A parameter may itself have dots. */
  static String head(String name, Set<String> known) {
    return known.contains(name) ? name : name.split("\\.", -1)[0];
  }

  private static List<String> names(JsonNode template) {
    List<String> names = new ArrayList<>();
    mapTexts(
        template,
        text -> {
          PLACEHOLDER
              .matcher(text)
              .results()
              .filter(found -> found.group(1) != null)
              .forEach(found -> names.add(found.group(1).strip().replace(FOR_URL, "")));
          return StringNode.valueOf(text);
        });
    return names;
  }

  private static JsonNode fill(String text, ObjectNode values) {
    Matcher matcher = PLACEHOLDER.matcher(text);
    if (matcher.matches() && matcher.group(1) != null) {
      return lookUp(matcher.group(1).strip(), values);
    }
    var filled = new StringBuilder();
    for (matcher.reset(); matcher.find(); ) {
      String name = matcher.group(1);
      matcher.appendReplacement(filled, "");
      filled.append(name == null ? "${" : asText(lookUp(name.strip(), values)));
      if (filled.length() > LONGEST) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            "With its placeholders filled in, a text has over " + LONGEST + " characters.",
            "Use shorter values, or fewer.");
      }
    }
    return StringNode.valueOf(matcher.appendTail(filled).toString());
  }

  private static String asText(JsonNode value) {
    return value.isNull() ? "" : value.isString() ? value.asString() : Json.text(value);
  }

  private static JsonNode lookUp(String name, ObjectNode values) {
    if (name.endsWith(FOR_URL)) {
      return StringNode.valueOf(Percent.encode(asText(lookUp(name.replace(FOR_URL, ""), values))));
    }
    if (values.has(name)) {
      return values.path(name);
    }
    JsonNode value = values;
    for (String part : name.split("\\.", -1)) {
      if (value.isNull()) {
        break;
      }
      value =
          value.isArray() && part.matches("\\d{1,9}")
              ? value.path(Integer.parseInt(part))
              : value.path(part);
    }
    if (value.isMissingNode()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "${" + name + "} has no value.",
          "Check the name against the result that it is part of, or run the step that gives it.");
    }
    return value;
  }
}
