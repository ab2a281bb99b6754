package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.server.Tool;

/** Ends the workspace's browser. */
@Offered(
    name = "end_browser",
    route = "DELETE /browser",
    needs = Offered.Needs.TURN,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "End this workspace's browser, and free its place. The workspace keeps its choices, last page, site data, flows and files.")
final class EndBrowser implements Operation<Operation.None, EndBrowser.Result> {
  public record Result(
      @Doc("True, even if there was no browser.") boolean success,
      @Doc("The workspace's name.") String workspace) {}

  @Override
  public Result run(None input, Job job) {
    end(job);
    return new Result(true, job.workspace());
  }

  static void end(Job job) {
    if (job.isLive() || job.desk().state() == Desk.State.OPEN) {
      job.act("session", Json.object().put("action", "close"));
      job.keep(job.desk().in(Desk.State.ENDED));
    }
  }
}
