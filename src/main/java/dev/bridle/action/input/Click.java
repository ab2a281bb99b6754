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
import dev.bridle.browser.InputStep;
import dev.bridle.browser.Point;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.input.Chord;
import dev.bridle.page.input.Pointer;
import dev.bridle.page.settle.Act;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Clicks. */
@ActionSpec(
    name = "click",
    effect = Effect.ACTS,
    positional = "target",
    summary =
        "Click a target, or the viewport at x,y. Waits until the click can really land, then says what changed.")
public final class Click implements Action<Click.Input, Effects> {
  public record Input(
      @Doc("What to click.") @Nullable Target target,
      @Doc("In place of a target: pixels from the viewport's left edge.") @Nullable Double x,
      @Doc("Pixels from its top edge.") @Nullable Double y,
      @Doc(value = "The mouse button.", fallback = "left") InputStep.Button button,
      @Doc(value = "2 for a double click.", fallback = "1", min = 1, max = 3) int count,
      @Doc(value = "Keys to hold: Control, Shift, Alt, Meta.", fallback = "[]")
          List<String> modifiers,
      @Doc(
              value = "Go to the target in small steps, from where the pointer is.",
              fallback = "false",
              listed = false)
          boolean glide) {
    public Input {
      Arguments.require(
          Arguments.given(x, y) == (target == null ? 2 : 0),
          "click takes a target, or both x and y.",
          "Give one or the other.");
      modifiers = Chord.modifiers(modifiers);
    }
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.act(input.target());
    var pointer = new Pointer(act);
    var stroke = new Pointer.Stroke(input.button(), input.count(), input.modifiers());
    Pointer.Click click =
        input.target() != null
            ? new Finder(act.tab())
                .with(
                    input.target(),
                    call.deadline(),
                    element -> {
                      if (input.glide()) {
                        pointer.glideTo(element);
                      }
                      return pointer.click(element, stroke);
                    })
            : pointer.clickAt(
                new Point(Objects.requireNonNull(input.x()), Objects.requireNonNull(input.y())),
                stroke);
    String done =
        click.whole()
            ? "Clicked " + click.name() + "."
            : "Pressed "
                + click.name()
                + ", but it was covered, moved or replaced before the release, so it got no click.";
    return new Report(act.finish(), call).after(done);
  }
}
