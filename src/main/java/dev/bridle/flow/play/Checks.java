package dev.bridle.flow.play;

import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.flow.Paths;
import dev.bridle.flow.element.Wording;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Line;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A step's {@code then}: waits for the effects that it had when it was recorded. */
final class Checks {
  /** How long a page that seemed done, and had not changed, is given to change after all. */
  private static final Duration LATE_CHANGE = Duration.ofSeconds(3);

  private static final Duration TIME_TO_REFUSE = Duration.ofMillis(150);

  private final JsonNode then;
  private final Reply<?> reply;
  private final @Nullable Effects effects;
  private @Nullable List<String> firstSeen;

  Checks(JsonNode then, Reply<?> reply) {
    this.then = then;
    this.reply = reply;
    this.effects = reply.result() instanceof Effects caused ? caused : null;
  }

  static boolean isSound(JsonNode then) {
    return then.isObject()
        && Set.of("path", "dialog", "changed", "shows").containsAll(then.propertyNames())
        && (!then.has("shows") || (then.path("shows").isArray() && !then.path("shows").isEmpty()));
  }

  /** Fails with {@code EXPECTATION_FAILED}. */
  void await(Call call) {
    String dialog = effects == null || effects.dialog() == null ? "" : effects.dialog().type();
    if (then.has("dialog") && !then.path("dialog").asString("").equals(dialog)) {
      throw astray("It opened no " + then.path("dialog").asString("") + " dialog");
    }
    if (!then.has("path") && !then.has("shows") && !then.path("changed").asBoolean(false)) {
      return;
    }
    boolean onlyChange =
        !then.has("path") && !then.has("shows") && effects != null && effects.busy() == null;
    Deadline whole = call.deadline().reserving(TIME_TO_REFUSE);
    Deadline patience = onlyChange ? whole.atMost(LATE_CHANGE) : whole;
    Tab tab;
    Optional<String> unmet;
    do {
      tab = call.tab(null);
      unmet = unmet(tab, call.deadline());
    } while (unmet.isPresent() && tab.awaitChange(tab.top(), patience));
    if (unmet.isPresent()) {
      throw astray(unmet.get());
    }
  }

  private Optional<String> unmet(Tab tab, Deadline deadline) {
    String path = then.path("path").asString("");
    if (then.has("path") && !Paths.fits(Concealed.mask(tab.url()), path)) {
      return Optional.of("It led to %s and not to %s".formatted(Snapshot.shown(tab.url()), path));
    }
    if (then.has("shows") && !isShown(told()) && !isShown(lines(tab, deadline))) {
      return Optional.of(
          "The page does not show "
              + then.path("shows")
                  .valueStream()
                  .map(text -> Texts.quote(text.asString("")))
                  .collect(Collectors.joining(" or ")));
    }
    if (then.path("changed").asBoolean(false) && effects != null && !effects.changed()) {
      List<String> now = lines(tab, deadline);
      firstSeen = firstSeen == null ? now : firstSeen;
      return Optional.of("Nothing changed").filter(_ -> now.equals(firstSeen));
    }
    return Optional.empty();
  }

  /** What the step's own reply saw come, some of which may have gone again. */
  private List<String> told() {
    return reply
        .body()
        .toString()
        .lines()
        .filter(line -> line.startsWith("+ ") || line.startsWith("Shown briefly"))
        .map(line -> line.replaceFirst("\" @\\d+.*", "\""))
        .toList();
  }

  private static List<String> lines(Tab tab, Deadline deadline) {
    return Snapshot.of(tab, deadline).lines().stream().map(Line::head).toList();
  }

  private boolean isShown(List<String> lines) {
    return lines.stream()
        .map(Concealed::mask)
        .anyMatch(line ->
            then.path("shows")
                .valueStream()
                .anyMatch(text -> Wording.says(line, text.asString(""))));
  }

  private static Failure astray(String what) {
    return new Failure(
        ErrorCode.EXPECTATION_FAILED,
        "The step was taken, but had another effect than when it was recorded. " + what + ".",
        "Look at the page; if it is right, correct the step's then.");
  }
}
