package dev.bridle.server.http;

import io.javalin.http.Handler;
import tools.jackson.databind.node.ObjectNode;

/** The handler of a route that belongs in the OpenAPI document. */
public interface Documented extends Handler {
  /** Its operation there. Asked only when the document is. */
  ObjectNode operation();
}
