package dev.bridle.base;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Trees to and from Jackson's streaming layer. A mapper would do the same, but building one delays
 * every command and the first reply, and its set-up for each value outweighs a small message.
 */
public final class JsonTrees {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private JsonTrees() {}

  /** Reads the parser's one value. */
  public static JsonNode read(JsonParser parser) {
    JsonNode value = readValue(parser, parser.nextToken());
    if (parser.nextToken() != null) {
      throw new StreamReadException(parser, "more follows the first value");
    }
    return value;
  }

  private static JsonNode readValue(JsonParser parser, @Nullable JsonToken token) {
    if (token == null) {
      throw new StreamReadException(parser, "it is empty");
    }
    return switch (token) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> readArray(parser);
      case VALUE_STRING -> NODES.stringNode(parser.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(parser);
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      case END_OBJECT, END_ARRAY, PROPERTY_NAME, VALUE_EMBEDDED_OBJECT, NOT_AVAILABLE ->
          throw new StreamReadException(parser, "a value is missing");
    };
  }

  private static ObjectNode readObject(JsonParser parser) {
    ObjectNode object = Json.object();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      object.set(name, readValue(parser, parser.nextToken()));
    }
    return object;
  }

  private static ArrayNode readArray(JsonParser parser) {
    ArrayNode array = Json.array();
    for (JsonToken next = parser.nextToken();
        next != JsonToken.END_ARRAY;
        next = parser.nextToken()) {
      array.add(readValue(parser, next));
    }
    return array;
  }

  private static JsonNode readNumber(JsonParser parser) {
    return switch (parser.getNumberType()) {
      case INT -> NODES.numberNode(parser.getIntValue());
      case LONG -> NODES.numberNode(parser.getLongValue());
      case BIG_INTEGER -> NODES.numberNode(parser.getBigIntegerValue());
      case FLOAT, DOUBLE, BIG_DECIMAL -> {
        double number = parser.getDoubleValue();
        if (!Double.isFinite(number)) {
          throw new StreamReadException(parser, "a number is out of range");
        }
        yield NODES.numberNode(number);
      }
    };
  }

  /** Writes a value, with each name and string passed through {@code mend}. */
  public static void write(JsonGenerator generator, JsonNode value, UnaryOperator<String> mend) {
    switch (value.getNodeType()) {
      case OBJECT -> {
        generator.writeStartObject();
        for (Map.Entry<String, JsonNode> property : value.properties()) {
          generator.writeName(mend.apply(property.getKey()));
          write(generator, property.getValue(), mend);
        }
        generator.writeEndObject();
      }
      case ARRAY -> {
        generator.writeStartArray();
        for (JsonNode element : value) {
          write(generator, element, mend);
        }
        generator.writeEndArray();
      }
      case STRING, BINARY, POJO -> generator.writeString(mend.apply(value.asString()));
      case NUMBER -> {
        if (value.numberValue() instanceof Double || value.numberValue() instanceof Float) {
          generator.writeNumber(value.numberValue().doubleValue());
        } else {
          generator.writeNumber(value.numberValue().toString());
        }
      }
      case BOOLEAN -> generator.writeBoolean(value.booleanValue());
      case NULL, MISSING -> generator.writeNull();
    }
  }
}
