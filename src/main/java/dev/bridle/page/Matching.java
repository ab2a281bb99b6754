package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The target {@code match={…}}, for scripts: CSS, tests of text and a frame, as {@code
 * harvest/match.js} reads them. Where several elements fit it takes the likeliest, and does not
 * ask.
 */
public final class Matching {
  static final String FORM = "match";

  private static final Set<String> KEYS =
      Set.of("css", "or_test", "tests", "prefer", "shown", "all", "frame");
  private static final Set<String> KINDS =
      Set.of("equals", "contains", "starts_with", "ends_with", "regex");

  private Matching() {}

  /** The name of the frame at this place among a page's visible ones, the top one being at 0. */
  public static String frameId(int place) {
    return place == 0 ? "main" : "frame-" + place;
  }

  /** The JSON, if it is a match. */
  static String checked(String json) {
    try {
      JsonNode match = Json.parse(json);
      JsonNode tests = match.path("tests");
      if (match.isObject()
          && KEYS.containsAll(match.propertyNames())
          && Stream.of("css", "frame")
              .allMatch(key -> !match.has(key) || match.path(key).isString())
          && (match.has("css") || !tests.isEmpty())
          && (tests.isMissingNode()
              || (tests.isArray() && tests.valueStream().allMatch(Matching::isTest)))
          && (!match.has("or_test") || isTest(match.path("or_test")))) {
        return json;
      }
    } catch (JacksonException _) {
      // Refused below.
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "match= takes a JSON object with css, tests or both.",
        "Give one such as {\"css\":\"a\",\"tests\":[{\"is\":\"starts_with\",\"text\":\"Next\"}]}.");
  }

  static String describe(String json) {
    JsonNode match = Json.parse(json);
    var words = new StringJoiner(" ");
    words.add(match.has("css") ? Texts.quote(match.path("css").asString()) : "an element");
    for (JsonNode test : match.path("tests")) {
      words.add("whose text " + describe(test));
    }
    if (match.has("frame")) {
      words.add("in the frame " + Texts.quote(match.path("frame").asString()));
    }
    return words.toString();
  }

  /** A test, completing "whose text …". */
  public static String describe(JsonNode test) {
    String kind = test.path("is").asString("");
    return (kind.equals("regex") ? "matches" : kind.replace('_', ' '))
        + " "
        + Texts.quote(test.path("text").asString(""));
  }

  /** For suggestions: the target itself, or for a match the words that it looks for, if any. */
  static @Nullable Target plainly(Target target) {
    if (target instanceof Target.Locator where && where.form().equals(Where.FORM)) {
      return Where.plainly(where);
    }
    if (!(target instanceof Target.Locator locator) || !locator.form().equals(FORM)) {
      return target;
    }
    String words = Json.parse(locator.value()).path("tests").path(0).path("text").asString("");
    return words.isBlank() ? null : new Target.Locator("text", "", words);
  }

  /** What the first frame with a visible match has, or else the first with any. */
  static Finder.Matches search(Tab tab, Target.Locator locator, int most, Deadline deadline) {
    JsonNode match = Json.parse(locator.value());
    List<Frame.Answer> answers = new ArrayList<>();
    try {
      tab.top()
          .surveyAll(
              "match",
              Json.object().put("most", most).set("match", match),
              deadline,
              (frame, json) -> answers.add(new Frame.Answer(frame, json)));
    } catch (Obstacle e) {
      throw e.toFailure(locator.toString());
    }
    List<Frame.Answer> searched =
        match.has("frame") ? named(match.path("frame").asString(), answers) : answers;
    return searched.stream()
        .filter(answer -> answer.json().path("count").asInt() > 0)
        .min(Comparator.comparing(answer -> !answer.json().path("visible").asBoolean()))
        .map(Matching::matchesIn)
        .orElse(new Finder.Matches(List.of(), 0, false));
  }

  /** By id, name or a selector of its iframe element; failing those, by a part of its address. */
  private static List<Frame.Answer> named(String name, List<Frame.Answer> answers) {
    Set<Element> holders = new HashSet<>();
    for (Frame.Answer answer : answers) {
      answer
          .json()
          .path("named")
          .forEach(number -> holders.add(Element.in(answer.frame(), answer.json(), number)));
    }
    List<Frame.Answer> found = new ArrayList<>();
    for (int place = 0; place < answers.size(); place++) {
      Frame.Answer answer = answers.get(place);
      if (name.equals(frameId(place))
          || name.equals(answer.json().path("name").asString(""))
          || answer.frame().owners().stream().limit(1).anyMatch(holders::contains)) {
        found.add(answer);
      }
    }
    return !found.isEmpty()
        ? found
        : answers.stream()
            .filter(answer ->
                Concealed.mask(answer.json().path("url").asString(""))
                    .contains(Concealed.mask(name)))
            .sorted(Comparator.comparing(answer -> answer.frame().owners().isEmpty()))
            .limit(1)
            .toList();
  }

  private static Finder.Matches matchesIn(Frame.Answer answer) {
    JsonNode json = answer.json();
    return new Finder.Matches(
        json.path("numbers")
            .valueStream()
            .map(number -> new Finder.Match(Element.in(answer.frame(), json, number), "", ""))
            .toList(),
        json.path("count").asInt(),
        json.path("visible").asBoolean());
  }

  private static boolean isTest(JsonNode test) {
    return KINDS.contains(test.path("is").asString("")) && test.path("text").isString();
  }
}
