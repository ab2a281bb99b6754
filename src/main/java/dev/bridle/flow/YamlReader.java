package dev.bridle.flow;

import static dev.bridle.config.Yaml.line;

import dev.bridle.base.Json;
import dev.bridle.config.Yaml;
import dev.bridle.flow.FlowText.Place;
import java.math.BigDecimal;
import java.util.List;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.DecimalNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads YAML as JSON, noting where each value stands. 007 and 1.10 lose none of their digits. */
final class YamlReader {
  private static final int MOST_ALIASES = 50;

  private final Places places;

  private YamlReader(Places places) {
    this.places = places;
  }

  static JsonNode read(String text, Places places) {
    List<Node> documents;
    try {
      documents = Yaml.documents(text, MOST_ALIASES);
    } catch (Yaml.Unreadable e) {
      if (!e.isMalformed()) {
        throw endless();
      }
      throw FlowText.invalid(
          "The flow is neither YAML nor JSON: line %d is malformed.".formatted(e.line()),
          text.stripLeading().startsWith("```")
              ? "Remove the lines of backticks around it."
              : "Indent with spaces, not tabs, close every bracket and quote, and quote a value that"
                  + " holds punctuation, such as \"${name}\".");
    }
    documents.removeIf(node -> node instanceof ScalarNode scalar && scalar.getValue().isEmpty());
    if (documents.size() != 1) {
      throw FlowText.invalid(
          documents.isEmpty() ? "The flow is empty." : "The file holds several YAML documents.",
          "Write one flow, with a name and a list of steps.");
    }
    return new YamlReader(places).value(documents.getFirst(), "", 0);
  }

  private JsonNode value(Node node, String pointer, int depth) {
    if (depth > Yaml.DEEPEST) {
      throw endless();
    }
    places.add(pointer, placeOf(node));
    if (node instanceof MappingNode mapping) {
      ObjectNode object = Json.object();
      for (NodeTuple pair : mapping.getValue()) {
        String key = keyOf(pair.getKeyNode());
        if (object.has(key)) {
          throw FlowText.twice(key, line(pair.getKeyNode().getStartMark()));
        }
        String inner = pointer + "/" + key.replace("~", "~0").replace("/", "~1");
        object.set(key, value(pair.getValueNode(), inner, depth + 1));
      }
      return object;
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode array = Json.array();
      for (Node item : sequence.getValue()) {
        array.add(value(item, pointer + "/" + array.size(), depth + 1));
      }
      return array;
    }
    return scalar((ScalarNode) node);
  }

  private static String keyOf(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw FlowText.invalid(
        "Line %d has a key that is not text.".formatted(line(node.getStartMark())), "Quote it.");
  }

  private static JsonNode scalar(ScalarNode node) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    String text = node.getValue();
    if (!node.isPlain()) {
      return nodes.stringNode(text);
    }
    if (text.matches("(?i)|~|null")) {
      return nodes.nullNode();
    }
    if (text.matches("(?i)true|false")) {
      return nodes.booleanNode(Boolean.parseBoolean(text));
    }
    if (text.matches("0|-?[1-9]\\d{0,17}")) {
      return Json.parse(text);
    }
    return text.matches("-?(0|[1-9]\\d{0,17})\\.\\d{1,6}")
        ? new DecimalNode(new BigDecimal(text))
        : nodes.stringNode(text);
  }

  private static Place placeOf(Node node) {
    boolean inline =
        node.getAnchor().isEmpty()
            && (node instanceof ScalarNode scalar
                ? scalar.getScalarStyle() != ScalarStyle.LITERAL
                    && scalar.getScalarStyle() != ScalarStyle.FOLDED
                : ((CollectionNode<?>) node).getFlowStyle() == FlowStyle.FLOW);
    return new Place(
        line(node.getStartMark()),
        inline ? node.getStartMark().map(Mark::getIndex).orElse(0) : 0,
        inline ? node.getEndMark().map(Mark::getIndex).orElse(0) : 0);
  }

  private static RuntimeException endless() {
    return FlowText.invalid(
        "The flow has control characters, endless nesting, too many values or too many aliases.",
        "Write plain keys and values.");
  }
}
