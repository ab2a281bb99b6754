package dev.bridle.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Json;
import dev.bridle.base.JsonTrees;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.JsonNode;

/**
 * Reads what a browser sends. Of an answer that is too deep or too long to read, the id is kept, so
 * that its caller can be told. An event, such as a console's, only loses what lies too deep.
 */
public final class Messages {
  /** The field that such an answer has in place of its result. */
  public static final String PAST_LIMITS = "pastLimits";

  private static final int KEPT_LEVELS = 100;

  private Messages() {}

  public static JsonNode read(String text) {
    try {
      return Json.parse(text);
    } catch (StreamConstraintsException _) {
      return salvage(text);
    }
  }

  public static JsonNode read(byte[] bytes, int offset, int length) {
    try {
      return Json.parse(bytes, offset, length);
    } catch (StreamConstraintsException _) {
      return salvage(new String(bytes, offset, length, UTF_8));
    }
  }

  /** Skipping a value takes no stack, however deep it is. */
  private static JsonNode salvage(String text) {
    var unlimited =
        StreamReadConstraints.builder()
            .maxNestingDepth(Integer.MAX_VALUE)
            .maxNameLength(Integer.MAX_VALUE);
    var factory = JsonFactory.builder().streamReadConstraints(unlimited.build()).build();
    try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text)) {
      parser.nextToken();
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT && name.equals("id")) {
          return Json.object().put("id", parser.getLongValue()).put(PAST_LIMITS, true);
        }
        parser.skipChildren();
      }
    }
    try (JsonParser parser = new Shallow(factory.createParser(ObjectReadContext.empty(), text))) {
      return JsonTrees.read(parser);
    }
  }

  /** Gives null for whatever lies too deep. */
  private static final class Shallow extends JsonParserDelegate {
    Shallow(JsonParser parser) {
      super(parser);
    }

    @Override
    public @Nullable JsonToken nextToken() {
      JsonToken token = delegate.nextToken();
      if (token == null || delegate.streamReadContext().getNestingDepth() <= KEPT_LEVELS) {
        return token;
      }
      delegate.skipChildren();
      return JsonToken.VALUE_NULL;
    }
  }
}
