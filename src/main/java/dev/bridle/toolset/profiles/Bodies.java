package dev.bridle.toolset.profiles;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Lazy;
import dev.bridle.base.Resources;
import dev.bridle.flow.SchemaCheck;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The schemas of {@code profiles-api.yaml}, and the check of a request against them. */
final class Bodies {
  static final List<String> ACTIONS =
      List.of(
          "goto",
          "click",
          "hover",
          "type",
          "press",
          "wait",
          "scroll",
          "snapshot",
          "extract",
          "screenshot",
          "close");

  private static final String ROOT = "body";
  private static final Lazy<JsonNode> WRITTEN =
      new Lazy<>(() -> new YAMLMapper().readTree(Resources.text("profiles-api.yaml")));
  private static final Map<String, ObjectNode> KNOWN = new ConcurrentHashMap<>();

  private Bodies() {}

  /** With all that it names put in place. It must not be changed. */
  static ObjectNode schema(String name) {
    return KNOWN.computeIfAbsent(
        name, _ -> name.equals("Action") ? anyAction() : resolve(WRITTEN.get().required(name)));
  }

  /** Gives the body back, or fails and names its first bad path. */
  static ObjectNode checked(String schema, ObjectNode body) {
    List<String> problems = SchemaCheck.ofValue(ROOT, schema(schema), body);
    if (!problems.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, problems.getFirst().replaceFirst(ROOT + "\\.", ""), "");
    }
    return body;
  }

  /** A query's parameters, as the types that their schema gives them. Others are passed over. */
  static ObjectNode query(String schema, Caller caller) {
    ObjectNode query = Json.object();
    schema(schema)
        .path("properties")
        .forEachEntry((name, property) -> {
          String text = caller.hints().getOrDefault("?" + name, "").strip();
          boolean literal =
              !property.path("type").asString("").equals("string")
                  && text.matches("true|false|0|-?[1-9]\\d{0,14}");
          query.set(
              name,
              text.isEmpty()
                  ? property.get("default")
                  : literal ? Json.parse(text) : Json.orNull(text));
        });
    return checked(schema, query.removeNulls());
  }

  private static ObjectNode anyAction() {
    ObjectNode any = Json.object();
    for (String type : ACTIONS) {
      ObjectNode one = resolve(WRITTEN.get().required(type)).put("title", type);
      one.withObjectProperty("properties")
          .putObject("type")
          .put("type", "string")
          .put("const", type);
      one.withArrayProperty("required").add("type");
      any.withArrayProperty("oneOf").add(one);
    }
    return any;
  }

  private static ObjectNode resolve(JsonNode written) {
    if (written.isString()) {
      return resolve(WRITTEN.get().required(written.asString()));
    }
    ObjectNode schema = ((ObjectNode) written).deepCopy().without(List.of("with", "properties"));
    for (JsonNode other : written.path("with")) {
      schema
          .withObjectProperty("properties")
          .setAll(resolve(other).withObjectProperty("properties"));
    }
    if (written.has("properties")) {
      ObjectNode properties = schema.withObjectProperty("properties");
      written.path("properties").forEachEntry((name, each) -> properties.set(name, resolve(each)));
      if (!schema.has("type")) {
        schema.put("type", "object").put("additionalProperties", false);
      }
    }
    return written.has("items") ? schema.set("items", resolve(written.path("items"))) : schema;
  }
}
