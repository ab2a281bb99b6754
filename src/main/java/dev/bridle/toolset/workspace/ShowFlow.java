package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.flow.Flow;
import dev.bridle.flow.Library;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One flow's document. */
@Offered(
    name = "flow",
    route = "GET /flows/{name}",
    uri = "flow://flows/{name}",
    needs = Offered.Needs.NOTHING,
    summary = "One flow, with its steps.")
final class ShowFlow implements Operation<ShowFlow.Input, ShowFlow.Result> {
  public record Input(@Doc("The flow.") String name) {}

  public record Result(
      @Doc("The flow's name.") String name,
      @Doc("What it is for.") String description,
      @Doc("Their JSON Schema.") ObjectNode parameters,
      @Doc("In seconds, if it has one.") @Nullable JsonNode timeout,
      @Doc("A list, as save_flow takes it.") JsonNode steps,
      @Doc("The library that it is in.") String workspace,
      @Doc("Whether that is global.") boolean shared) {}

  @Override
  public Result run(Input input, Job job) {
    Flows.admit("show", input.name(), job);
    Library.Entry entry = Flows.find(input.name(), job);
    Flow flow = entry.read().flow();
    return new Result(
        flow.name(),
        flow.description(),
        flow.parameters(),
        flow.json().get("timeout"),
        requireNonNullElse(flow.json().get("steps"), Json.array()),
        entry.workspace(),
        entry.shared());
  }
}
