package dev.bridle.action.media;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.browser.Point;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.input.Pointer;
import dev.bridle.page.read.Facts;
import dev.bridle.page.settle.Act;
import tools.jackson.databind.node.ObjectNode;

/** Clicks at one place of an element. */
@ActionSpec(
    name = "click_at",
    effect = Effect.ACTS,
    optIn = true,
    positional = "target",
    summary = "Click at fractions of a target's width and height, as on a seek bar.")
public final class ClickWithin implements Action<ClickWithin.Input, ClickWithin.Result> {
  public record Input(
      @Doc("What to click.") Target target,
      @Doc(value = "From its left edge.", fallback = "0.5", min = 0, max = 1) Double x,
      @Doc(value = "From its top edge.", fallback = "0.5", min = 0, max = 1) Double y) {}

  public record Result(
      @Doc("Pixels from the viewport's left edge.") Double x,
      @Doc("Pixels from its top edge.") Double y,
      @Doc("What was clicked, as inspect gives it.") ObjectNode element) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Act act = call.act(input.target());
    Result result =
        new Finder(act.tab())
            .with(
                input.target(),
                call.deadline(),
                element -> {
                  ObjectNode facts = Facts.of(element, call.deadline());
                  Point point = new Pointer(act, new Point(input.x(), input.y())).press(element);
                  return new Result(point.x(), point.y(), facts);
                });
    return new Report(act.finish(), call)
        .after("Clicked at %.0f,%.0f.".formatted(result.x(), result.y()))
        .withResult(result);
  }
}
