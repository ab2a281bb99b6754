package dev.bridle.config;

import dev.bridle.base.Json;
import java.util.Locale;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Writes a value of the settings file as JSON, for a setting that takes any object. */
final class YamlAsJson {
  /** Aliases can make a short file endless. */
  private static final int MOST_VALUES = 500;

  private final String subject;
  private int values;

  private YamlAsJson(String subject) {
    this.subject = subject;
  }

  /** {@code subject} names the value in a refusal. */
  static String write(Node node, String subject) {
    return new YamlAsJson(subject).text(node);
  }

  private String text(Node node) {
    if (++values > MOST_VALUES) {
      throw new InvalidSetting(
          "%s holds more than %d values.".formatted(subject, MOST_VALUES), "Make it smaller.");
    }
    return switch (node) {
      case MappingNode mapping ->
          mapping.getValue().stream()
              .map(pair -> key(pair.getKeyNode()) + ":" + text(pair.getValueNode()))
              .collect(Collectors.joining(",", "{", "}"));
      case SequenceNode list ->
          list.getValue().stream().map(this::text).collect(Collectors.joining(",", "[", "]"));
      case ScalarNode scalar when scalar.isPlain() && isLiteral(scalar.getValue()) ->
          scalar.getValue().toLowerCase(Locale.ROOT);
      default -> key(node);
    };
  }

  private String key(Node node) {
    if (node instanceof ScalarNode scalar) {
      return Json.quote(scalar.getValue());
    }
    throw new InvalidSetting(subject + " has a key that is not text.", "Quote it.");
  }

  private static boolean isLiteral(String text) {
    return text.matches("(?i)true|false|null|-?(0|[1-9][0-9]*)(\\.[0-9]+)?");
  }
}
