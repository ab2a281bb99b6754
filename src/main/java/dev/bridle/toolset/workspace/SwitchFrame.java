package dev.bridle.toolset.workspace;

import dev.bridle.action.Arguments;
import dev.bridle.action.navigation.ChooseFrame;
import dev.bridle.action.shape.Doc;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Chooses the frame that later operations work in. */
@Offered(
    name = "frame",
    route = "POST /browser/frame",
    waits = true,
    step = true,
    summary =
        "Go into an iframe, or back out. Selectors and scripts see only the current frame, until this is called again or the page goes.")
final class SwitchFrame implements Operation<SwitchFrame.Input, SwitchFrame.Result> {
  public record Input(
      @Doc(
              value =
                  "switch goes into a frame, parent one frame out, and default to the page itself.",
              fallback = "switch")
          ChooseFrame.Verb action,
      @Doc("For switch, the iframe: {\"css\": \"…\"} or {\"xpath\": \"…\"}.")
          @Nullable Selector selector,
      @Doc(
              value = "In place of selector: its place among the current frame's frames, from 0.",
              min = 0,
              max = 10_000)
          @Nullable Integer index) {
    public Input {
      Arguments.require(
          action != ChooseFrame.Verb.SWITCH || Arguments.given(selector, index) == 1,
          "switch takes selector or index.",
          "Give one or the other.");
    }
  }

  public record Result(
      @Doc("What was done.") String action,
      @Doc("Whether actions now work inside a frame.") boolean inFrame) {}

  @Override
  public Result run(Input input, Job job) {
    String action = input.action().name().toLowerCase(Locale.ROOT);
    ObjectNode arguments =
        Selector.argumentsOf(input.selector()).put("action", action).put("index", input.index());
    return new Result(
        action, ((ChooseFrame.Result) job.act("frame", arguments).result()).inFrame());
  }
}
