package dev.bridle.flow.history;

import dev.bridle.action.Journal;
import dev.bridle.base.Json;
import dev.bridle.flow.Paths;
import dev.bridle.flow.element.Wording;
import dev.bridle.text.Concealed;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns the effects that a step had into its {@code then}: few, and loose enough to hold again. */
final class Expectations {
  private static final int MOST_TEXTS = 3;
  private static final int MOST_WORDS = 6;

  private Expectations() {}

  /** {@code isRead} if the next step reads or checks the page, which then likely shows a result. */
  static ObjectNode of(JsonNode entry, JsonNode step, boolean isRead, Generaliser values) {
    boolean varies = Locating.isOpen(step.path("element").toString());
    JsonNode seen = entry.path(Journal.FOOTPRINT);
    String tool = entry.path("tool").asString();
    ObjectNode then = Json.object();
    String url = entry.path("url").asString("");
    if (!seen.path("dialog").asString("").isEmpty()) {
      return then.put("dialog", seen.path("dialog").asString());
    }
    if (url.startsWith("http") && !Paths.of(url).equals(Paths.of(seen.path("page").asString("")))) {
      boolean anywhere = step.path("args").path("url").asString("").matches("\\$\\{[^}]+}");
      return anywhere || url.contains(Concealed.MASK)
          ? then
          : then.put("path", path(url, varies, values));
    }
    boolean commits =
        tool.matches("click|press|drag|upload|dialog")
            || entry.path("arguments").path("submit").asBoolean(false);
    if (!commits || !seen.path("changed").asBoolean(false)) {
      return then;
    }
    List<String> texts =
        texts(seen.path("lines"), varies || (isRead && values.hasUsedAny()), values);
    // One control alone is too easily reworded.
    if (texts.isEmpty() || (texts.size() == 1 && texts.getFirst().matches("(?s)[a-z]+ \".*"))) {
      return then.put("changed", true);
    }
    texts.forEach(then.putArray("shows")::add);
    return then;
  }

  /** An element that a parameter chooses leads to a page of its own. */
  private static String path(String url, boolean varies, Generaliser values) {
    String whole = values.url(url.replaceFirst("^(\\w+://[^/?#]*).*", "$1") + Paths.of(url));
    String path =
        withoutNumbers(whole.startsWith("${") ? whole : values.url(Paths.of(url)), "[^/#]");
    return varies && !path.contains("*") && path.lastIndexOf("${") <= 0
        ? path.replaceFirst("(?<=/)[^/#]+/?$", "*")
        : path;
  }

  private static List<String> texts(JsonNode lines, boolean holdsResults, Generaliser values) {
    Set<String> telling = new LinkedHashSet<>();
    Set<String> others = new LinkedHashSet<>();
    for (JsonNode line : lines) {
      String kind = line.path("kind").asString();
      String text =
          values
              .text(line.path("text").asString())
              .replace(Concealed.MASK, "*")
              .replaceFirst("\\S*…$", "");
      Matcher parameter = Pattern.compile("(?<!\\$)\\$\\{[^}]+}").matcher(text);
      boolean data = kind.equals("row") || (holdsResults && !kind.equals("control"));
      if (parameter.find()) {
        // What follows a parameter in a result is likely to depend on it.
        telling.add(
            kind.equals("row")
                ? startOf(text, parameter.group())
                : data
                    ? gist(text.substring(0, parameter.end())) + Wording.OPEN_END
                    : startOf(text, gist(text)));
      } else if (!data && !kind.matches("brief|group") && gist(text).matches("(?s).*\\p{L}{2}.*")) {
        others.add(startOf(text, gist(text)));
      }
    }
    return Stream.concat(telling.stream(), others.stream()).limit(MOST_TEXTS).toList();
  }

  /** The part, left open if the rest of the text would read as its denial. */
  private static String startOf(String text, String part) {
    return Wording.says(text, part) ? part : part + Wording.OPEN_END;
  }

  /** Its first words, without numbers and without what follows a label's colon. */
  private static String gist(String text) {
    String label = Locating.isOpen(text) ? text : text.replaceFirst("(?s): .*", ": *");
    return Stream.of(withoutNumbers(label, "\\S").split(" ", -1))
        .limit(MOST_WORDS)
        .collect(Collectors.joining(" "));
  }

  /** Each run of these characters that has a digit, and is no placeholder, becomes a star. */
  private static String withoutNumbers(String text, String character) {
    return Pattern.compile(character + "+")
        .matcher(text)
        .replaceAll(part ->
            Matcher.quoteReplacement(
                part.group().matches("(?s).*\\d.*") && !Locating.isOpen(part.group())
                    ? "*"
                    : part.group()));
  }
}
