package dev.bridle.action.inspect;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.page.Finder;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.Facts;
import dev.bridle.text.Prose;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Tells what one element is, or which frame is current. */
@ActionSpec(
    name = "inspect",
    effect = Effect.READS,
    optIn = true,
    positional = "target",
    summary =
        "One element's role, name, text and attributes, and whether it is visible, enabled and checked.")
public final class Inspect implements Action<Inspect.Input, Inspect.Result> {
  public record Input(
      @Doc("The element, which may be hidden. Without it, the current frame.")
          @Nullable Target target) {}

  public record Result(
      @Doc(
              "ref, role, name, tag, text, attributes, visible, enabled and checked; for a field its kind"
                  + " as field, for a select the selected values, and in a link its address as link.")
          @Nullable ObjectNode element,
      @Doc("url, title, the media type as type, and as id the number of its iframe's ref, or 0.")
          @Nullable ObjectNode frame) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Deadline deadline = call.deadline();
    if (input.target() == null) {
      ObjectNode facts = Facts.of(tab.scope().frame(deadline), deadline);
      return Reply.of(new Result(null, facts), "", Prose.of(Json.text(facts)));
    }
    ObjectNode facts =
        new Finder(tab).with(input.target(), deadline, element -> Facts.of(element, deadline));
    return Reply.of(new Result(facts, null), "", Prose.of(Json.text(facts)));
  }
}
