package dev.bridle.flow.history;

import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The values that the journal withheld. Each becomes a parameter, which only a name can tell. */
final class Gaps {
  private static final String PASSWORD = "(?is).*(pass|pwd|secret).*|pw|pin";
  private static final String REPETITION =
      "(?is).*\\b(confirm|repeat|again|re-?type|re-?enter|verify)\\b.*";

  /** Where the value goes, and what it was for. */
  private record Gap(ObjectNode arguments, String key, String purpose, boolean password) {}

  private final List<Gap> gaps = new ArrayList<>();

  /** Notes what is missing from this argument of a step. {@code field} names its target. */
  void note(String tool, ObjectNode arguments, String key, String field) {
    if (arguments.path(key) instanceof ObjectNode inner) {
      inner.propertyNames().stream()
          .filter(name -> Json.text(inner.path(name)).contains(Concealed.MASK))
          .forEach(name -> gaps.add(new Gap(inner, name, name, true)));
    } else if (Json.text(arguments.path(key)).contains(Concealed.MASK)) {
      boolean typed = tool.matches("fill|type");
      boolean whole = arguments.path(key).asString("").equals(Concealed.MASK);
      gaps.add(new Gap(arguments, key, typed ? field : key, typed && whole));
    }
  }

  /**
   * Gives each a parameter: one of the {@code unused}, which is then taken from those, or a new one
   * among the {@code properties}.
   */
  void fill(List<String> unused, ObjectNode properties, List<String> warnings) {
    String lastPassword = null;
    for (Gap gap : gaps) {
      Optional<String> given = match(gap, unused);
      String name;
      if (given.isPresent()) {
        name = given.get();
        unused.remove(name);
      } else if (lastPassword != null && gap.password() && gap.purpose().matches(REPETITION)) {
        name = lastPassword;
      } else {
        name = declare(gap, properties);
        warnings.add(
            "What was given as %s was not kept, so it is the parameter %s. For a password, prefer fill with secret."
                .formatted(gap.key(), name));
      }
      if (gap.password()) {
        properties.withObjectProperty(name).put("format", "password");
        lastPassword = name;
      }
      gap.arguments().put(gap.key(), "${" + name + "}");
    }
  }

  private Optional<String> match(Gap gap, List<String> unused) {
    Set<String> purpose = words(gap.purpose());
    List<String> possible =
        unused.stream().filter(name -> name.matches(PASSWORD) == gap.password()).toList();
    boolean alone = gaps.stream().filter(each -> each.password() == gap.password()).count() == 1;
    return unused.stream()
        .filter(name -> !words(name).isEmpty() && purpose.containsAll(words(name)))
        .max(Comparator.comparingInt(name -> words(name).size()))
        .or(() -> possible.stream().filter(_ -> alone && possible.size() == 1).findAny());
  }

  private static String declare(Gap gap, ObjectNode properties) {
    String words =
        gap.purpose()
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    String name = words.isEmpty() ? gap.key() : words;
    while (properties.has(name)) {
      name += "_2";
    }
    properties.putObject(name).put("type", "string");
    return name;
  }

  private static Set<String> words(String name) {
    return Stream.of(name.split("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})", -1))
        .map(word -> word.toLowerCase(Locale.ROOT).replaceFirst("^old$", "current"))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toSet());
  }
}
