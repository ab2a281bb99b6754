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
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.input.Scroller;
import dev.bridle.page.settle.Act;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Scrolls. */
@ActionSpec(
    name = "scroll",
    effect = Effect.MOVES,
    positional = "direction",
    summary =
        "Scroll the page or a target, to load more. With no direction, bring target into view.")
public final class Scroll implements Action<Scroll.Input, Effects> {
  public record Input(
      @Doc("What to scroll, or to bring into view. The page by default.") @Nullable Target target,
      @Doc("Which way.") Scroller.@Nullable Direction direction,
      @Doc(
              value = "How many pixels. Most of the view by default.",
              hint = "px",
              min = 1,
              max = 100_000_000)
          @Nullable Integer amount) {
    public Input {
      Arguments.require(
          direction != null || (target != null && amount == null),
          "scroll needs a direction, or only a target.",
          "Give up, down, left or right.");
    }
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.act(input.target());
    var scroller = new Scroller(act);
    var finder = new Finder(act.tab());
    Scroller.Direction direction = input.direction();
    String done;
    if (direction == null) {
      done =
          finder.with(Objects.requireNonNull(input.target()), call.deadline(), scroller::reveal)
              + " is in view.";
    } else {
      Scroller.Travel travel =
          input.target() == null
              ? scroller.scrollPage(direction, input.amount())
              : finder.with(
                  input.target(),
                  call.deadline(),
                  element -> scroller.scroll(element, direction, input.amount()));
      done = describe(travel, direction.name().toLowerCase(Locale.ROOT));
    }
    return new Report(act.finish(), call).quietIfUnchanged().after(done);
  }

  private static String describe(Scroller.Travel travel, String direction) {
    if (travel.moved() > 0) {
      return "Scrolled %s %d px, to %d of %d."
          .formatted(direction, travel.moved(), travel.at(), travel.of());
    }
    return travel.of() == 0
        ? "Nothing there has a scroll bar that way; only the mouse wheel was turned."
        : "Did not scroll: it goes no further " + direction + ".";
  }
}
