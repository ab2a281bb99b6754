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
import dev.bridle.page.input.Chord;
import dev.bridle.page.input.Keyboard;
import dev.bridle.page.settle.Act;
import dev.bridle.page.settle.Aftermath;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Presses a key. */
@ActionSpec(
    name = "press",
    effect = Effect.ACTS,
    positional = {"key", "target"},
    summary = "Press a key or chord (Enter, Control+a), in target or at the focus.")
public final class Press implements Action<Press.Input, Effects> {
  public record Input(
      @Doc("One character, a name such as Enter or ArrowDown, or a chord such as Control+a.")
          String key,
      @Doc("What to give the focus first.") @Nullable Target target) {
    public Input {
      Chord.parse(key);
    }
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Chord chord = Chord.parse(input.key());
    Act act = call.act(input.target());
    var keyboard = new Keyboard(act);
    if (input.target() != null) {
      new Finder(act.tab()).with(input.target(), call.deadline(), keyboard::reach);
    }
    Optional<Keyboard.Focus> before = keyboard.focused();
    keyboard.press(chord);
    if (chord.scrolls()) {
      act.awaitPaint();
    }
    Aftermath aftermath = act.finish();
    String done = "Pressed " + chord + before.map(focus -> " in " + focus.name()).orElse("") + ".";
    var report = new Report(aftermath, call);
    if (aftermath.view() instanceof Aftermath.Changes && !act.tab().isBlocked()) {
      Optional<Keyboard.Focus> after = keyboard.focused();
      if (!after.map(Keyboard.Focus::element).equals(before.map(Keyboard.Focus::element))) {
        return report
            .quietIfUnchanged()
            .after(
                done
                    + " The focus is now on "
                    + after.map(Keyboard.Focus::name).orElse("nothing")
                    + ".");
      }
    }
    return report.after(done);
  }
}
