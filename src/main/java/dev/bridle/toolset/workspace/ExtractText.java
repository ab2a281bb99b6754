package dev.bridle.toolset.workspace;

import dev.bridle.action.harvest.Extract;
import dev.bridle.action.shape.Doc;
import dev.bridle.server.Tool;

/** Reads an element. */
@Offered(
    name = "extract",
    route = "POST /browser/extract",
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.READ_ONLY,
    summary =
        "Read an element's visible text and inner HTML, whole. Far cheaper than a screenshot, if the element is no larger than you need.")
final class ExtractText implements Operation<ExtractText.Input, ExtractText.Result> {
  public record Input(@Doc(Selector.DOC) Selector selector) {}

  public record Result(
      @Doc("What it shows. Empty if it is hidden.") String text,
      @Doc("The markup inside it.") String html) {}

  @Override
  public Result run(Input input, Job job) {
    var found = (Extract.Result) job.act("extract", input.selector().arguments()).result();
    return new Result(found.visibleText(), found.html());
  }
}
