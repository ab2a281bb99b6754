package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Schemas;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowCheck;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON Schema of a flow, made from those of the tools. */
@Offered(
    name = "flow_schema",
    route = "GET /schemas/flow",
    uri = "flow://schema",
    needs = Offered.Needs.NOTHING,
    summary = "The JSON Schema of a flow, with the arguments of each tool that a step can use.")
final class FlowSchema implements Operation<Operation.None, Operation.None> {
  /** The keys of a step. */
  public record Step(
      @Doc("The action.") String tool,
      @Doc("Its arguments. ${x} stands for a parameter, and $${ for a plain ${.")
          @Nullable ObjectNode args,
      @Doc("Names it in the report. Later steps can use its result, as in ${id.text}.")
          @Nullable String id,
      @Doc("For a reader.") @Nullable String note) {}

  @Override
  public None run(None input, Job job) {
    ObjectNode schema =
        Json.object().put("$schema", "https://json-schema.org/draft/2020-12/schema");
    schema.setAll(Operations.tool("save_flow").inputSchema());
    schema
        .withObject("/properties/steps")
        .put("minItems", 1)
        .put("maxItems", FlowCheck.MOST_STEPS)
        .set("items", step());
    Flows.steps()
        .forEach(
            tool -> schema.withObjectProperty("$defs").set(tool.offered().name(), arguments(tool)));
    job.put(schema);
    return new None();
  }

  private static ObjectNode step() {
    Shape<Step> shape = Shape.of(Step.class);
    ObjectNode step = Schemas.of(shape, shape, _ -> false, Schemas.Detail.FULL);
    ObjectNode keys = step.withObjectProperty("properties");
    keys.putObject("onError").put("default", "abort").putArray("enum").add("abort").add("continue");
    keys.putObject("return")
        .put("type", "boolean")
        .put("description", "Puts its result in the report.");
    Flows.steps()
        .map(tool -> tool.offered().name())
        .forEach(name -> {
          keys.withObjectProperty("tool").withArrayProperty("enum").add(name);
          ObjectNode rule = step.withArrayProperty("allOf").addObject();
          rule.withObject("/if/properties/tool").put("const", name);
          rule.withObject("/then/properties/args").put("$ref", "#/$defs/" + name);
        });
    return step;
  }

  /** A placeholder is text, whatever it stands for. */
  private static ObjectNode arguments(Described<?> tool) {
    ObjectNode schema = tool.inputSchema().put("description", tool.offered().summary());
    for (JsonNode each : schema.path("properties")) {
      if (each instanceof ObjectNode argument
          && !argument.path("type").asString("string").equals("string")) {
        argument.set("type", Json.array().add(argument.path("type")).add("string"));
      }
    }
    return schema;
  }
}
