package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Tool;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Fails unless a script comes to give true. */
@Offered(
    name = "assert",
    route = "POST /browser/assert",
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Repeat a script until it returns true, and fail if it has not by wait_timeout; 0 tries once. Use it to wait, and to make a flow check its own work.")
final class Assert implements Operation<Assert.Input, Assert.Result> {
  public record Input(
      @Doc("The body of a function, which returns a boolean.") String script,
      @Doc("What the error says if it is not true.") @Nullable String message,
      @Doc(value = "The seconds for which it must stay true.", fallback = "0", min = 0, max = 3600)
          Double stableFor) {}

  public record Result(
      @Doc("True; a false one is an error.") boolean asserted,
      @Doc("The script.") String script,
      @Doc("The seconds for which it stayed true, if that was asked.")
          @Nullable Double stableFor) {}

  @Override
  public Result run(Input input, Job job) {
    Duration stable = Duration.ofMillis(Math.round(input.stableFor() * 1000));
    try {
      job.act(
          "assert",
          Json.object().put("script", input.script()).put("stable_ms", stable.toMillis()),
          job.patience(),
          stable.plus(job.desk().scriptTime(job)));
    } catch (Failure e) {
      if (e.code() != ErrorCode.EXPECTATION_FAILED) {
        throw e;
      }
      String message = requireNonNullElse(input.message(), "The assertion failed.");
      throw new Failure(e.code(), message + "\n" + e.message(), "", e);
    }
    return new Result(true, input.script(), stable.isZero() ? null : input.stableFor());
  }
}
