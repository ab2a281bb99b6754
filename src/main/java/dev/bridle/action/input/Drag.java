package dev.bridle.action.input;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Target;
import dev.bridle.page.input.Dragger;
import dev.bridle.page.settle.Act;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drags. */
@ActionSpec(
    name = "drag",
    effect = Effect.ACTS,
    positional = {"target", "to"},
    summary = "Drag a target onto another, or by a distance in px.")
public final class Drag implements Action<Drag.Input, Effects> {
  public record Input(
      @Doc("What to drag.") Target target,
      @Doc("Where to drop it.") @Nullable Target to,
      @Doc("In place of to: pixels to the right.") @Nullable Double byX,
      @Doc("Pixels down.") @Nullable Double byY,
      @Doc(value = "Move in small steps, as most widgets need.", fallback = "true", listed = false)
          boolean glide,
      @Doc(
              value = "For by_x and by_y: stop at the viewport's edge.",
              fallback = "false",
              listed = false)
          boolean clamp) {
    public Input {
      Arguments.require(
          (to == null) == (Arguments.given(byX, byY) > 0),
          "drag takes to, or by_x and by_y.",
          "Give one or the other.");
    }
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.act(input.target());
    var dragger = new Dragger(act, input.glide());
    String what =
        input.to() != null
            ? dragger.dragTo(input.target(), input.to())
            : dragger.dragBy(
                input.target(),
                Objects.requireNonNullElse(input.byX(), 0.0),
                Objects.requireNonNullElse(input.byY(), 0.0),
                input.clamp());
    return new Report(act.finish(), call).after("Dragged " + what + ".");
  }
}
