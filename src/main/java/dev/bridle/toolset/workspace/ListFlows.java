package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.flow.Library;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The flows that a workspace can run. */
@Offered(
    name = "flows",
    route = "GET /flows",
    uri = "flow://flows",
    needs = Offered.Needs.NOTHING,
    summary =
        "The flows that this workspace can run: its own, and those of global. Look here before you do a task by hand.")
final class ListFlows implements Operation<Operation.None, ListFlows.Result> {
  public record Result(
      @Doc("The workspace's name; global if the request names none.") String workspace,
      @Doc("How many there are.") int count,
      @Doc(
              "Each has name, workspace, description, parameters, step_count and shared; or error, if its file is spoilt.")
          List<ObjectNode> flows) {}

  @Override
  public Result run(None input, Job job) {
    Flows.admit("list", Library.GLOBAL, job);
    List<ObjectNode> flows =
        Flows.library(job).list().stream().map(Library.Entry::summary).toList();
    flows.forEach(flow -> job.spare(flow.path("name").asString("")));
    return new Result(job.workspace(), flows.size(), flows);
  }
}
