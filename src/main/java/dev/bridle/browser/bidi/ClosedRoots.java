package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds the closed shadow roots that the HTML parser made. The protocol shows the root of any
 * element that it writes out, so the sandbox hands it those that might have one.
 */
final class ClosedRoots {
  private ClosedRoots() {}

  static void reveal(BidiFrame frame, Deadline deadline) {
    ArrayNode roots = closedAmong(frame.evaluate("bidi.possibleHosts()", deadline));
    while (!roots.isEmpty()) {
      ObjectNode adoption =
          Json.object().put("functionDeclaration", "(...roots) => bidi.possibleHosts(roots)");
      adoption.set("arguments", roots);
      roots = closedAmong(frame.run("script.callFunction", adoption, deadline));
    }
  }

  private static ArrayNode closedAmong(JsonNode elements) {
    ArrayNode roots = Json.array();
    for (JsonNode element : elements.path("value")) {
      JsonNode root = element.path("value").path("shadowRoot");
      if (root.path("value").path("mode").asString("").equals("closed")) {
        roots.addObject().set("sharedId", root.path("sharedId"));
      }
    }
    return roots;
  }
}
