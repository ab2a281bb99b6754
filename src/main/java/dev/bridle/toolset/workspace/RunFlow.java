package dev.bridle.toolset.workspace;

import dev.bridle.action.Effects;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.Parameters;
import dev.bridle.flow.RunReport;
import dev.bridle.server.Tool;
import dev.bridle.text.Concealed;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Runs a flow on the one runner. */
@Offered(
    name = "run_flow",
    route = "POST /flows/{name}/runs",
    needs = Offered.Needs.TURN,
    // A flow's longest timeout, and a last step that starts just before it.
    minutes = 26 * 60,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Run a saved flow in this workspace's open browser. A step that fails is in the report, and is no error of this call.")
final class RunFlow implements Operation<RunFlow.Input, RunFlow.Result> {
  public record Input(
      @Doc("The flow. This workspace's own beats one of global.") String name,
      @Doc(value = "A value for each of its parameters.", fallback = "{}") ObjectNode params,
      @Doc(
              value = "Give every step's result, and not only of those that have return.",
              fallback = "false")
          boolean verbose) {}

  public record Hint(
      @Doc("A resource to read: the skill's page on flows, or without a skill the flow.")
          String read,
      @Doc("The heading to go to in that page.") @Nullable String section,
      @Doc("The prompt that helps with the repair.") String prompt,
      @Doc("Its arguments: flow and step.") ObjectNode arguments) {}

  public record Result(
      @Doc("The flow's name.") String flow,
      @Doc("The workspace's.") String workspace,
      @Doc("ok or failed. A step whose onError is continue does not fail the run.") String status,
      @Doc("How many steps were started.") int stepsRun,
      @Doc("How many it has.") int stepsTotal,
      @Doc("Where the browser is now.") String url,
      @Doc("That page's title.") String title,
      @Doc("True if a secret is masked in url.") @Nullable Boolean urlRedacted,
      @Doc("A dialog that waits for the dialog tool.") Effects.@Nullable Dialog dialog,
      @Doc("Those that were reached.") List<FlowSteps.Line> steps,
      @Doc("After a failure: what to do next.") @Nullable Hint hint) {}

  @Override
  public Result run(Input input, Job job) {
    Flows.admit("run", input.name(), job);
    Flow flow = FlowCheck.check(Flows.find(input.name(), job).read(), Flows.VOCABULARY).flow();
    ObjectNode params = Parameters.bind(flow, input.params());
    job.requireBrowser();
    var steps = new FlowSteps(job, input.verbose());
    RunReport run =
        new dev.bridle.flow.Runner(steps, job.call().deadline(), job.call().progress())
            .run(flow, params, 1);
    if (run.ok()) {
      job.call().progress().report(flow.steps().size(), flow.steps().size(), "done");
    }
    Place place = Place.of(job);
    return new Result(
        flow.name(),
        job.workspace(),
        run.ok() ? "ok" : "failed",
        (int) run.steps().stream().filter(step -> step.attempts() > 0).count(),
        flow.steps().size(),
        place.url(),
        place.title(),
        Concealed.isIn(place.url()) ? true : null,
        place.dialog(),
        steps.lines(),
        run.failed().map(step -> hint(flow, step.step().number(), job)).orElse(null));
  }

  /** The arguments of a prompt are text. */
  private static Hint hint(Flow flow, int step, Job job) {
    boolean skilled = job.settings().get(Keys.SKILL);
    return new Hint(
        skilled ? Shelf.SKILL.uri("references/FLOWS.md") : job.spare("flow://flows/" + flow.name()),
        skilled ? "Repairing one" : null,
        "repair_flow",
        Json.object().put("flow", flow.name()).put("step", Integer.toString(step)));
  }
}
