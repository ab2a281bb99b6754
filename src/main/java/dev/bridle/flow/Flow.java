package dev.bridle.flow;

import dev.bridle.base.Json;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** A flow's document. Only one that has passed a {@link FlowCheck} is known to make sense. */
public record Flow(ObjectNode json) {
  /** The version of the document, which a stored one holds as {@code format}. */
  public static final int FORMAT = 1;

  private static final int USUAL_SECONDS = 120;

  public String name() {
    return json.path("name").asString("");
  }

  public String description() {
    return json.path("description").asString("");
  }

  /** The JSON Schema of its parameters, which is an object's even if it has none. */
  public ObjectNode parameters() {
    ObjectNode schema = Json.object().put("type", "object");
    if (json.path("parameters") instanceof ObjectNode declared) {
      schema.setAll(declared.deepCopy());
    }
    if (!schema.path("properties").isObject()) {
      schema.putObject("properties");
    }
    return schema;
  }

  /** No step starts later than this after the first. */
  public Duration timeout() {
    return Duration.ofMillis(Math.round(json.path("timeout").asDouble(USUAL_SECONDS) * 1000));
  }

  public List<FlowStep> steps() {
    return IntStream.range(0, json.path("steps").size())
        .mapToObj(i ->
            new FlowStep(
                i + 1,
                json.path("steps").path(i) instanceof ObjectNode step ? step : Json.object()))
        .toList();
  }

  /** The same flow under this name. */
  public Flow named(String name) {
    ObjectNode renamed = Json.object().put("name", name);
    renamed.setAll(json.deepCopy().without("name"));
    return new Flow(renamed);
  }
}
