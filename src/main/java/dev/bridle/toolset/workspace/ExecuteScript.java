package dev.bridle.toolset.workspace;

import dev.bridle.action.Reply;
import dev.bridle.action.control.Evaluate;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.server.Tool;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** Runs a caller's script. */
@Offered(
    name = "execute_script",
    route = "POST /browser/script",
    visits = true,
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary = "Run JavaScript in the current frame, and get what it returns as JSON.")
final class ExecuteScript implements Operation<ExecuteScript.Input, ExecuteScript.Result> {
  public record Input(
      @Doc("The body of a function, which uses return. A promise is awaited.") String script) {}

  public record Result(@Doc("What it returned.") JsonNode result) {}

  @Override
  public Result run(Input input, Job job) {
    Reply<?> reply =
        job.act(
            "evaluate",
            Json.object().put("script", input.script()),
            Duration.ZERO,
            job.desk().scriptTime(job));
    return new Result(((Evaluate.Result) reply.result()).result());
  }
}
