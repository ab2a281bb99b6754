package dev.bridle.action.harvest;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.time.Duration;

/** Lets time pass. */
@ActionSpec(
    name = "pause",
    effect = Effect.READS,
    optIn = true,
    positional = "ms",
    summary = "Let time pass. Prefer expect, which ends as soon as it can.")
public final class Pause implements Action<Pause.Input, Pause.Result> {
  public record Input(@Doc(value = "How long.", min = 0, max = 3_600_000) int ms) {}

  public record Result(@Doc("How long it was.") int ms) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    call.deadline().pause(Duration.ofMillis(input.ms()));
    if (call.deadline().isOver()) {
      throw call.deadline().expired("the pause to end");
    }
    return Reply.of(new Result(input.ms()), "Paused for " + input.ms() + " ms.");
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return settings.get(Keys.TIMEOUT).plusMillis(input.ms());
  }
}
