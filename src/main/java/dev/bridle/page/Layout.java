package dev.bridle.page;

import dev.bridle.base.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a workspace calls its tabs, in terms that hold on any connection.
 *
 * @param tabs by last use: the current one is the last
 * @param lastNumber in the newest name that was given
 */
public record Layout(List<Named> tabs, int lastNumber) {
  /** {@code id} is the browser's name for the tab. */
  public record Named(String name, String id) {}

  public static Layout fromJson(JsonNode json) {
    return new Layout(
        json.path("open")
            .valueStream()
            .map(tab -> new Named(tab.path("name").asString(""), tab.path("id").asString("")))
            .toList(),
        json.path("last").asInt(0));
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("last", lastNumber);
    ArrayNode open = json.putArray("open");
    tabs.forEach(tab -> open.addObject().put("name", tab.name()).put("id", tab.id()));
    return json;
  }
}
