package dev.bridle.flow.history;

import dev.bridle.base.Json;
import dev.bridle.flow.Template;
import dev.bridle.text.Percent;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Makes recorded text a template, in which the values that were just used are parameters. */
public final class Generaliser {
  /** A shorter value is too likely to stand in a page's own words. */
  private static final int SHORTEST_IN_TEXT = 3;

  private final Map<String, String> namesByValue = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  /** Of two parameters with one value, the first is taken. */
  public Generaliser(ObjectNode params) {
    params
        .propertyStream()
        .sorted(Comparator.comparingInt(each -> -textOf(each.getValue()).length()))
        .filter(each -> !each.getValue().isNull() && !textOf(each.getValue()).isEmpty())
        .forEach(each -> namesByValue.putIfAbsent(textOf(each.getValue()), each.getKey()));
  }

  static String textOf(JsonNode value) {
    return value.isString() ? value.asString() : Json.text(value);
  }

  boolean hasUsed(String name) {
    return used.contains(name);
  }

  boolean hasUsedAny() {
    return !used.isEmpty();
  }

  /** For what a step enters, which may be a parameter whole, however short. */
  JsonNode value(JsonNode value) {
    String name = namesByValue.get(textOf(value));
    return name != null
        ? StringNode.valueOf(placeholder(name, ""))
        : Template.mapTexts(value, text -> StringNode.valueOf(text(text)));
  }

  String text(String text) {
    return replaced(text, false);
  }

  /** After the host, a value is found as an address has it, and put in that way. */
  String url(String url) {
    return namesByValue.containsKey(url) ? text(url) : replaced(url, true);
  }

  private String replaced(String text, boolean inUrl) {
    Map<String, String> placeholders = new LinkedHashMap<>();
    namesByValue.forEach((value, name) -> {
      if (value.length() >= SHORTEST_IN_TEXT && !value.matches("true|false")) {
        String encoded = Percent.encode(value);
        (inUrl ? Stream.of(value, encoded, encoded.replace("%20", "+")) : Stream.of(value))
            .forEach(form -> placeholders.putIfAbsent(form, name));
      }
    });
    String forms =
        placeholders.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|"));
    Pattern found =
        Pattern.compile(
            forms.isEmpty()
                ? "\\$\\{"
                : "\\$\\{|(?<![\\p{L}\\p{N}])(?:" + forms + ")(?![\\p{L}\\p{N}])");
    int path = inUrl ? text.indexOf('/', text.indexOf("//") + 2) : -1;
    return found
        .matcher(text)
        .replaceAll(match -> {
          String name = placeholders.get(match.group());
          boolean encodes = path >= 0 && match.start() > path && !match.group().contains("/");
          return Matcher.quoteReplacement(
              name == null
                  ? Template.escape(match.group())
                  : placeholder(name, encodes ? Template.FOR_URL : ""));
        });
  }

  private String placeholder(String name, String filter) {
    used.add(name);
    return "${" + name + filter + "}";
  }
}
