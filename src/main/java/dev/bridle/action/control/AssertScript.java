package dev.bridle.action.control;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Evaluator;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Waits for a script to give true, and to go on giving it. */
@ActionSpec(
    name = "assert",
    effect = Effect.SCRIPTS,
    optIn = true,
    positional = "script",
    summary = "Repeat a script until it gives exactly true, and has for stable_ms; else fail.")
public final class AssertScript implements Action<AssertScript.Input, AssertScript.Result> {
  private static final Duration TIME_TO_REFUSE = Duration.ofMillis(100);

  /** What a test such as {@code box && box.checked} gives while the page is not ready. */
  private static final Set<String> NOT_YET = Set.of("false", "null", "0", "\"\"");

  public record Input(
      @Doc("As for evaluate.") String script,
      @Doc(value = "How long it must stay true.", fallback = "0", min = 0, max = 3_600_000)
          int stableMs) {}

  public record Result() {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(null);
    Deadline whole = call.deadline().reserving(TIME_TO_REFUSE);
    Deadline steady = null;
    String unmet = "The page did not answer.";
    do {
      try {
        Optional<String> whyNot = test(input.script(), tab, call.deadline());
        if (whyNot.isPresent()) {
          unmet = steady == null ? whyNot.get() : "It did not stay true. " + whyNot.get();
          steady = null;
        } else {
          steady = steady != null ? steady : Deadline.in(Duration.ofMillis(input.stableMs()));
          if (steady.isOver()) {
            return Reply.of(new Result(), "As expected.");
          }
          unmet = "It had not been true for long enough when time ran out.";
        }
      } catch (DocumentGone _) {
        // Ask the next document.
      }
      // A spell that has begun in time may be seen out.
    } while (tab.awaitChange(tab.top(), steady != null ? whole : whole.patience()));
    if (call.deadline().isCancelled()) {
      throw call.deadline().expired("the page");
    }
    throw new Failure(
        ErrorCode.EXPECTATION_FAILED,
        unmet,
        "Take a snapshot to see the page, or raise timeout_ms.");
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return settings.get(Keys.TIMEOUT).plusMillis(input.stableMs());
  }

  /** A script that throws may only be early. One that gives something else never will do. */
  private static Optional<String> test(String script, Tab tab, Deadline deadline) {
    Evaluator.Result result = Evaluator.run(tab, script, deadline);
    if (result.thrown() != null) {
      return Optional.of("The script throws " + result.thrown() + ".");
    }
    String value = Json.text(result.value());
    if (value.equals("true")) {
      return Optional.empty();
    }
    if (result.forgotReturn() || !NOT_YET.contains(value)) {
      throw new Failure(
          ErrorCode.SCRIPT_ERROR,
          "The script must return a boolean, and gives "
              + (result.forgotReturn() ? "nothing" : Texts.shorten(value, 100))
              + ".",
          "Return a comparison.");
    }
    return Optional.of("The script gives " + value + ".");
  }
}
