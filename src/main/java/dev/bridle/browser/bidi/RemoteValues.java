package dev.bridle.browser.bidi;

import dev.bridle.base.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads JavaScript values as the protocol writes them. */
final class RemoteValues {
  private static final int SHOWN_MEMBERS = 100;

  private RemoteValues() {}

  /** Plain data as JSON. Anything else is null. */
  static JsonNode plain(JsonNode remote) {
    return plain(remote, new HashMap<>());
  }

  /** An object that occurs twice is written out only once. */
  private static JsonNode plain(JsonNode remote, Map<String, JsonNode> seen) {
    JsonNode value = remote.path("value");
    String identity = remote.path("internalId").asString("");
    if (value.isMissingNode()) {
      return seen.getOrDefault(identity, NullNode.getInstance());
    }
    JsonNode result =
        switch (remote.path("type").asString("")) {
          case "string", "boolean" -> value;
          case "number" -> value.asString("").equals("-0") ? IntNode.valueOf(0) : value;
          case "array" -> {
            ArrayNode array = Json.array();
            value.forEach(member -> array.add(plain(member, seen)));
            yield array;
          }
          case "object" -> {
            ObjectNode object = Json.object();
            value.forEach(pair -> object.set(pair.path(0).asString(""), plain(pair.path(1), seen)));
            yield object;
          }
          default -> NullNode.getInstance();
        };
    if (!identity.isEmpty()) {
      seen.put(identity, result);
    }
    return result;
  }

  /** In a line, as a console does: the members of an object, but not theirs. */
  static String show(JsonNode remote) {
    String type = remote.path("type").asString("");
    boolean array = type.equals("array");
    if (!remote.has("value") || !(array || type.equals("object"))) {
      return brief(remote);
    }
    var members = new StringJoiner(", ", array ? "[" : "{", array ? "]" : "}");
    remote
        .path("value")
        .valueStream()
        .limit(SHOWN_MEMBERS)
        .map(each -> array ? brief(each) : each.path(0).asString("") + ": " + brief(each.path(1)))
        .forEach(members::add);
    return (remote.path("value").size() > SHOWN_MEMBERS ? members.add("…") : members).toString();
  }

  private static String brief(JsonNode remote) {
    JsonNode value = remote.path("value");
    String type = remote.path("type").asString("");
    return switch (type) {
      case "string", "number", "boolean", "date" -> value.asString("");
      case "bigint" -> value.asString("") + "n";
      case "array" -> "Array(" + value.size() + ")";
      case "object" -> "Object";
      case "regexp" ->
          "/" + value.path("pattern").asString("") + "/" + value.path("flags").asString("");
      case "node" -> value.path("localName").asString("node");
      default -> type;
    };
  }
}
