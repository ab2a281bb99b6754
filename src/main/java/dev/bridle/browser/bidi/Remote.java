package dev.bridle.browser.bidi;

import dev.bridle.browser.driver.Connection;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The browser's end of the session. It runs commands side by side, not in the order sent. */
record Remote(Connection connection, Intercepts intercepts) {
  Remote(Connection connection) {
    this(connection, new Intercepts());
  }

  CompletableFuture<JsonNode> ask(String method, ObjectNode parameters) {
    return connection.send("", method, parameters);
  }

  /** For a command whose failure can only mean that its subject is gone, which events report. */
  void tell(String method, ObjectNode parameters) {
    var _ = ask(method, parameters);
  }
}
