package dev.bridle;

import dev.bridle.server.ToolResult;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** What a tool answered. */
public final class Reply {
  private final ToolResult result;
  private final JsonMapper mapper;

  Reply(ToolResult result, JsonMapper mapper) {
    this.result = result;
    this.mapper = mapper;
  }

  /** As a model reads it. If it was cut to the token budget, the field {@code cursor} goes on. */
  public String text() {
    return result.text();
  }

  /** The fields of the REST reply, as strings, numbers, booleans, nulls, lists and maps. */
  public Map<String, @Nullable Object> fields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    result
        .fields()
        .forEachEntry((name, value) -> fields.put(name, mapper.treeToValue(value, Object.class)));
    return fields;
  }

  /** A screenshot's picture. */
  public Optional<byte[]> image() {
    return Optional.ofNullable(result.image())
        .map(image -> Base64.getDecoder().decode(image.base64()));
  }

  @Override
  public String toString() {
    return text();
  }
}
