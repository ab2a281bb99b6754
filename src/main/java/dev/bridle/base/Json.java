package dev.bridle.base;

import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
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
    return Mapper.READER.readTree(text);
  }

  public static JsonNode parse(byte[] bytes, int offset, int length) {
    return Mapper.READER.readTree(bytes, offset, length);
  }

  public static String text(JsonNode value) {
    return Mapper.WRITER.writeValueAsString(value);
  }

  public static byte[] bytes(JsonNode value) {
    return Mapper.WRITER.writeValueAsBytes(value);
  }

  /** The text as a JSON string, quotes included. */
  public static String quote(String text) {
    return text(JsonNodeFactory.instance.stringNode(text));
  }

  private static final class Mapper {
    static final JsonMapper INSTANCE =
        JsonMapper.builder().disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES).build();
    static final ObjectReader READER = INSTANCE.readerFor(JsonNode.class);
    static final ObjectWriter WRITER = INSTANCE.writerFor(JsonNode.class);
  }
}
