package dev.bridle.flow.play;

import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Parameters;
import dev.bridle.flow.Performer;
import dev.bridle.flow.RunReport;
import dev.bridle.flow.Runner;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One run of a flow in a call's workspace, with the flows that it calls. */
public final class Playback {
  private static final int DEEPEST = 5;
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(3);

  /**
   * What to run.
   *
   * @param earlier the named results of the steps before {@code fromStep}
   */
  public record Order(
      Flow flow, ObjectNode params, int fromStep, ObjectNode earlier, boolean verbose) {
    public Order(Flow flow, ObjectNode params) {
      this(flow, params, 1, Json.object(), false);
    }
  }

  /** A run, its report, and a picture of where it failed. */
  public record Played(RunReport run, ObjectNode report, @Nullable Image picture) {}

  private final Call call;
  private final Function<String, FlowText> shelf;
  private final Deque<String> running = new ArrayDeque<>();

  /** {@code shelf} gives the flows that steps call, by name. */
  public Playback(Call call, Function<String, FlowText> shelf) {
    this.call = call;
    this.shelf = shelf;
  }

  /**
   * The flow must have been checked. Wrong parameters are thrown, and a failed step is reported.
   */
  public Played run(Order order, Consumer<RunReport.Step> listener) {
    RunReport run = play(order, call.progress(), listener);
    ObjectNode report = Reports.of(run, order.verbose());
    Optional<Tab> tab = call.browser().openTabs().flatMap(Tabs::current);
    tab.ifPresent(it ->
        report.put("url", it.url()).put("title", it.title(call.deadline().atMost(TIME_TO_REPORT))));
    Image picture = null;
    if (!run.ok() && tab.isPresent()) {
      try {
        Reply<?> shot =
            call.until(call.deadline().atMost(TIME_TO_REPORT)).run("screenshot", Json.object());
        report.set("screenshot", Shape.write(shot.result()).path("file"));
        picture = shot.image();
      } catch (Failure e) {
        report.put("screenshot_error", e.text());
      }
    }
    return new Played(run, Concealed.maskFields(report), picture);
  }

  /** Runs a flow that a step calls. Its value is that flow's results. */
  Performer.Outcome nested(ObjectNode arguments) {
    call.engine()
        .policy()
        .admit(call.bind("flow", arguments.deepCopy().put("action", "run")), call.caller());
    String name = arguments.path("name").asString("");
    if (running.contains(name) || running.size() > DEEPEST) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "Flows call each other in a circle, or over %d deep: %s, %s."
              .formatted(DEEPEST, String.join(", ", running), name),
          "Take one of the calls out.");
    }
    Flow flow =
        FlowCheck.check(
                shelf.apply(name), new OwnVocabulary(call.engine().catalogue(), call.settings()))
            .flow()
            .named(name);
    RunReport run =
        play(
            new Order(
                flow,
                arguments.path("params") instanceof ObjectNode params ? params : Json.object()),
            Progress.IGNORED,
            _ -> {});
    Failure failure = run.failed().map(RunReport.Step::failure).orElse(null);
    if (failure != null) {
      throw new Failure(
          failure.code(),
          "In the flow %s, step %d failed: %s"
              .formatted(name, run.steps().size(), failure.message()),
          "",
          failure);
    }
    long healed = run.steps().stream().mapToLong(Playback::healedIn).sum();
    return healed == 0
        ? new Performer.Outcome(Reports.results(run), "Ran " + name + ".")
        : new Performer.Outcome(
            Reports.results(run),
            "Ran %s, healing %s. Run that flow with update to store this."
                .formatted(name, Texts.count(healed, "step")),
            Json.object().put(Reports.HEALED_INSIDE, healed));
  }

  private static long healedIn(RunReport.Step step) {
    ObjectNode details = step.outcome() == null ? Json.object() : step.outcome().details();
    return details.has("healed") ? 1 : details.path(Reports.HEALED_INSIDE).asLong(0);
  }

  private RunReport play(Order order, Progress progress, Consumer<RunReport.Step> listener) {
    ObjectNode params = Parameters.bind(order.flow(), order.params());
    Call steps = call.until(call.deadline().reserving(TIME_TO_REPORT));
    running.addLast(order.flow().name());
    try {
      return new Runner(new Steps(steps, this, params, listener), steps.deadline(), progress)
          .run(order.flow(), order.earlier().deepCopy().setAll(params), order.fromStep());
    } finally {
      running.removeLast();
    }
  }
}
