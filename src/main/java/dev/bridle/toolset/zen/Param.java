package dev.bridle.toolset.zen;

import dev.bridle.base.Json;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One argument of a tool. Its schema is both what clients read and what calls are checked by. */
record Param(String name, ObjectNode schema, boolean isRequired, boolean isSupported) {
  static Param text(String name, String description) {
    return of(name, "string", description);
  }

  static Param flag(String name, boolean fallback, String description) {
    return of(name, "boolean", description).with(schema -> schema.put("default", fallback));
  }

  static Param integer(String name, long least, long most, String description) {
    return of(name, "integer", description)
        .with(schema -> schema.put("minimum", least).put("maximum", most));
  }

  static Param number(String name, String description) {
    return of(name, "number", description);
  }

  static Param texts(String name, String description) {
    return of(name, "array", description)
        .with(schema -> schema.putObject("items").put("type", "string"));
  }

  static Param choice(String name, String description, String... words) {
    return text(name, description)
        .with(schema -> Stream.of(words).forEach(schema.putArray("enum")::add));
  }

  /** One that clients may know, and that is refused whatever its value. */
  static Param unsupported(String name, String type) {
    Param param =
        type.equals("array") ? texts(name, "Unsupported.") : of(name, type, "Unsupported.");
    return new Param(name, param.schema, false, false);
  }

  Param required() {
    return new Param(name, schema, true, isSupported);
  }

  Param orElse(int fallback) {
    return with(changed -> changed.put("default", fallback));
  }

  Param orElse(String fallback) {
    return with(changed -> changed.put("default", fallback));
  }

  Param with(Consumer<ObjectNode> change) {
    ObjectNode changed = schema.deepCopy();
    change.accept(changed);
    return new Param(name, changed, isRequired, isSupported);
  }

  /** What the value must be, if it is of another type. */
  Optional<String> misfit(JsonNode value) {
    JsonNode words = schema.path("enum");
    if (words.isArray()) {
      return words.valueStream().anyMatch(value::equals)
          ? Optional.empty()
          : Optional.of("one of " + Json.text(words));
    }
    JsonNode type = schema.path("type");
    boolean fits =
        (type.isArray() ? type.valueStream() : Stream.of(type))
            .anyMatch(each -> isOfType(value, each.asString()));
    return fits
        ? Optional.empty()
        : Optional.of(schema.has("items") ? "a list of strings" : "of the type " + Json.text(type));
  }

  /** For a value of the right type. */
  void check(JsonNode value) {
    if (!isSupported) {
      throw new Fault(
          Code.UNSUPPORTED_CAPABILITY,
          name + " cannot be honoured in a browser that is attached. Leave it out.");
    }
    if (schema.has("maximum")
        && !(value.asDouble() >= schema.path("minimum").asDouble()
            && value.asDouble() <= schema.path("maximum").asDouble())) {
      throw Fault.invalid(
          "%s must be from %s to %s."
              .formatted(name, schema.path("minimum"), schema.path("maximum")));
    }
    if (value.size() < schema.path("minItems").asInt(0)) {
      throw Fault.invalid(name + " must not be empty.");
    }
  }

  private static Param of(String name, String type, String description) {
    return new Param(
        name, Json.object().put("type", type).put("description", description), false, true);
  }

  private static boolean isOfType(JsonNode value, String type) {
    return switch (type) {
      case "string" -> value.isString();
      case "boolean" -> value.isBoolean();
      case "number" -> value.isNumber() && Double.isFinite(value.numberValue().doubleValue());
      case "integer" -> isOfType(value, "number") && value.canConvertToExactIntegral();
      default -> value.isArray() && value.valueStream().allMatch(JsonNode::isString);
    };
  }
}
