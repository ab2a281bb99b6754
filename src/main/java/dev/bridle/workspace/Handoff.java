package dev.bridle.workspace;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A browser's time with a person. It is remembered until the agent has heard of its end.
 *
 * @param id is in its link, so that no link outlives its handoff
 * @param returned whether the person has handed back
 * @param imposed whether the operator took the browser unasked, so that the agent has no say in it
 */
public record Handoff(String id, String reason, Instant until, boolean returned, boolean imposed) {
  /** Whether the person has the browser now. */
  public boolean isOn() {
    return !returned && Instant.now().isBefore(until);
  }

  /** For the agent, while it is on. */
  public Failure refusal() {
    return new Failure(
        ErrorCode.BLOCKED,
        "A person has this browser, until they hand it back or until %s, for: %s."
            .formatted(until, Texts.quote(Texts.shorten(reason, 100))),
        imposed
            ? "Only they can end that. Try again later, or call handoff with wait: true if you have it."
            : "Call handoff with wait: true to wait for that, or with cancel: true to take it back.");
  }

  /** For the agent, once it is not on. */
  public String ending() {
    return returned
        ? "The person has handed the browser back."
        : "The handoff's link expired before anybody handed the browser back.";
  }

  static @Nullable Handoff fromJson(JsonNode json) {
    return json.isObject()
        ? new Handoff(
            json.path("id").asString(""),
            json.path("reason").asString(""),
            Instant.ofEpochSecond(json.path("until").asLong(0)),
            json.path("returned").asBoolean(false),
            json.path("imposed").asBoolean(false))
        : null;
  }

  ObjectNode toJson() {
    return Json.object()
        .put("id", id)
        .put("reason", reason)
        .put("until", until.getEpochSecond())
        .put("returned", returned)
        .put("imposed", imposed);
  }
}
