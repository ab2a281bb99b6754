package dev.bridle.flow;

import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Checks values against flat JSON Schemas, as tools and parameters have them. */
public final class SchemaCheck {
  static final Set<String> TYPES =
      Set.of("string", "integer", "number", "boolean", "array", "object", "null");

  /** Keywords that restrict a value, and are not checked. */
  static final Set<String> UNCHECKED =
      Set.of("$ref", "allOf", "anyOf", "oneOf", "not", "if", "pattern", "format", "multipleOf");

  private final boolean written;
  private final List<String> problems = new ArrayList<>();

  private SchemaCheck(boolean written) {
    this.written = written;
  }

  /**
   * What is wrong with a step's arguments: missing, unknown, of another type, out of range. Text
   * with a placeholder passes for anything, and the case of a choice does not matter.
   */
  public static List<String> ofArguments(JsonNode schema, JsonNode arguments) {
    var check = new SchemaCheck(true);
    check.members("", schema, arguments);
    return check.problems;
  }

  /** The same, less the types: any may come as text, and binding says what cannot. */
  public static List<String> beforeBinding(JsonNode schema, JsonNode arguments) {
    return ofArguments(schema, arguments).stream()
        .filter(problem -> !problem.contains(" must be of type "))
        .toList();
  }

  /** What is wrong with a value, of which no problem repeats any part. */
  public static List<String> ofValue(String name, JsonNode schema, JsonNode value) {
    var check = new SchemaCheck(false);
    check.value(name, schema, value);
    return check.problems;
  }

  static List<String> typesOf(JsonNode schema) {
    JsonNode type = schema.path("type");
    return type.isString()
        ? List.of(type.asString())
        : type.valueStream().map(each -> each.asString("")).toList();
  }

  static boolean fitsType(JsonNode schema, JsonNode value) {
    List<String> types = typesOf(schema);
    return types.isEmpty() || types.stream().anyMatch(type -> isOf(type, value));
  }

  private static boolean isOf(String type, JsonNode value) {
    return switch (type) {
      case "string" -> value.isString();
      case "integer" -> value.isNumber() && value.canConvertToExactIntegral();
      case "number" -> value.isNumber();
      case "boolean" -> value.isBoolean();
      case "array" -> value.isArray();
      case "object" -> value.isObject();
      default -> value.isNull();
    };
  }

  private void members(String prefix, JsonNode schema, JsonNode object) {
    JsonNode properties = schema.path("properties");
    for (JsonNode required : schema.path("required")) {
      if (!object.hasNonNull(required.asString(""))) {
        problems.add(prefix + required.asString("") + " is missing.");
      }
    }
    boolean closed = !schema.path("additionalProperties").asBoolean(!written);
    object.forEachEntry((name, value) -> {
      if (properties.has(name) && !value.isNull()) {
        value(prefix + name, properties.path(name), value);
      } else if (!properties.has(name) && properties.isObject() && closed) {
        problems.add(unknown(prefix + name, properties.propertyNames()));
      }
    });
  }

  /** The sentence for a key that is not one of these. */
  public static String unknown(String key, Collection<String> known) {
    return "%s is not known here, where there can be: %s."
        .formatted(Texts.quote(key), known.isEmpty() ? "nothing" : String.join(", ", known));
  }

  private void value(String name, JsonNode schema, JsonNode value) {
    if (written && Template.isOpen(value)) {
      return;
    }
    if (!fitsType(schema, value)) {
      problems.add(name + " must be of type " + String.join(" or ", typesOf(schema)) + ".");
      return;
    }
    JsonNode choices = schema.path("enum");
    if (choices.isArray() && choices.valueStream().noneMatch(choice -> isSame(choice, value))) {
      String all =
          choices.valueStream().map(it -> it.asString("")).collect(Collectors.joining(", "));
      problems.add(name + " must be one of " + all + ".");
    }
    if (value.isNumber()) {
      within(name + " must be", schema, "minimum", "maximum", value.asDouble());
    } else if (value.isString()) {
      long length = value.asString().codePoints().count();
      within(
          "The length of " + name + " must be", schema, "minLength", "maxLength", (double) length);
    } else if (value.isArray()) {
      within("The length of " + name + " must be", schema, "minItems", "maxItems", value.size());
      for (int i = 0; i < value.size(); i++) {
        value(name + "." + i, schema.path("items"), value.path(i));
      }
    } else if (value.isObject()) {
      members(name + ".", schema, value);
    }
  }

  private boolean isSame(JsonNode choice, JsonNode value) {
    if (choice.isNumber() && value.isNumber()) {
      return choice.asDouble() == value.asDouble();
    }
    return (written && choice.isString() && value.isString())
        ? choice.asString().equalsIgnoreCase(value.asString().strip())
        : choice.equals(value);
  }

  private void within(String subject, JsonNode schema, String least, String most, double size) {
    if (schema.path(least).isNumber() && size < schema.path(least).asDouble()) {
      problems.add(subject + " at least " + schema.path(least).asString() + ".");
    }
    if (schema.path(most).isNumber() && size > schema.path(most).asDouble()) {
      problems.add(subject + " at most " + schema.path(most).asString() + ".");
    }
  }
}
