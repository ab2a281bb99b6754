package dev.bridle.flow.play;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.Performer;
import dev.bridle.flow.RunReport;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Concealed;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Words a run for a program, and for a reader. */
public final class Reports {
  /** The key that counts the healed steps of a flow that a step calls. */
  static final String HEALED_INSIDE = "healed_inside";

  private Reports() {}

  static ObjectNode of(RunReport run, boolean verbose) {
    ObjectNode report =
        Json.object().put("flow", run.flow().name()).put("status", run.ok() ? "ok" : "failed");
    report
        .put("steps_run", run.steps().size())
        .put("steps_total", run.flow().steps().size())
        .put("ms", run.time().toMillis());
    ArrayNode steps = report.set("results", results(run)).putArray("steps");
    String url = "";
    for (RunReport.Step step : run.steps()) {
      ObjectNode entry = describe(step, verbose);
      String now = entry.path("url").asString(url);
      steps.add(now.equals(url) ? entry.without("url") : entry);
      url = now;
    }
    run.failed().ifPresent(step -> report.put("failed_step", step.step().number()));
    return report;
  }

  /** Those of the steps that have {@code return}, by id. */
  static ObjectNode results(RunReport run) {
    ObjectNode results = Json.object();
    for (RunReport.Step step : run.steps()) {
      if (step.step().returns() && step.outcome() != null) {
        results.set(
            Objects.requireNonNullElse(step.step().id(), "step" + step.step().number()),
            step.outcome().value());
      }
    }
    return results;
  }

  /** What came of a step, on one line unless it failed. */
  public static String line(RunReport.Step step) {
    return Concealed.mask(line(describe(step, false)));
  }

  /**
   * What a model needs of a report: how it ended, what was out of the ordinary, and the results.
   */
  static String text(JsonNode report) {
    boolean ok = !report.has("failed_step");
    Prose text =
        Prose.of(
            ok
                ? "Flow %s passed: %s."
                    .formatted(
                        report.path("flow").asString(),
                        Texts.count(report.path("steps_run").asInt(), "step"))
                : "Flow %s failed at step %d of %d."
                    .formatted(
                        report.path("flow").asString(),
                        report.path("failed_step").asInt(),
                        report.path("steps_total").asInt()));
    report
        .path("steps")
        .valueStream()
        .filter(step -> Stream.of("healed", HEALED_INSIDE, "error", "file").anyMatch(step::has))
        .map(Reports::line)
        .forEach(text::line);
    if (report.has("url")) {
      text.line(Snapshot.heading(report.path("title").asString(""), report.path("url").asString()));
    }
    if (!ok) {
      text.line(
          report.path("screenshot").has("uri")
              ? "Screenshot: " + report.path("screenshot").path("uri").asString()
              : "");
      text.line(
          "The browser is still there. To mend the step, save this name with steps and from_step; then run with from_step.");
    }
    return text.line(
            report.path("results").isEmpty() ? "" : "Results: " + Json.text(report.path("results")))
        .toString();
  }

  private static String line(JsonNode step) {
    JsonNode healed = step.path("healed");
    return "%d. %s: %s%s"
        .formatted(
            step.path("n").asInt(),
            step.path("tool").asString(),
            step.has("error")
                ? (step.has("optional") ? "(optional) " : "") + step.path("error").asString()
                : step.path("summary").asString(),
            healed.isObject()
                ? " Healed: %s is now %s."
                    .formatted(healed.path("from").asString(), healed.path("to").asString())
                : "");
  }

  private static ObjectNode describe(RunReport.Step step, boolean verbose) {
    FlowStep written = step.step();
    Performer.Outcome outcome = step.outcome();
    Failure failure = step.failure();
    ObjectNode entry =
        Json.object()
            .put("n", written.number())
            .put("tool", written.tool())
            .put("ok", failure == null);
    entry.put(
        "summary",
        outcome != null
            ? outcome.summary()
            : failure != null ? "Failed." : "Skipped: its condition was not met.");
    entry
        .put("id", written.id())
        .put("note", written.note())
        .removeNulls()
        .put("ms", step.time().toMillis());
    if (step.attempts() > 1) {
      entry.put("attempts", step.attempts());
    }
    if (step.status() == RunReport.Status.SKIPPED || step.status() == RunReport.Status.TOLERATED) {
      entry.put(failure == null ? "skipped" : "optional", true);
    }
    if (failure != null) {
      entry.put("error", failure.text());
      failure
          .message()
          .lines()
          .skip(1)
          .filter(line -> line.matches(".* @\\d+.*"))
          .forEach(line -> entry.withArrayProperty("candidates").add(line));
    }
    if (outcome != null) {
      entry.setAll(outcome.details().deepCopy().without(Steps.MENDED));
      if (verbose || written.returns()) {
        entry.set("result", outcome.value());
      }
    }
    return entry;
  }
}
