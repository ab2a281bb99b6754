package dev.bridle.base;

import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** JSON trees, read and written the same way everywhere. */
public final class Json {
  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  /** Throws {@link tools.jackson.core.JacksonException} unless the text is one JSON value. */
  public static JsonNode parse(String text) {
    return Mapper.INSTANCE.readTree(text);
  }

  public static JsonNode parse(byte[] bytes, int offset, int length) {
    return Mapper.INSTANCE.readTree(bytes, offset, length);
  }

  public static String text(JsonNode value) {
    return Mapper.INSTANCE.writeValueAsString(value);
  }

  public static byte[] bytes(JsonNode value) {
    return Mapper.INSTANCE.writeValueAsBytes(value);
  }

  /** The text as a JSON string, quotes included. */
  public static String quote(String text) {
    return text(JsonNodeFactory.instance.stringNode(text));
  }

  private static final class Mapper {
    static final JsonMapper INSTANCE =
        JsonMapper.builder().disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES).build();
  }
}
