package dev.bridle.action.navigation;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Scope;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import org.jspecify.annotations.Nullable;

/** Sets a tab's {@link Scope}. */
@ActionSpec(
    name = "frame",
    effect = Effect.READS,
    optIn = true,
    positional = {"action", "target"},
    summary =
        "Choose the frame in which scripts run and `first` targets are sought, until the page around it goes. Other targets reach every frame anyway.")
public final class ChooseFrame implements Action<ChooseFrame.Input, ChooseFrame.Result> {
  /** Where to go. */
  public enum Verb {
    SWITCH,
    PARENT,
    DEFAULT
  }

  public record Input(
      @Doc(
              value =
                  "switch goes into a frame, parent one frame out, and default to the page itself.",
              fallback = "switch")
          Verb action,
      @Doc("For switch: the iframe.") @Nullable Target target,
      @Doc(
              value = "In place of target: its place among the present frame's frames, from 0.",
              min = 0,
              max = 10_000)
          @Nullable Integer index) {
    public Input {
      Arguments.require(
          action != Verb.SWITCH || Arguments.given(target, index) == 1,
          "switch takes the iframe or its index.",
          "Give one or the other.");
    }
  }

  public record Result(@Doc("Whether a frame is chosen now.") boolean inFrame) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Scope scope = tab.scope();
    switch (input.action()) {
      case SWITCH ->
          new Finder(tab).with(holder(input), call.deadline(), found -> enter(found, call));
      case PARENT -> scope.leave();
      case DEFAULT -> scope.leaveAll();
    }
    boolean inner = scope.isInner(call.deadline());
    return Reply.of(new Result(inner), inner ? "In a frame." : "In the page itself.");
  }

  private static Target holder(Input input) {
    return input.target() != null
        ? input.target()
        : new Target.Locator(
            "xpath",
            "",
            "(//iframe|//frame)[%d]".formatted(requireNonNull(input.index()) + 1),
            true);
  }

  private static Element enter(Element holder, Call call) {
    String head = holder.call("describe", call.deadline()).path("head").asString();
    Arguments.require(
        holder.frame().tab().scope().enter(holder, call.deadline()),
        holder.named(head) + " holds no frame.",
        "Give an iframe.");
    return holder;
  }
}
