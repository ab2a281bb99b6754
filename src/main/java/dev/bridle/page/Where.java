package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The target {@code where={…}}, for scripts: tests that an element must pass, as {@code
 * inspect/where.js} reads them. Only the tab's {@link Scope} is searched. Matches keep the page's
 * order, whether shown or not, and several are an error unless {@code index} picks one.
 */
public final class Where {
  static final String FORM = "where";

  private static final Set<String> WORDS =
      Set.of(
          "css", "xpath", "role", "name", "text", "label", "placeholder", "alt", "title", "testid");

  private Where() {}

  /** The target, as an argument gives it. */
  public static String target(ObjectNode tests) {
    return FORM + "=" + Json.text(tests);
  }

  /** The JSON, if it is such a target's. */
  static String checked(String json) {
    try {
      JsonNode where = Json.parse(json);
      if (where.propertyNames().stream().anyMatch(WORDS::contains)
          && where.propertyStream().allMatch(test -> fits(test.getKey(), test.getValue()))) {
        return json;
      }
    } catch (JacksonException _) {
      // Refused below.
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "where= takes a JSON object with css, xpath, role, name, text, label, placeholder, alt,"
            + " title or testid, and perhaps exact, shown and index.",
        "Give one such as {\"css\":\"li\",\"index\":0}.");
  }

  static String describe(String json) {
    JsonNode where = Json.parse(json);
    int index = where.path("index").asInt(0);
    return where
            .propertyStream()
            .filter(test -> WORDS.contains(test.getKey()))
            .map(test -> test.getKey() + " " + Texts.quote(test.getValue().asString()))
            .collect(Collectors.joining(" with "))
        + (index == 0 ? "" : " at index " + index);
  }

  /** For suggestions: the words that it looks for, if any. */
  static @Nullable Target plainly(Target.Locator locator) {
    JsonNode where = Json.parse(locator.value());
    return Stream.of("name", "text", "label")
        .map(key -> where.path(key).asString(""))
        .filter(words -> !words.isBlank())
        .findFirst()
        .map(words -> new Target.Locator("text", "", words))
        .orElse(null);
  }

  static Finder.Matches search(Tab tab, Target.Locator locator, int most, Deadline deadline) {
    Frame frame = tab.scope().frame(deadline);
    ObjectNode question = Json.object().put("most", most).set(FORM, Json.parse(locator.value()));
    try {
      JsonNode answer = frame.survey(FORM, question, deadline);
      return new Finder.Matches(
          answer
              .path("numbers")
              .valueStream()
              .map(number -> new Finder.Match(Element.in(frame, answer, number), "", ""))
              .toList(),
          answer.path("count").asInt(),
          true);
    } catch (Obstacle e) {
      throw e.toFailure(locator.toString());
    }
  }

  private static boolean fits(String key, JsonNode value) {
    return switch (key) {
      case "exact", "shown" -> value.isBoolean();
      case "index" -> value.isIntegralNumber() && value.canConvertToInt();
      default -> WORDS.contains(key) && value.isString();
    };
  }
}
