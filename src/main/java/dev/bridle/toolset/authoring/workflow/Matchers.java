package dev.bridle.toolset.authoring.workflow;

import dev.bridle.action.harvest.TextTest;
import dev.bridle.action.harvest.TextTest.Kind;
import dev.bridle.base.Json;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/** Translates the ways in which a step names an element into the engine's {@code match=} target. */
final class Matchers {
  private static final String QUOTED = "(?<quote>[\"'])(?<text>.*)\\k<quote>";
  private static final Pattern TEXT = Pattern.compile("(?s)text(?<anyCase>/i)?=" + QUOTED);
  private static final Pattern REGEX = Pattern.compile("(?s)text=/(?<text>.+)/(?<flags>[a-z]*)");
  private static final Pattern PSEUDO =
      Pattern.compile(
          "(?s)(?<css>.*?):(?<kind>text-is|starts-with|ends-with)\\(\\s*(?<quote>[\"'])(?<text>.*?)\\k<quote>\\s*(?<anyCase>,\\s*[\"']?i[\"']?\\s*)?\\)");

  private Matchers() {}

  static String target(ObjectNode match) {
    return "match=" + Json.text(match);
  }

  /** The step's matcher, whose text is under {@code textKey}. */
  static ObjectNode of(WorkflowStep step, String textKey) {
    ObjectNode match = ofSelector(step.text("selector"), step);
    Stream.of(
            exactText(step)
                .map(text -> test(Kind.EQUALS, text, step))
                .or(() -> plainText(step, textKey)),
            given(step, "regex", Kind.REGEX),
            given(step, "startsWith", Kind.STARTS_WITH),
            given(step, "endsWith", Kind.ENDS_WITH))
        .flatMap(Optional::stream)
        .filter(test -> !test.text().isEmpty())
        .forEach(test -> add(match, test));
    return match;
  }

  /** A selector alone, in the step's frame and with its modifiers. */
  static ObjectNode ofSelector(String given, WorkflowStep step) {
    ObjectNode match = Json.object();
    if (!step.text("frame").isEmpty()) {
      match.put("frame", step.text("frame"));
    }
    String selector = given.strip();
    Matcher text = TEXT.matcher(selector);
    Matcher regex = REGEX.matcher(selector);
    Matcher pseudo = PSEUDO.matcher(selector);
    if (text.matches()) {
      add(match, quoted(Kind.EQUALS, text, step));
    } else if (regex.matches()) {
      add(match, test(Kind.REGEX, regex.group("text"), regex.group("flags"), false, step));
    } else if (pseudo.matches()) {
      String css = pseudo.group("css");
      if (!css.isEmpty() && !css.equals("*")) {
        match.put("css", css.matches("(?s).*[\\s>+~]") ? css + "*" : css);
      }
      Kind kind =
          switch (pseudo.group("kind")) {
            case "starts-with" -> Kind.STARTS_WITH;
            case "ends-with" -> Kind.ENDS_WITH;
            default -> Kind.EQUALS;
          };
      add(match, quoted(kind, pseudo, step));
    } else if (!selector.isEmpty()) {
      match
          .put("css", selector)
          .set(
              "or_test",
              test(kindOfText(step), selector.replaceFirst("^text=", ""), step).toJson());
    }
    return match;
  }

  /** What a step's condition looks for. */
  static ObjectNode ofCondition(WorkflowStep step) {
    WorkflowStep condition = step.part("condition");
    ObjectNode probe = condition.json().deepCopy().put("selector", selectorOf(condition));
    return of(new WorkflowStep(probe.put("frame", step.text("frame"))), "text");
  }

  static String selectorOf(WorkflowStep condition) {
    return condition.json().path("exists").isString()
        ? condition.firstOf("exists", "selector")
        : condition.text("selector");
  }

  /** The test of an assert step: the first of its conditions that is there. */
  static Optional<TextTest> assertion(WorkflowStep step) {
    return given(step, "matches", Kind.REGEX)
        .or(() -> given(step, "startsWith", Kind.STARTS_WITH))
        .or(() -> given(step, "endsWith", Kind.ENDS_WITH))
        .or(() -> given(step, "contains", Kind.CONTAINS))
        .or(() -> given(step, "equals", Kind.EQUALS))
        .or(() -> exactText(step).map(text -> test(Kind.EQUALS, text, step)))
        .or(() -> plainText(step, "text"));
  }

  /** {@code strictText}, where it is the text itself and not a switch. */
  static Optional<String> exactText(WorkflowStep step) {
    return Optional.of(step.text("strictText"))
        .filter(text -> step.json().path("strictText").isString() && !text.isEmpty());
  }

  static void add(ObjectNode match, TextTest test) {
    match.withArrayProperty("tests").add(test.toJson());
  }

  private static Optional<TextTest> plainText(WorkflowStep step, String key) {
    return given(step, key, kindOfText(step));
  }

  private static Kind kindOfText(WorkflowStep step) {
    return step.json().path("strictText").equals(BooleanNode.FALSE) ? Kind.CONTAINS : Kind.EQUALS;
  }

  private static Optional<TextTest> given(WorkflowStep step, String key, Kind kind) {
    return step.has(key) ? Optional.of(test(kind, step.text(key), step)) : Optional.empty();
  }

  private static TextTest quoted(Kind kind, Matcher found, WorkflowStep step) {
    return test(
        kind,
        found.group("text").replaceAll("\\\\([\"'\\\\])", "$1"),
        null,
        found.group("anyCase") != null,
        step);
  }

  private static TextTest test(Kind kind, String text, WorkflowStep step) {
    return test(kind, text, null, false, step);
  }

  private static TextTest test(
      Kind kind, String text, @Nullable String flags, boolean anyCase, WorkflowStep step) {
    return new TextTest(
        kind,
        text,
        flags,
        anyCase || step.flag("ignoreCase", false),
        !step.flag("normalizeWhitespace", true));
  }
}
