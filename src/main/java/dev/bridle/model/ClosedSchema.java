package dev.bridle.model;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A schema as Anthropic's output format wants it: its objects closed, and without bounds. The
 * answer is still checked against the caller's own. What cannot be put so is left for the API to
 * reject, such as an object whose keys are not listed, which closed could only be empty.
 */
final class ClosedSchema {
  private static final List<String> BOUNDS =
      List.of(
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "multipleOf",
          "minLength",
          "maxLength",
          "maxItems",
          "uniqueItems");

  private static final Set<String> FORMATS =
      Set.of(
          "date-time",
          "time",
          "date",
          "duration",
          "email",
          "hostname",
          "uri",
          "ipv4",
          "ipv6",
          "uuid");

  private ClosedSchema() {}

  static ObjectNode of(ObjectNode schema) {
    ObjectNode copy = schema.deepCopy();
    close(copy);
    return copy;
  }

  private static void close(JsonNode part) {
    if (!(part instanceof ObjectNode schema)) {
      return;
    }
    schema.remove(BOUNDS);
    if (schema.path("minItems").asInt(0) > 1) {
      schema.put("minItems", 1);
    }
    if (!FORMATS.contains(schema.path("format").asString(""))) {
      schema.remove("format");
    }
    if (listsItsKeys(schema)) {
      schema.put("additionalProperties", false);
    }
    close(schema.path("items"));
    for (String keyword : List.of("properties", "$defs", "definitions")) {
      schema.path(keyword).forEach(ClosedSchema::close);
    }
    // A closed branch would shut out the keys that its parent lists.
    if (!schema.has("properties")) {
      schema.path("anyOf").forEach(ClosedSchema::close);
    }
  }

  private static boolean listsItsKeys(ObjectNode schema) {
    JsonNode listed = schema.path("properties");
    return !listed.isEmpty()
        && Stream.of("additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref")
            .noneMatch(schema::has)
        && schema.path("required").valueStream().allMatch(key -> listed.has(key.asString("")));
  }
}
