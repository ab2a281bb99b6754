package dev.bridle.input;

import dev.bridle.base.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** From a schema: good arguments, and copies that each have one thing wrong, at any depth. */
final class BadArguments {
  /** These never get a bare word or number, which a browser would take for another host's name. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?i).*(url|uri|origin|proxy|server|domain|host|site).*");

  private static final Pattern TARGET = Pattern.compile("(?i)target|source|css|.*selector");
  private static final Pattern WAIT = Pattern.compile("(?i)(wait_?)?time(out)?_?(ms)?|ms");
  private static final String ODD = "\0\uD800 %zz ../${a}{{(['\\";

  private final String url;
  private final Set<String> tried = new HashSet<>();

  BadArguments(String url) {
    this.url = url;
  }

  /** What is required, and enough besides for the call to reach the page and end soon. */
  ObjectNode good(JsonNode schema, ObjectNode known) {
    ObjectNode arguments = Json.object();
    for (var property : schema.path("properties").properties()) {
      String name = property.getKey();
      boolean wanted =
          isRequired(schema, name)
              || name.matches("target|selector|css")
              || WAIT.matcher(name).matches();
      if (known.has(name) && isRequired(schema, name)) {
        arguments.set(name, known.get(name));
      } else if (wanted) {
        arguments.set(name, good(name, property.getValue()));
      }
    }
    return arguments;
  }

  /** An optional argument that many tools share, to the letter, is tried on the first of them. */
  List<ObjectNode> bad(JsonNode schema, ObjectNode good) {
    List<ObjectNode> all = new ArrayList<>(List.of(good.deepCopy().put("no_such", 1)));
    for (var property : schema.path("properties").properties()) {
      String name = property.getKey();
      if (isRequired(schema, name)) {
        all.add(good.deepCopy().without(name));
      } else if (!tried.add(name + property.getValue())) {
        continue;
      }
      bad(name, property.getValue()).forEach(value -> all.add(good.deepCopy().set(name, value)));
    }
    return all;
  }

  private List<JsonNode> bad(String name, JsonNode schema) {
    boolean isAddress = ADDRESS.matcher(name).matches();
    String start = isAddress ? url + "?" : "";
    List<JsonNode> values = new ArrayList<>();
    Stream.of("null", "[[null]]", "{\"a\":{}}").map(Json::parse).forEach(values::add);
    values.add(Json.orNull(start + ODD));
    for (JsonNode form : forms(schema)) {
      switch (type(form)) {
        case "integer", "number" -> {
          Stream.of("-1", "0.5", "1e300", "-9223372036854775808", "99999999999999999999")
              .map(Json::parse)
              .forEach(values::add);
          if (form.has("maximum")) {
            BigDecimal past = form.get("maximum").decimalValue().add(BigDecimal.ONE);
            values.add(Json.parse(past.toPlainString()));
          }
        }
        case "array" -> {
          JsonNode item = good(name, form.path("items"));
          values.add(Json.array());
          values.add(Json.array().addAll(Collections.nCopies(3000, item)).addNull());
          bad(name, form.path("items")).forEach(value -> values.add(Json.array().add(value)));
        }
        case "object" -> {
          values.add(Json.object());
          values.add(Json.object().putNull(ODD));
          values.addAll(bad(form, good(form, Json.object())));
        }
        case "boolean" -> values.add(Json.parse("2"));
        default -> {
          values.add(Json.orNull(""));
          values.add(Json.orNull(start + "(a".repeat(150_000)));
          if (!isAddress) {
            values.add(Json.parse("7"));
          }
        }
      }
    }
    if (WAIT.matcher(name).matches()) {
      // A wait that is left out is the default, which takes long and shows nothing.
      values.removeIf(JsonNode::isNull);
    }
    return values.stream().distinct().toList();
  }

  private JsonNode good(String name, JsonNode whole) {
    JsonNode schema = forms(whole).getFirst();
    if (schema.has("const") || schema.has("enum")) {
      return schema.has("const") ? schema.get("const") : schema.path("enum").path(0);
    }
    int least = Math.max(1, schema.path("minimum").asInt(1));
    // A wait whose name gives no unit may be in seconds.
    boolean inMillis = WAIT.matcher(name).matches() && name.matches("(?i).*ms");
    return switch (type(schema)) {
      case "integer", "number" -> Json.parse("" + (inMillis ? Math.max(least, 250) : least));
      case "boolean" -> Json.parse("false");
      case "array" -> Json.array().add(good(name, schema.path("items")));
      case "object" -> good(schema, Json.object());
      default ->
          Json.orNull(
              ADDRESS.matcher(name).matches() ? url : TARGET.matcher(name).matches() ? "#a" : "aa");
    };
  }

  private static List<JsonNode> forms(JsonNode schema) {
    JsonNode forms = schema.path(schema.has("oneOf") ? "oneOf" : "anyOf");
    return forms.isEmpty() ? List.of(schema) : forms.valueStream().toList();
  }

  private static String type(JsonNode schema) {
    JsonNode type = schema.path("type");
    return (type.isArray() ? type.path(0) : type)
        .asString(schema.has("properties") ? "object" : "");
  }

  private static boolean isRequired(JsonNode schema, String name) {
    return schema.path("required").valueStream().anyMatch(it -> it.asString().equals(name));
  }
}
