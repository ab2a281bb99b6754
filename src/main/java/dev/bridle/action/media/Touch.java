package dev.bridle.action.media;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.input.Finger;
import dev.bridle.page.input.Scroller;
import dev.bridle.page.settle.Act;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Taps and swipes. */
@ActionSpec(
    name = "touch",
    effect = Effect.ACTS,
    optIn = true,
    positional = "target",
    summary = "Tap a target, or swipe across the current frame. The events are synthetic.")
public final class Touch implements Action<Touch.Input, Effects> {
  public record Input(
      @Doc("What to tap.") @Nullable Target target,
      @Doc("In place of a target: the way that the finger moves.")
          Scroller.@Nullable Direction direction,
      @Doc(value = "How many pixels it moves.", fallback = "300", min = 0, max = 100_000)
          int amount) {
    public Input {
      Arguments.require(
          Arguments.given(target, direction) == 1,
          "touch takes a target or a direction.",
          "Give one or the other.");
    }
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.act(input.target());
    var finger = new Finger(act);
    String done = "Swiped";
    if (input.target() != null) {
      done = "Tapped " + new Finder(act.tab()).with(input.target(), call.deadline(), finger::tap);
    } else {
      call.oversight().confirm("swipe across the page", "");
      finger.swipe(
          act.tab().scope().frame(call.deadline()),
          Objects.requireNonNull(input.direction()),
          input.amount());
    }
    return new Report(act.finish(), call).after(done + ", with synthetic events.");
  }
}
