package dev.bridle.flow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Checks what a run is given against what its flow declares. */
public final class Parameters {
  private Parameters() {}

  /**
   * The value of every parameter: as given, else its default, else null. Any type may come as text.
   *
   * @throws Failure naming all that are missing, undeclared or wrong
   */
  public static ObjectNode bind(Flow flow, ObjectNode given) {
    ObjectNode schema = flow.parameters();
    JsonNode declared = schema.path("properties");
    List<String> problems = new ArrayList<>();
    given.propertyNames().stream()
        .filter(name -> !declared.has(name))
        .forEach(name -> problems.add(Texts.quote(name) + " is not a parameter of this flow."));
    ObjectNode values = Json.object();
    declared.forEachEntry((name, type) -> {
      JsonNode value = given.hasNonNull(name) ? given.path(name) : type.path("default");
      if (value.isMissingNode() || value.isNull()) {
        if (isRequired(flow, name)) {
          problems.add("The parameter " + name + " is missing.");
        }
        values.putNull(name);
      } else {
        values.set(name, converted(type, value));
        problems.addAll(SchemaCheck.ofValue(name, type, values.path(name)));
        if (isNumeric(type)
            && values.path(name).isString()
            && value.asString("").chars().anyMatch(Character::isDigit)) {
          problems.add("Write it with no unit and no separator of thousands.");
        }
      }
    });
    if (!problems.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          String.join(" ", problems),
          declared.isEmpty()
              ? "It takes none."
              : "It takes " + String.join(", ", declared.propertyNames()) + ".");
    }
    return values;
  }

  /** Whether the parameter's value is kept out of the journal and out of results. */
  public static boolean isPassword(Flow flow, String name) {
    return flow.parameters()
        .path("properties")
        .path(name)
        .path("format")
        .asString("")
        .equals("password");
  }

  public static boolean isRequired(Flow flow, String name) {
    return flow.json()
        .path("parameters")
        .path("required")
        .valueStream()
        .anyMatch(required -> required.asString("").equals(name));
  }

  /** Whether the schema takes a number, and no text. */
  public static boolean isNumeric(JsonNode type) {
    List<String> types = SchemaCheck.typesOf(type);
    return !types.contains("string") && (types.contains("integer") || types.contains("number"));
  }

  /** The value in the declared type, if it can be read as that. */
  static JsonNode converted(JsonNode type, JsonNode value) {
    List<String> types = SchemaCheck.typesOf(type);
    boolean isWhole = types.contains("integer") && !types.contains("number");
    if (isWhole
        && value.isFloatingPointNumber()
        && value.canConvertToLong()
        && value.canConvertToExactIntegral()) {
      return Json.parse(Long.toString(value.asLong()));
    }
    if (SchemaCheck.fitsType(type, value) || value.isContainer()) {
      return value;
    }
    if (types.contains("string")) {
      return StringNode.valueOf(value.asString(""));
    }
    String text = value.asString("").strip();
    String word = text.toLowerCase(Locale.ROOT);
    if (types.contains("boolean") && word.matches("true|yes|1|false|no|0")) {
      return BooleanNode.valueOf(word.matches("true|yes|1"));
    }
    if (types.contains("integer") && text.matches("-?\\d+[.,]0{1,2}")) {
      return converted(type, StringNode.valueOf(text.replaceFirst("[.,].*", "")));
    }
    if (isWhole && text.matches("-?\\d+\\.\\d{3}")) {
      // 1.000 is a thousand in much of the world.
      return value;
    }
    try {
      // Before three digits, a comma may part thousands.
      return Json.parse(text.matches("-?\\d+,(\\d{1,2}|\\d{4,})") ? text.replace(',', '.') : text);
    } catch (JacksonException _) {
      return value;
    }
  }
}
