package dev.bridle.browser.grid;

import dev.bridle.base.Json;
import dev.bridle.browser.BrowserOptions;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a Grid is asked for: what the driver needs, and whatever the operator adds. */
final class Capabilities {
  static final String DOWNLOADS = "se:downloadsEnabled";

  /** What a node calls itself in its stereotypes. */
  static final String NODE = "bridle:node";

  private Capabilities() {}

  static ObjectNode of(
      BrowserOptions options, ObjectNode driversOwn, boolean nodesRecord, String extra) {
    ObjectNode capabilities = driversOwn.put("browserName", options.kind());
    if (options.video() != null) {
      capabilities.put("se:recordVideo", true).put("se:videoName", options.video());
    } else if (nodesRecord) {
      // Such a node records every session that does not say no.
      capabilities.put("se:recordVideo", false);
    }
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
