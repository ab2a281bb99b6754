package dev.bridle.input;

import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tool or a route, with the schemas that its door publishes, and a way to call it there. */
record Operation(String name, JsonNode takes, JsonNode gives, Function<ObjectNode, Reply> call) {
  record Reply(int status, String body) {}
}
