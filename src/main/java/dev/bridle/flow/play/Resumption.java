package dev.bridle.flow.play;

import dev.bridle.action.Call;
import dev.bridle.base.Json;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.RunReport;
import dev.bridle.flow.Template;
import dev.bridle.store.Format;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What a workspace keeps of its last failed run, for mending the flow and going on from there. */
record Resumption(Call call) {
  private static final Format FORMAT = new Format("flow-run", 1);

  void keep(RunReport run) {
    Flow flow = run.flow();
    var declared = flow.parameters().path("properties").propertyNames();
    ObjectNode kept = Json.object().put("flow", flow.name());
    kept.set("results", run.values().deepCopy().without(declared));
    // Only those that the page shows. One that is just typed may be a password.
    kept.set(
        "params",
        run.values()
            .deepCopy()
            .retain(
                declared.stream()
                    .filter(name -> flow.steps().stream().anyMatch(step -> seeks(step, name)))
                    .toList()));
    call.workspace()
        .slot(FORMAT)
        .put(call.workspace().seal().seal(kept, context()), call.deadline());
  }

  /** The named results of the steps that passed. */
  ObjectNode results(String flow) {
    return part(flow, "results");
  }

  /** The parameters by which it looked for elements. */
  ObjectNode params(String flow) {
    return part(flow, "params");
  }

  private ObjectNode part(String flow, String key) {
    return call.workspace()
        .slot(FORMAT)
        .get(call.deadline())
        .map(stored -> call.workspace().seal().open(stored.value(), context()))
        .filter(kept -> kept.path("flow").asString("").equals(flow))
        .map(kept -> kept.path(key) instanceof ObjectNode part ? part : null)
        .orElseGet(Json::object);
  }

  private static boolean seeks(FlowStep step, String name) {
    return Stream.of("/args/target", "/args/to", "/element", "/to_element", "/then")
        .anyMatch(place -> Template.uses(step.json().at(place), name));
  }

  private String context() {
    return FORMAT.kind() + " " + call.workspace().key();
  }
}
