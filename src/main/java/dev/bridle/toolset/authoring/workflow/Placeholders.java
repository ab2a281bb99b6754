package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The syntax of {@code {{name | filter(argument)}}}. What does not fit it is ordinary text. */
public final class Placeholders {
  /** A filter, and all that stands between its brackets. */
  record Use(String filter, String arguments) {}

  record Placeholder(String name, List<Use> uses) {}

  private static final Pattern BRACES =
      Pattern.compile("\\{\\{([^{](?:[^{}]++|\\{(?!\\{)|}(?!})){0,200})}}");
  private static final Pattern NAME =
      Pattern.compile("\\s*+([\\p{L}\\p{N}_$][\\p{L}\\p{N}_$.\\[\\]-]*+)\\s*+");
  private static final Pattern USE =
      Pattern.compile("(?s)\\|\\s*+(\\w++)\\s*+(?:\\((.*?)\\)\\s*+(?=\\|\\s*+\\w|\\z))?");

  private Placeholders() {}

  /** Whether the text is one placeholder, and nothing else. */
  public static boolean isOne(String text) {
    Matcher braces = BRACES.matcher(text);
    return braces.matches() && parse(braces.group(1)).isPresent();
  }

  /** The names in the placeholders of all the text in this JSON. */
  public static List<String> namesIn(JsonNode json) {
    return in(json).map(Placeholder::name).distinct().toList();
  }

  /** As {@link #namesIn}, less those whose filters make do without a value. */
  public static List<String> neededIn(JsonNode json) {
    return in(json)
        .filter(each -> each.uses().stream().noneMatch(use -> Filters.needsNoValue(use.filter())))
        .map(Placeholder::name)
        .distinct()
        .toList();
  }

  static List<String> problemsOf(JsonNode step) {
    return in(step)
        .flatMap(placeholder -> placeholder.uses().stream())
        .map(Use::filter)
        .distinct()
        .flatMap(name -> Filters.problemWith(name).stream())
        .toList();
  }

  /** In one pass, so that what a page said is never taken for a placeholder. */
  static JsonNode fill(JsonNode json, Function<Placeholder, Optional<String>> values) {
    if (json.isString()) {
      return StringNode.valueOf(
          BRACES
              .matcher(json.asString())
              .replaceAll(found ->
                  Matcher.quoteReplacement(
                      parse(found.group(1)).flatMap(values).orElse(found.group()))));
    }
    if (json.isArray()) {
      return Json.array().addAll(json.valueStream().map(item -> fill(item, values)).toList());
    }
    if (!json.isObject()) {
      return json;
    }
    ObjectNode filled = Json.object();
    json.forEachEntry((key, value) -> filled.set(key, fill(value, values)));
    return filled;
  }

  private static Stream<Placeholder> in(JsonNode json) {
    return json.isString()
        ? BRACES.matcher(json.asString()).results().flatMap(found -> parse(found.group(1)).stream())
        : json.valueStream().flatMap(Placeholders::in);
  }

  private static Optional<Placeholder> parse(String inside) {
    Matcher name = NAME.matcher(inside);
    if (!name.lookingAt()) {
      return Optional.empty();
    }
    List<Use> uses = new ArrayList<>();
    Matcher use = USE.matcher(inside);
    for (int at = name.end(); at < inside.length(); at = use.end()) {
      if (!use.region(at, inside.length()).lookingAt()) {
        return Optional.empty();
      }
      uses.add(new Use(use.group(1), Objects.requireNonNullElse(use.group(2), "")));
    }
    return Optional.of(new Placeholder(name.group(1), uses));
  }
}
