package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Tests of a page, each made once. Each gives a sentence that says why not, or nothing if it holds.
 */
public final class Conditions {
  /** What an element can be expected to be. */
  public enum State {
    VISIBLE,
    HIDDEN,
    ENABLED,
    DISABLED,
    CHECKED,
    UNCHECKED,
    FOCUSED,
    EDITABLE
  }

  private final Tab tab;
  private final Deadline deadline;
  private final Finder finder;

  public Conditions(Tab tab, Deadline deadline) {
    this.tab = tab;
    this.deadline = deadline;
    this.finder = new Finder(tab);
  }

  public Optional<String> url(String pattern) {
    String url = tab.url();
    return unless(
        matches(Concealed.mask(url), Concealed.mask(pattern)),
        "The address is %s, not like %s.".formatted(Snapshot.shown(url), Texts.quote(pattern)));
  }

  /** The text is visible: in any match of the target, if there is one. */
  public Optional<String> shows(String text, @Nullable Target within) {
    String where = within == null ? "The page" : within.toString();
    return unless(isShown(text, within), where + " does not show " + Texts.quote(text) + ".");
  }

  public Optional<String> gone(String textOrTarget) {
    return Target.isMarked(textOrTarget)
        ? state(Target.parse(textOrTarget), State.HIDDEN)
        : unless(
            !isShown(textOrTarget, null),
            "The page still shows " + Texts.quote(textOrTarget) + ".");
  }

  public Optional<String> state(Target target, State state) {
    JsonNode facts;
    try {
      boolean anyWillDo = state == State.VISIBLE || state == State.HIDDEN;
      Element element =
          anyWillDo
              ? finder.all(target, 1, deadline).found().stream()
                  .map(Finder.Match::element)
                  .findFirst()
                  .orElse(null)
              : finder.one(target, deadline);
      if (element == null) {
        return unless(state == State.HIDDEN, "Nothing matches " + target + ".");
      }
      facts = element.call("state", deadline);
    } catch (Obstacle e) {
      if (state != State.HIDDEN && target instanceof Target.Ref) {
        throw e.toFailure(target.toString());
      }
      return unless(
          state == State.HIDDEN && target instanceof Target.Ref, target + " keeps being replaced.");
    }
    String name = state.name().toLowerCase(Locale.ROOT);
    boolean holds =
        switch (state) {
          case VISIBLE, ENABLED, FOCUSED, EDITABLE -> facts.path(name).asBoolean();
          case HIDDEN -> !facts.path("visible").asBoolean();
          case DISABLED -> !facts.path("enabled").asBoolean();
          case CHECKED -> facts.path("checked").asString().equals("true");
          case UNCHECKED -> facts.path("checked").asString().equals("false");
        };
    return unless(holds, target + " is not " + name + ".");
  }

  /** A script that throws may only be early, so that counts as false. */
  public Optional<String> script(String script) {
    Evaluator.Result result = Evaluator.run(tab, script, deadline);
    JsonNode value = result.value();
    boolean truthy =
        value.isContainer()
            || !List.of("null", "false", "0", "\"\"", "\"NaN\"").contains(value.toString());
    return unless(
        truthy,
        result.thrown() != null
            ? "The script throws " + result.thrown() + "."
            : "The script gives " + value + ".");
  }

  private boolean isShown(String text, @Nullable Target within) {
    List<JsonNode> answers = new ArrayList<>();
    if (within == null) {
      tab.top()
          .surveyAll(
              "shows",
              Json.object().put("text", text),
              deadline,
              (_, answer) -> answers.add(answer));
    } else {
      try {
        for (Finder.Match match : finder.all(within, 100, deadline).found()) {
          answers.add(match.element().call("shows", Json.object().put("text", text), deadline));
        }
      } catch (Obstacle _) {
        // It was replaced just now; the next test finds its successor.
      }
    }
    return answers.stream().anyMatch(answer -> answer.path("found").asBoolean());
  }

  /** Not by a regular expression, which a pattern with many stars could make take for ever. */
  private static boolean matches(String url, String pattern) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1) {
      return url.contains(pattern);
    }
    int at = 0;
    for (int i = 0; i < parts.length - 1; i++) {
      int found = url.indexOf(parts[i], at);
      // A pattern that starts with a path is not anchored at the scheme.
      if (found < 0 || (i == 0 && found > 0 && parts[0].contains("://"))) {
        return false;
      }
      at = found + parts[i].length();
    }
    return url.substring(at).endsWith(parts[parts.length - 1]);
  }

  private static Optional<String> unless(boolean holds, String whyNot) {
    return holds ? Optional.empty() : Optional.of(whyNot);
  }
}
