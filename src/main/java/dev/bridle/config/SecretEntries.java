package dev.bridle.config;

import dev.bridle.base.Json;
import dev.bridle.origin.BareOrigin;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Checks {@code secrets.entries} while its lines are still known, and gives it as JSON. A message
 * never quotes the file, where a slip may have put a value anywhere.
 *
 * @param place names a node's line
 */
record SecretEntries(Path file, Function<Node, String> place) {
  private static final List<String> SOURCES = List.of("file", "env", "value");

  String read(Node entries) {
    ObjectNode all = Json.object();
    members(entries, "the secrets by name").forEach((name, entry) -> all.set(name, entry(entry)));
    return Json.text(all);
  }

  private ObjectNode entry(Node entry) {
    ObjectNode json = Json.object().put("location", file.toAbsolutePath().toString());
    for (var member : members(entry, "description, allowed_urls and keys").entrySet()) {
      Node value = member.getValue();
      switch (member.getKey().toLowerCase(Locale.ROOT).replaceAll("[_ -]", "")) {
        case "description" -> json.put("description", text(value));
        case "allowedurls" -> origins(value, json.withArrayProperty("allowed_urls"));
        case "keys" ->
            members(value, "the keys by name")
                .forEach(
                    (name, key) -> json.withObjectProperty("keys").set(name, source(name, key)));
        default -> throw wrong(value, "A secret has only description, allowed_urls and keys.");
      }
    }
    return json;
  }

  private void origins(Node value, ArrayNode origins) {
    for (Node item : value instanceof SequenceNode list ? list.getValue() : List.of(value)) {
      for (String word : text(item).split("[,\\s]+", -1)) {
        if (!word.isEmpty()) {
          origins.add(
              BareOrigin.parse(word)
                  .orElseThrow(() ->
                      wrong(
                          item,
                          "allowed_urls holds bare origins, such as https://shop.example: with a"
                              + " scheme, and with no path or *."))
                  .toString());
        }
      }
    }
  }

  private ObjectNode source(String name, Node key) {
    if (name.startsWith("_")) {
      throw wrong(key, "No key's name starts with an underscore.");
    }
    Map<String, Node> given = members(key, "one of file, env and value");
    String kind = String.join(",", given.keySet()).toLowerCase(Locale.ROOT);
    if (!SOURCES.contains(kind)) {
      throw wrong(key, "Give a key exactly one of file, env and value.");
    }
    Node node = given.values().iterator().next();
    String text = text(node);
    if (kind.equals("file")) {
      Path folder = file.toAbsolutePath().resolveSibling("");
      text = Types.PATH.reader().read(text.strip(), folder).map(Path::toString).orElse("");
    }
    if (text.isBlank()) {
      throw wrong(node, "Give " + kind + " a value, in quotes if it starts with punctuation.");
    }
    return Json.object().put(kind, text.strip());
  }

  private Map<String, Node> members(Node node, String wanted) {
    if (!(node instanceof MappingNode mapping)) {
      throw wrong(node, "Write " + wanted + " there, indented, each followed by a colon.");
    }
    Map<String, Node> members = new LinkedHashMap<>();
    for (NodeTuple pair : mapping.getValue()) {
      if (members.put(text(pair.getKeyNode()).strip(), pair.getValueNode()) != null) {
        throw wrong(pair.getKeyNode(), "That name is given twice; keep one.");
      }
    }
    return members;
  }

  private String text(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw wrong(node, "Write text there, in quotes if it starts with a bracket.");
  }

  private InvalidSetting wrong(Node node, String advice) {
    return new InvalidSetting("secrets.entries is wrong at " + place.apply(node) + ".", advice);
  }
}
