package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Arguments;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Point;
import dev.bridle.page.Mouse;
import dev.bridle.server.Tool;
import org.jspecify.annotations.Nullable;

/** Drags an element. */
@Offered(
    name = "drag",
    route = "POST /browser/drag",
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Drag an element onto another, or by a distance: a slider, a sortable row, or a card with HTML drag and drop.")
final class Drag implements Operation<Drag.Input, Drag.Result> {
  public record Input(
      @Doc(Selector.DOC) Selector selector,
      @Doc("Where to drop it, written as selector is.") @Nullable Selector to,
      @Doc("In place of to: pixels to the right.") @Nullable Integer byX,
      @Doc("Pixels down.") @Nullable Integer byY,
      @Doc(value = "Move in small steps, as most widgets need.", fallback = "true") boolean glide) {
    public Input {
      Arguments.require(
          (to == null) == (Arguments.given(byX, byY) > 0),
          "drag takes to, or by_x and by_y.",
          "Give one or the other.");
    }
  }

  public record Spot(
      @Doc("Pixels from the window's left edge.") int x, @Doc("From its top.") int y) {
    static Spot of(Point point) {
      return new Spot((int) Math.round(point.x()), (int) Math.round(point.y()));
    }
  }

  public record Result(
      @Doc("Where the button went down.") Spot from,
      @Doc("Where it came up.") Spot to,
      @Doc("Whether the pointer went in steps.") boolean glided,
      @Doc("Says so if it stopped at the window's edge.") @Nullable String clamped) {}

  @Override
  public Result run(Input input, Job job) {
    Mouse mouse = job.tab().mouse();
    mouse.takeJourney();
    job.act(
        "drag",
        input
            .selector()
            .arguments()
            .put("to", input.to() == null ? null : input.to().target())
            .put("by_x", input.byX())
            .put("by_y", input.byY())
            .put("glide", input.glide())
            .put("clamp", true));
    Mouse.Journey journey =
        mouse
            .takeJourney()
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.DIALOG_OPEN,
                    "The press opened a dialog or closed the tab, so nothing was dragged.",
                    "Answer it with the dialog tool."));
    return new Result(
        Spot.of(requireNonNull(journey.from())),
        Spot.of(journey.to()),
        journey.glided(),
        journey.clamped()
            ? "The drag stopped at the window's edge. Use resize for more room."
            : null);
  }
}
