package dev.bridle.action.input;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.input.Keyboard;
import dev.bridle.page.input.TextEntry;
import dev.bridle.page.settle.Act;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Types key by key. */
@ActionSpec(
    name = "type",
    effect = Effect.ACTS,
    positional = "text",
    summary = "Type key by key, at the end of target or at the focus. Prefer fill.")
public final class Type implements Action<Type.Input, Effects> {
  private static final int LONGEST = 10_000;

  public record Input(
      @Doc("What to type. A line break presses Enter.") String text,
      @Doc("The field. The one that has the focus by default.") @Nullable Target target,
      @Doc(value = "The pause between keys.", fallback = "0", min = 0, max = 10_000) int delayMs,
      @Doc(value = "Delete what the field holds first.", fallback = "false", listed = false)
          boolean clear,
      @Doc(
              value = "Fail unless the field keeps all of it. false only says so.",
              fallback = "true",
              listed = false)
          boolean verify) {
    public Input {
      if (text.length() > LONGEST) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            "type takes " + LONGEST + " characters at most.",
            "Use fill.");
      }
    }
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.act(input.target());
    Target target = input.target() != null ? input.target() : focus(act);
    Duration delay = Duration.ofMillis(input.delayMs());
    var entry = new TextEntry(act);
    if (!input.verify()) {
      entry.tolerate(call.workspace().news()::add);
    }
    String name =
        new Finder(act.tab())
            .with(
                target,
                call.deadline(),
                element ->
                    input.clear()
                        ? entry.retype(element, input.text(), delay)
                        : entry.type(element, input.target() != null, input.text(), delay));
    return new Report(act.finish(), call).after("Typed into " + name + ".");
  }

  private static Target focus(Act act) {
    return new Keyboard(act)
        .focused()
        .map(focus -> new Target.Ref(focus.element().ref()))
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_EDITABLE,
                "No field has the focus.",
                "Give a target, or use press for a shortcut."));
  }
}
