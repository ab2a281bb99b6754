package dev.bridle.flow;

import dev.bridle.base.Json;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One step of a {@link Flow}. {@code number} counts from 1. */
public record FlowStep(int number, ObjectNode json) {
  private static final int USUAL_BACKOFF_MS = 500;

  public String tool() {
    return json.path("tool").asString("").strip().toLowerCase(Locale.ROOT);
  }

  public ObjectNode args() {
    return json.path("args") instanceof ObjectNode args ? args : Json.object();
  }

  /** The name under which later steps can use its result. */
  public @Nullable String id() {
    return text("id");
  }

  public @Nullable String note() {
    return text("note");
  }

  /** Whether the run goes on if it fails. */
  public boolean isOptional() {
    return json.path("optional").asBoolean(false)
        || json.path("onError").asString("").strip().equalsIgnoreCase("continue");
  }

  /** Whether the report holds its result. */
  public boolean returns() {
    return json.path("return").asBoolean(false);
  }

  /** How often it is tried in all. */
  public int attempts() {
    JsonNode retry = json.path("retry");
    return (retry.isObject() ? retry.path("attempts") : retry).asInt(1);
  }

  /** The pause between two attempts. */
  public Duration backoff() {
    return Duration.ofMillis(json.path("retry").path("backoff_ms").asInt(USUAL_BACKOFF_MS));
  }

  private @Nullable String text(String key) {
    String text = json.path(key).asString("");
    return text.isEmpty() || json.path(key).isNull() ? null : text;
  }
}
