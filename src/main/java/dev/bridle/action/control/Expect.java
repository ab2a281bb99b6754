package dev.bridle.action.control;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.DocumentGone;
import dev.bridle.page.Target;
import dev.bridle.page.read.Conditions;
import dev.bridle.page.settle.Act;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Waits for something to be true. */
@ActionSpec(
    name = "expect",
    effect = Effect.ACTS,
    varies = true,
    positional = "text",
    summary =
        "Wait until all that is given is true, else fail. Actions already wait for their own effects.")
public final class Expect implements Action<Expect.Input, Effects> {
  private static final Duration TIME_TO_REFUSE = Duration.ofMillis(100);

  public record Input(
      @Doc(
              value =
                  "Text that must be visible, in target if there is one. Case and spacing do not matter.",
              hint = "Is visible")
          @Nullable String text,
      @Doc(
              value =
                  "Text, a ref or a prefixed target such as css=.spinner that must not be visible.",
              hint = "Text that is not")
          @Nullable String gone,
      @Doc("An element that must be in the state.") @Nullable Target target,
      @Doc("visible by default.") Conditions.@Nullable State state,
      @Doc(
              value = "A part of the address, or the whole with * for anything.",
              hint = "Part, or * pattern")
          @Nullable String url,
      @Doc(value = "A script, as for evaluate, that must give a truthy value.", hint = "Is truthy")
          @Nullable String script) {
    public Input {
      Arguments.require(state == null || target != null, "state needs a target.", "Give one.");
      Arguments.require(
          Arguments.given(text, gone, target, url, script) > 0,
          "expect has nothing to wait for.",
          "Give text, gone, target, url or script.");
    }
  }

  @Override
  public Effect effect(Input input, Effect declared) {
    return input.script() != null ? Effect.SCRIPTS : Effect.READS;
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.actIn(call.tab(null)).watch();
    var conditions = new Conditions(act.tab(), call.deadline());
    Deadline patience = call.deadline().reserving(TIME_TO_REFUSE).patience();
    String unmet = "The page did not answer.";
    do {
      try {
        Optional<String> found = firstUnmet(input, conditions);
        if (found.isEmpty()) {
          return new Report(act.finish(), call).quietIfUnchanged().after("As expected.");
        }
        unmet = found.get();
      } catch (DocumentGone _) {
        // Ask the next document.
      } catch (Deadline.Expired _) {
        call.browser().suspect();
      }
    } while (act.tab().awaitChange(act.tab().top(), patience));
    if (call.deadline().isCancelled()) {
      throw call.deadline().expired("the page");
    }
    throw new Failure(
        ErrorCode.EXPECTATION_FAILED,
        unmet,
        "Take a snapshot to see the page, or raise timeout_ms.");
  }

  private static Optional<String> firstUnmet(Input input, Conditions conditions) {
    Conditions.State state = Objects.requireNonNullElse(input.state(), Conditions.State.VISIBLE);
    return Optional.ofNullable(input.url())
        .flatMap(conditions::url)
        .or(() ->
            Optional.ofNullable(input.target()).flatMap(target -> conditions.state(target, state)))
        .or(() ->
            Optional.ofNullable(input.text())
                .flatMap(text -> conditions.shows(text, input.target())))
        .or(() -> Optional.ofNullable(input.gone()).flatMap(conditions::gone))
        .or(() -> Optional.ofNullable(input.script()).flatMap(conditions::script));
  }
}
