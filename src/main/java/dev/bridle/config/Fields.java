package dev.bridle.config;

import dev.bridle.base.Json;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a value that has named parts: from a JSON object, a YAML mapping or a short form of its
 * own. {@code none} is the value with no parts, which turns off what an earlier source gave.
 *
 * @param check gives the parts in their one spelling, or throws a {@link Flaw}
 */
record Fields(
    String allowed,
    Function<String, Map<String, String>> shortForm,
    UnaryOperator<Map<String, String>> check)
    implements Type.Reader<Map<String, String>> {
  private static final int LONGEST = 16_000;

  Type<Map<String, String>> as(Type.Kind kind, String label) {
    return new Type<>(kind, label, allowed, List.of(), this, Fields::write);
  }

  @Override
  public Optional<Map<String, String>> read(String text, Path base) {
    try {
      return Optional.of(partsOf(text));
    } catch (Flaw e) {
      String why = String.valueOf(e.getMessage());
      throw new InvalidSetting(
          Character.toUpperCase(why.charAt(0)) + why.substring(1) + ".",
          "Allowed: " + allowed + ".");
    }
  }

  private Map<String, String> partsOf(String text) {
    if (text.length() > LONGEST) {
      throw new Flaw("it is longer than " + LONGEST + " characters");
    }
    Map<String, String> parts =
        text.equalsIgnoreCase("none")
            ? Map.of()
            : text.startsWith("{") ? ofJson(text) : shortForm.apply(text);
    return parts.isEmpty() ? parts : Collections.unmodifiableMap(check.apply(parts));
  }

  /** The parts that are not empty, under these names, whatever their letter case. */
  static Map<String, String> named(Map<String, String> parts, String... names) {
    Map<String, String> found = new LinkedHashMap<>();
    parts.forEach((given, value) -> {
      String name = given.strip().toLowerCase(Locale.ROOT);
      name = name.equals("user") ? "username" : name;
      if (!List.of(names).contains(name)) {
        throw new Flaw("its only parts are " + String.join(", ", names));
      }
      if (!value.isEmpty()) {
        found.put(name, value);
      }
    });
    return found;
  }

  static String write(Map<String, String> parts) {
    ObjectNode json = Json.object();
    parts.keySet().stream().sorted().forEach(name -> json.put(name, parts.get(name)));
    return Json.text(json);
  }

  private static Map<String, String> ofJson(String text) {
    Map<String, String> parts = new LinkedHashMap<>();
    try {
      for (var part : Json.parse(text).properties()) {
        if (!part.getValue().isNull()) {
          parts.put(part.getKey(), textOf(part.getValue()));
        }
      }
    } catch (JacksonException _) {
      throw new Flaw("it is not well-formed JSON, or is nested too deeply");
    }
    return parts;
  }

  private static String textOf(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(JsonNode::asString).collect(Collectors.joining(","))
        : value.asString();
  }
}
