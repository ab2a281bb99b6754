package dev.bridle.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A checked-in copy of what clients rely on: entries by name, each with the schema that it {@code
 * takes}, the schema that it {@code gives}, and lists of what else it has. All may grow, and
 * nothing may shrink.
 */
record Pin(Path file) {
  private static final Set<String> PROSE = Set.of("description", "title", "examples", "$schema");
  private static final List<String> FLOORS =
      List.of("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties");
  private static final List<String> CEILINGS =
      List.of("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties");
  private static final List<String> RULES =
      List.of("pattern", "format", "const", "multipleOf", "uniqueItems", "not", "allOf");

  JsonNode read() throws IOException {
    return Files.exists(file) ? Json.parse(Files.readString(file)) : Json.object();
  }

  /** Rewrites the copy only if nothing breaks, so that can only add to it. */
  void check(ObjectNode now, boolean regenerate) throws IOException {
    assertThat(breaks(read(), now)).as("Changes that break the clients of " + file).isEmpty();
    if (regenerate) {
      Files.writeString(
          file,
          now.propertyStream()
              .map(entry -> Json.quote(entry.getKey()) + ":" + Json.text(entry.getValue()))
              .sorted()
              .collect(Collectors.joining(",\n", "{\n", "\n}\n")));
    }
    assertThat(read()).as(file + ", which -Dregenerate writes").isNotEmpty();
  }

  static JsonNode withoutProse(JsonNode schema) {
    if (!schema.isObject()) {
      return schema.isArray()
          ? Json.array().addAll(schema.valueStream().map(Pin::withoutProse).toList())
          : schema;
    }
    ObjectNode bare = Json.object();
    schema.forEachEntry((keyword, value) -> {
      if (keyword.equals("properties")) {
        value.forEachEntry(
            (name, each) -> bare.withObjectProperty(keyword).set(name, withoutProse(each)));
      } else if (!PROSE.contains(keyword)) {
        bare.set(keyword, withoutProse(value));
      }
    });
    return bare;
  }

  static List<String> breaks(JsonNode pinned, JsonNode now) {
    List<String> breaks = new ArrayList<>();
    for (var entry : pinned.properties()) {
      if (!now.has(entry.getKey())) {
        breaks.add(entry.getKey() + " is gone");
        continue;
      }
      for (var part : entry.getValue().properties()) {
        String at = entry.getKey() + " " + part.getKey();
        JsonNode was = part.getValue();
        JsonNode is = now.path(entry.getKey()).path(part.getKey());
        switch (part.getKey()) {
          case "takes" -> takes(at, was, is, breaks);
          case "gives" -> gives(at, was, is, breaks);
          case "order" -> {
            if (!is.valueStream().limit(was.size()).toList().equals(was.valueStream().toList())) {
              breaks.add(at + " has changed");
            }
          }
          default -> lost(was, is).forEach(each -> breaks.add(at + " has lost " + each));
        }
      }
    }
    return breaks;
  }

  /** Whatever fitted before must fit now, and mean the same. */
  private static void takes(String at, JsonNode was, JsonNode is, List<String> breaks) {
    if (!alternatives(was).isEmpty() || !alternatives(is).isEmpty()) {
      for (JsonNode form : forms(was)) {
        if (forms(is).stream().noneMatch(other -> stillTakes(form, other))) {
          breaks.add(at + " no longer takes " + form);
        }
      }
      return;
    }
    for (String keyword : List.of("type", "enum")) {
      Set<String> lost = lost(was.path(keyword), is.path(keyword));
      if (words(is.path("type")).contains("number")) {
        lost.remove("integer");
      }
      if (is.has(keyword) && (!was.has(keyword) || !lost.isEmpty())) {
        breaks.add(at + " has a narrower " + keyword);
      }
    }
    for (String keyword : is.propertyNames()) {
      int way = FLOORS.contains(keyword) ? 1 : CEILINGS.contains(keyword) ? -1 : 0;
      boolean tighter =
          way == 0
              ? RULES.contains(keyword) && !is.get(keyword).equals(was.get(keyword))
              : !was.has(keyword)
                  || way * (is.get(keyword).asDouble() - was.get(keyword).asDouble()) > 0;
      if (tighter) {
        breaks.add(at + " has a tighter " + keyword);
      }
    }
    if (was.has("default") && !was.get("default").equals(is.get("default"))) {
      breaks.add(at + " has another default");
    }
    lost(is.path("required"), was.path("required"))
        .forEach(name -> breaks.add(at + " now requires " + name));
    if (isClosed(is) && !isClosed(was)) {
      breaks.add(at + " now refuses other members");
    }
    within(at, was, is, breaks, Pin::takes);
  }

  /** Whatever a client could read before is still there, with no type that it has not met. */
  private static void gives(String at, JsonNode was, JsonNode is, List<String> breaks) {
    if (was.has("type")
        && (!is.has("type") || !lost(is.path("type"), was.path("type")).isEmpty())) {
      breaks.add(at + " has another type");
    }
    lost(was.path("required"), is.path("required"))
        .forEach(name -> breaks.add(at + " may now lack " + name));
    for (int i = 0; i < alternatives(was).size(); i++) {
      gives(at + "|" + i, alternatives(was).path(i), alternatives(is).path(i), breaks);
    }
    within(at, was, is, breaks, Pin::gives);
  }

  private interface Comparison {
    void compare(String at, JsonNode was, JsonNode is, List<String> breaks);
  }

  private static void within(
      String at, JsonNode was, JsonNode is, List<String> breaks, Comparison comparison) {
    for (var member : was.path("properties").properties()) {
      String inner = at + "." + member.getKey();
      if (is.path("properties").has(member.getKey())) {
        comparison.compare(
            inner, member.getValue(), is.path("properties").get(member.getKey()), breaks);
      } else {
        breaks.add(inner + " is gone");
      }
    }
    for (String keyword : List.of("items", "additionalProperties")) {
      if (was.path(keyword).isObject() || (is.path(keyword).isObject() && !was.has(keyword))) {
        comparison.compare(at + "[]", was.path(keyword), is.path(keyword), breaks);
      }
    }
  }

  private static boolean stillTakes(JsonNode was, JsonNode is) {
    List<String> breaks = new ArrayList<>();
    takes("", was, is, breaks);
    return breaks.isEmpty();
  }

  private static JsonNode alternatives(JsonNode schema) {
    return schema.path(schema.has("oneOf") ? "oneOf" : "anyOf");
  }

  /** Each alternative, with what stands beside them all. */
  private static List<JsonNode> forms(JsonNode schema) {
    if (alternatives(schema).isEmpty()) {
      return List.of(schema);
    }
    ObjectNode shared = ((ObjectNode) schema).deepCopy().without(List.of("oneOf", "anyOf"));
    return alternatives(schema)
        .valueStream()
        .<JsonNode>map(form -> shared.deepCopy().setAll((ObjectNode) form))
        .toList();
  }

  private static boolean isClosed(JsonNode schema) {
    return schema.path("additionalProperties").toString().equals("false");
  }

  private static Set<String> lost(JsonNode was, JsonNode is) {
    Set<String> lost = words(was);
    lost.removeAll(words(is));
    return lost;
  }

  private static Set<String> words(JsonNode oneOrMany) {
    Set<String> words = new TreeSet<>();
    for (JsonNode each : oneOrMany.isValueNode() ? List.of(oneOrMany) : oneOrMany) {
      words.add(each.isString() ? each.asString() : each.toString());
    }
    return words;
  }
}
