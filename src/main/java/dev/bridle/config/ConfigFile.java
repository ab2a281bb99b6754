package dev.bridle.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Settings in a YAML file. Values stay text until their setting reads them, so {@code 0123} is a
 * good token.
 */
final class ConfigFile {
  private static final int MAX_ALIASES = 20;

  private final Path file;
  private final List<Given> values = new ArrayList<>();
  private final Map<String, Integer> lineOfKey = new HashMap<>();

  private ConfigFile(Path file) {
    this.file = file;
  }

  static List<Given> read(Path file) {
    ConfigFile reader = new ConfigFile(file);
    for (Node document : reader.parse(TextFile.read(file))) {
      if (document instanceof MappingNode mapping) {
        reader.readSection("", mapping);
      } else if (!isEmpty(document)) {
        throw new InvalidSetting(
            "There are no keys at " + reader.place(document) + ".",
            "Write a setting a line, with a space after the colon: \"port: 8000\".");
      }
    }
    return reader.values;
  }

  private List<Node> parse(String text) {
    try {
      return Yaml.documents(text, MAX_ALIASES);
    } catch (Yaml.Unreadable e) {
      throw e.isMalformed()
          ? new InvalidSetting(
              "The YAML is malformed at line %d of %s.".formatted(e.line(), file),
              "Indent with spaces, not tabs, put a space after each colon, and quote a value that"
                  + " holds punctuation.")
          : new InvalidSetting(
              "%s has control characters, endless nesting, more than %d aliases or too much in them, near line %d."
                  .formatted(file, MAX_ALIASES, e.line()),
              "Write plain keys and values.");
    }
  }

  private void readSection(String section, MappingNode mapping) {
    for (NodeTuple pair : mapping.getValue()) {
      Node keyNode = pair.getKeyNode();
      Node value = pair.getValueNode();
      String key = section + (keyNode instanceof ScalarNode name ? name.getValue().strip() : "?");
      refuseIfRetired(key, keyNode, value);
      Optional<Setting<?>> setting = named(key);
      if (value instanceof MappingNode inner && section.isEmpty() && isSection(key)) {
        readSection(key + ".", inner);
      } else if (setting.isPresent()) {
        readValue(setting.get(), keyNode, value);
      } else if (!isSection(key) || !isEmpty(value)) {
        throw unknown(key, keyNode);
      }
    }
  }

  private void refuseIfRetired(String key, Node keyNode, Node value) {
    List<String> keys = new ArrayList<>(List.of(bare(key)));
    if (value instanceof MappingNode inner && !isSection(key)) {
      for (NodeTuple pair : inner.getValue()) {
        keys.add(pair.getKeyNode() instanceof ScalarNode name ? bare(key + name.getValue()) : "");
      }
    }
    for (String retired : PlainVariables.RETIRED.keySet()) {
      if (keys.contains(bare(retired))) {
        throw PlainVariables.retired(retired, place(keyNode));
      }
    }
  }

  private void readValue(Setting<?> setting, Node key, Node value) {
    if (isEmpty(value)) {
      return;
    }
    if (setting.key().equals(Keys.CONFIG_FILE.key())) {
      throw new InvalidSetting(
          "config_file cannot be set in a file (" + place(key) + ").", "Use --config-file.");
    }
    Integer earlier = lineOfKey.put(setting.key(), Yaml.line(key.getStartMark()));
    if (earlier != null) {
      throw new InvalidSetting(
          "%s is set at line %d and again at %s.".formatted(setting.key(), earlier, place(key)),
          "Keep one.");
    }
    Path folder = file.toAbsolutePath().resolveSibling("");
    values.add(new Given(setting, text(setting, value), place(key), folder));
  }

  private String text(Setting<?> setting, Node value) {
    if (setting.equals(SecretKeys.ENTRIES)) {
      return new SecretEntries(file, this::place).read(value);
    }
    if (value instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    if (setting.type().label().equals(Type.JSON) && value instanceof MappingNode) {
      return YamlAsJson.write(value, "%s (from %s)".formatted(setting.key(), place(value)));
    }
    if (setting.type().hasParts() && value instanceof MappingNode parts) {
      return partsOf(setting, parts);
    }
    if ((setting.is(Type.Kind.LIST) || setting.type().hasParts())
        && value instanceof SequenceNode list
        && list.getValue().stream().allMatch(ScalarNode.class::isInstance)) {
      return list.getValue().stream()
          .map(item -> ((ScalarNode) item).getValue())
          .collect(Collectors.joining(setting.type().betweenItems()));
    }
    throw new InvalidSetting(
        "%s cannot hold a nested value (from %s).".formatted(setting.key(), place(value)),
        "Allowed: " + setting.type().allowed() + ".");
  }

  private String partsOf(Setting<?> setting, MappingNode mapping) {
    Map<String, String> parts = new HashMap<>();
    for (NodeTuple part : mapping.getValue()) {
      if (!(part.getKeyNode() instanceof ScalarNode name)
          || part.getValueNode() instanceof MappingNode
          || parts.put(name.getValue(), partText(setting, part.getValueNode())) != null) {
        throw new InvalidSetting(
            "%s has a part that is nested or given twice (from %s)."
                .formatted(setting.key(), place(part.getKeyNode())),
            "Allowed: " + setting.type().allowed() + ".");
      }
    }
    return Fields.write(parts);
  }

  private String partText(Setting<?> setting, Node value) {
    return value instanceof ScalarNode scalar
        ? scalar.getValue()
        : text(setting, value).replace('\n', ',');
  }

  private InvalidSetting unknown(String key, Node node) {
    // "token:abc" with no space is one key to YAML: show nothing past the colon.
    String name = key.replaceAll("(?s)[:=].*", "");
    String section = name.substring(0, name.lastIndexOf('.') + 1);
    String wanted = isSection(name) ? name : section;
    List<String> allowed =
        Keys.all().stream()
            .map(Setting::key)
            .filter(known -> !isSection(wanted) || bare(known).startsWith(bare(wanted)))
            .toList();
    return new InvalidSetting(
        "%s is not a setting (from %s).".formatted(Setting.quote(name), place(node)),
        "Allowed: " + String.join(", ", allowed) + ".");
  }

  private static Optional<Setting<?>> named(String key) {
    return Keys.all().stream()
        .filter(setting -> setting.names().stream().anyMatch(name -> bare(name).equals(bare(key))))
        .findFirst();
  }

  private static boolean isSection(String key) {
    String prefix = bare(key) + ".";
    return Keys.all().stream().anyMatch(setting -> setting.key().startsWith(prefix));
  }

  /** What is left of a key once letter case and the choice of separator are set aside. */
  private static String bare(String key) {
    return key.toLowerCase(Locale.ROOT).replaceAll("[._ -]", "");
  }

  private static boolean isEmpty(Node node) {
    return node instanceof ScalarNode scalar
        && scalar.isPlain()
        && List.of("", "~", "null").contains(scalar.getValue().toLowerCase(Locale.ROOT));
  }

  private String place(Node node) {
    return "line " + Yaml.line(node.getStartMark()) + " of " + file;
  }
}
