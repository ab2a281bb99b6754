package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns targets into elements, and waits until they can be used. */
public final class Finder {
  private static final int LISTED = 10;

  /** Kept in hand, so that a refusal and its reason come before the deadline does. */
  private static final Duration TIME_TO_REFUSE = Duration.ofMillis(150);

  /** {@code context} is the text around an element that has twins. */
  public record Match(Element element, String head, String context) {}

  /** The best matches in any frame. {@code count} may be more than were asked for. */
  public record Matches(List<Match> found, int count, boolean visible) {}

  private final Tab tab;
  private final boolean anywhere;

  public Finder(Tab tab) {
    this(tab, false);
  }

  /** With {@code anywhere}, a match that is hidden or covered is as good as any other. */
  public Finder(Tab tab, boolean anywhere) {
    this.tab = tab;
    this.anywhere = anywhere;
  }

  /**
   * Finds the one element and does the work on it, again and again while the element is missing or
   * the work meets an obstacle that may clear. The failure names the last obstacle.
   */
  public <T> T with(Target target, Deadline deadline, Function<Element, T> work) {
    Deadline patience = deadline.reserving(TIME_TO_REFUSE).patience();
    Element element = null;
    Obstacle obstacle = null;
    do {
      try {
        element = one(target, deadline);
        obstacle = null;
        if (element != null) {
          return work.apply(element);
        }
      } catch (Obstacle e) {
        obstacle = e;
        if (!isWorthWaitingOut(e, target)) {
          break;
        }
      }
    } while (tab.awaitChange(element != null ? element.frame() : tab.top(), patience));
    if (deadline.isCancelled()) {
      throw deadline.expired(target.toString());
    }
    throw obstacle != null
        ? obstacle.toFailure(nameOf(element, target, deadline))
        : notFound(target, deadline);
  }

  /** Does the work on all that the target matches, as soon as it matches anything. */
  public <T> T withAll(
      Target target, int most, Deadline deadline, Function<List<Element>, T> work) {
    Deadline patience = deadline.reserving(TIME_TO_REFUSE).patience();
    Obstacle obstacle = null;
    do {
      try {
        Matches matches = all(target, most, deadline);
        if (matches.count() > most) {
          throw new Failure(
              ErrorCode.LIMIT_EXCEEDED,
              "%s matches over %d elements.".formatted(target, most),
              "Narrow it.");
        }
        if (matches.count() > 0) {
          return work.apply(matches.found().stream().map(Match::element).toList());
        }
      } catch (Obstacle e) {
        obstacle = e;
        if (!isWorthWaitingOut(e, target)) {
          break;
        }
      }
    } while (tab.awaitChange(tab.top(), patience));
    throw obstacle != null ? obstacle.toFailure(target.toString()) : notFound(target, deadline);
  }

  private static boolean isWorthWaitingOut(Obstacle obstacle, Target target) {
    return obstacle.kind().mayClear()
        || (obstacle.kind().isStale() && target instanceof Target.Locator);
  }

  /** What the target matches now. */
  public Matches all(Target target, int most, Deadline deadline) {
    Matches matches = matches(target, most, deadline);
    if (matches.count() == 1 && !matches.found().isEmpty()) {
      tab.noteFound(target, matches.found().getFirst().element());
    }
    return matches;
  }

  private Matches matches(Target target, int most, Deadline deadline) {
    return switch (target) {
      case Target.Ref ref ->
          new Matches(List.of(new Match(tab.element(ref, deadline), "", "")), 1, true);
      case Target.Locator locator when locator.form().equals(Matching.FORM) ->
          Matching.search(tab, locator, most, deadline);
      case Target.Locator locator when locator.form().equals(Where.FORM) ->
          Where.search(tab, locator, most, deadline);
      case Target.Locator locator -> search(locator, most, deadline);
    };
  }

  /** The one element that the target matches now, if any. Several visible ones are an error. */
  public @Nullable Element one(Target target, Deadline deadline) {
    boolean first = target instanceof Target.Locator locator && locator.first();
    Matches matches = all(target, first ? 1 : LISTED, deadline);
    if (!first && matches.count() > 1 && matches.visible()) {
      var lines = new StringBuilder();
      for (Match found : matches.found().subList(0, Math.min(LISTED, matches.found().size()))) {
        Match match = found.head().isEmpty() ? described(found.element(), deadline) : found;
        lines.append('\n').append(match.element().named(match.head()));
        lines.append(match.context().isEmpty() ? "" : " in " + Texts.quote(match.context()));
      }
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "%s matches %d elements.".formatted(target, matches.count()),
          "Use the ref of one:" + lines);
    }
    return matches.found().isEmpty() ? null : matches.found().getFirst().element();
  }

  /** A frame does not describe its only match, as it cannot know of twins in other frames. */
  private static Match described(Element element, Deadline deadline) {
    JsonNode twin = element.call("describeTwin", deadline);
    return new Match(element, twin.path("head").asString(""), twin.path("context").asString(""));
  }

  private Matches search(Target.Locator locator, int most, Deadline deadline) {
    ObjectNode arguments = Json.object().put("most", most).set("locator", locator.toJson());
    if (anywhere) {
      arguments.put("anywhere", true);
    }
    List<Frame.Answer> answers = new ArrayList<>();
    try {
      if (locator.first()) {
        Frame frame = tab.scope().frame(deadline);
        answers.add(new Frame.Answer(frame, frame.survey("query", arguments, deadline)));
      } else {
        tab.top()
            .surveyAll(
                "query",
                arguments,
                deadline,
                (frame, json) -> answers.add(new Frame.Answer(frame, json)));
      }
    } catch (Obstacle e) {
      throw e.toFailure(locator.toString());
    }
    answers.removeIf(answer -> answer.json().path("count").asInt() == 0);
    int best =
        answers.stream().mapToInt(answer -> answer.json().path("rank").asInt()).min().orElse(0);
    answers.removeIf(answer -> answer.json().path("rank").asInt() != best);
    List<Match> found = new ArrayList<>();
    int count = 0;
    for (Frame.Answer answer : answers) {
      JsonNode json = answer.json();
      count += json.path("count").asInt();
      for (JsonNode match : json.path("matches")) {
        Element element = Element.in(answer.frame(), json, match.path("number"));
        found.add(
            new Match(
                element, match.path("head").asString(""), match.path("context").asString("")));
      }
    }
    return new Matches(
        found, count, count > 0 && answers.getFirst().json().path("visible").asBoolean());
  }

  private static String nameOf(@Nullable Element element, Target target, Deadline deadline) {
    try {
      return element == null
          ? target.toString()
          : element.named(element.call("describe", deadline).path("head").asString());
    } catch (Obstacle | Deadline.Expired _) {
      return target.toString();
    }
  }

  private Failure notFound(Target target, Deadline deadline) {
    var similar = new StringJoiner("\n", "Take a snapshot, or use one of these:\n", "");
    similar.setEmptyValue("Take a snapshot to see what is there.");
    if (Matching.plainly(target) instanceof Target.Locator locator) {
      try {
        Frame top = locator.first() ? tab.scope().frame(deadline) : tab.top();
        JsonNode answer =
            top.call("nearMisses", Json.object().set("locator", locator.toJson()), deadline);
        for (JsonNode match : answer.path("matches")) {
          similar.add(
              Element.in(top, answer, match.path("number")).named(match.path("head").asString()));
        }
      } catch (DocumentGone | Deadline.Expired _) {
        // Suggestions are a courtesy.
      }
    }
    return new Failure(ErrorCode.NOT_FOUND, "Nothing matches " + target + ".", similar.toString());
  }
}
