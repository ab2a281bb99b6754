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
  /** {@code id} is the browser's name for the tab, and {@code scope} leads to its chosen frame. */
  public record Named(String name, String id, List<Scope.Door> scope) {}

  public static Layout fromJson(JsonNode json) {
    return new Layout(
        json.path("open").valueStream().map(Layout::named).toList(), json.path("last").asInt(0));
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("last", lastNumber);
    ArrayNode open = json.putArray("open");
    for (Named tab : tabs) {
      ObjectNode entry = open.addObject().put("name", tab.name()).put("id", tab.id());
      tab.scope()
          .forEach(door ->
              entry.withArrayProperty("scope").addArray().add(door.document()).add(door.element()));
    }
    return json;
  }

  private static Named named(JsonNode tab) {
    return new Named(
        tab.path("name").asString(""),
        tab.path("id").asString(""),
        tab.path("scope")
            .valueStream()
            .map(door -> new Scope.Door(door.path(0).asString(""), door.path(1).asInt(0)))
            .toList());
  }
}
