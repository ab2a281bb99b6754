package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.server.Tool;

/** Deletes a flow. */
@Offered(
    name = "delete_flow",
    route = "DELETE /flows/{name}",
    needs = Offered.Needs.TURN,
    traits = Tool.Trait.DESTRUCTIVE,
    summary = "Delete one of this workspace's flows. Those of global stay.")
final class DeleteFlow implements Operation<DeleteFlow.Input, DeleteFlow.Result> {
  public record Input(@Doc("The flow.") String name) {}

  public record Result(
      @Doc("False if the workspace had no such flow of its own.") boolean deleted,
      @Doc("The workspace's name.") String workspace,
      @Doc("The flow's.") String name) {}

  @Override
  public Result run(Input input, Job job) {
    Flows.admit("delete", input.name(), job);
    return new Result(
        Flows.library(job).delete(input.name()), job.workspace(), input.name().strip());
  }
}
