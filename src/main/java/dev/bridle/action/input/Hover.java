package dev.bridle.action.input;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.input.Pointer;
import dev.bridle.page.settle.Act;

/** Moves the pointer. */
@ActionSpec(
    name = "hover",
    effect = Effect.MOVES,
    positional = "target",
    summary = "Move the mouse onto a target.")
public final class Hover implements Action<Hover.Input, Effects> {
  public record Input(
      @Doc("What to rest the pointer on.") Target target,
      @Doc(
              value = "Go to the target in small steps, from where the pointer is.",
              fallback = "false",
              listed = false)
          boolean glide) {}

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.act(input.target());
    String name =
        new Finder(act.tab())
            .with(
                input.target(),
                call.deadline(),
                element -> new Pointer(act).hover(element, input.glide()));
    return new Report(act.finish(), call).after("The pointer is on " + name + ".");
  }
}
