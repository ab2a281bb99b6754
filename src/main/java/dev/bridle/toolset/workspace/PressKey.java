package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.page.input.Chord;
import dev.bridle.server.Tool;
import org.jspecify.annotations.Nullable;

/** Presses a key. */
@Offered(
    name = "press_key",
    route = "POST /browser/press-key",
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary = "Press a key or a chord, in an element or at the focus.")
final class PressKey implements Operation<PressKey.Input, PressKey.Result> {
  public record Input(
      @Doc(
              "One character, a name such as Enter, ArrowLeft or arrow_left, or a chord such as Control+a.")
          String key,
      @Doc("What to give the focus first: {\"css\": \"…\"} or {\"xpath\": \"…\"}.")
          @Nullable Selector selector) {
    public Input {
      Chord.parse(key);
    }
  }

  public record Result(@Doc("The key, as it was given.") String key) {}

  @Override
  public Result run(Input input, Job job) {
    job.act("press", Selector.argumentsOf(input.selector()).put("key", input.key()));
    return new Result(input.key());
  }
}
