package dev.bridle.server.mcp;

import dev.bridle.base.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A question for the client's user that takes a yes or a no, in the form that every revision has.
 */
final class Elicitation {
  private static final String FIELD = "confirm";

  private Elicitation() {}

  /** Whether a client of these capabilities shows forms. One that names no mode does. */
  static boolean isOffered(JsonNode capabilities) {
    JsonNode modes = capabilities.path("elicitation");
    return modes.isObject() && (modes.has("form") || !modes.has("url"));
  }

  /** With a field, since some clients accept a form that has none without showing it. */
  static ObjectNode request(String question) {
    ObjectNode request = Json.object().put("method", "elicitation/create");
    request
        .putObject("params")
        .put("message", question)
        .putObject("requestedSchema")
        .put("type", "object")
        .putObject("properties")
        .putObject(FIELD)
        .put("type", "boolean")
        .put("title", "Allow this")
        .put("default", true);
    return request;
  }

  static boolean isYes(JsonNode result) {
    JsonNode field = result.path("content").path(FIELD);
    return result.path("action").stringValue("").equals("accept")
        && (field.isMissingNode() || field.booleanValue(false));
  }
}
