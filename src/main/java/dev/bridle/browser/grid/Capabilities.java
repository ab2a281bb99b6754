package dev.bridle.browser.grid;

import dev.bridle.base.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a Grid is asked for: what the driver needs, and whatever the operator adds. */
final class Capabilities {
  static final String DOWNLOADS = "se:downloadsEnabled";

  private Capabilities() {}

  static ObjectNode of(String kind, ObjectNode driversOwn, String extra) {
    ObjectNode capabilities = driversOwn.put("browserName", kind);
    merge(capabilities, Json.parse(extra));
    return capabilities;
  }

  /** Objects are merged and lists joined, so that adding a flag does not take ours away. */
  private static void merge(ObjectNode into, JsonNode extra) {
    extra.forEachEntry((name, value) -> {
      if (into.get(name) instanceof ObjectNode object && value.isObject()) {
        merge(object, value);
      } else if (into.get(name) instanceof ArrayNode list && value instanceof ArrayNode more) {
        list.addAll(more);
      } else {
        into.set(name, value);
      }
    });
  }
}
