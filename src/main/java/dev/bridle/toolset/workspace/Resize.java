package dev.bridle.toolset.workspace;

import dev.bridle.action.control.Session;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import org.jspecify.annotations.Nullable;

/** Changes the size of the page. */
@Offered(
    name = "resize",
    route = "POST /browser/resize",
    step = true,
    summary =
        "Change the page's width, height or both. The workspace remembers them for its next browser.")
final class Resize implements Operation<Resize.Input, Resize.Result> {
  public record Input(
      @Doc(value = "In pixels. As it is by default.", min = 100, max = 10_000)
          @Nullable Integer width,
      @Doc(value = "The same.", min = 100, max = 10_000) @Nullable Integer height) {}

  public record Result(@Doc("The page's width.") int width, @Doc("Its height.") int height) {}

  @Override
  public Result run(Input input, Job job) {
    var now = (Session.Result) job.act("session", Shape.write(input).put("action", "set")).result();
    job.keep(job.desk().passing(Shape.write(input)));
    return new Result(now.width(), now.height());
  }
}
