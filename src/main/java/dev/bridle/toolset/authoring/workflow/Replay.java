package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.UserProfile;
import dev.bridle.flow.Performer;
import dev.bridle.flow.RunReport;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One run of a workflow file, and the files that tell what came of it. */
public final class Replay implements AutoCloseable {
  private static final Duration IDLE = Duration.ofDays(30);

  private final Workflow workflow;
  private final Project project;
  private final Player player;
  private final Cancellation cancellation = new Cancellation();
  private final Consumer<String> progress;

  /** {@code progress} gets a line for each step, and one for each file. */
  public Replay(
      Workflow workflow,
      Studio studio,
      boolean headed,
      @Nullable UserProfile profile,
      Consumer<String> progress) {
    this.workflow = workflow;
    this.project = studio.project();
    this.player = studio.player(headed, profile, IDLE);
    this.progress = progress;
  }

  /** Gives the result, which is also written to the project's output. */
  public ObjectNode run(ObjectNode overrides) {
    player.variables().give(workflow.variables());
    player.variables().give(overrides);
    var asker = new Browsing.Asker(cancellation, Consent.UNREACHABLE, false);
    // A browser that cannot start is no fault of the first step, nor does it count against its
    // time.
    player.browsing().open(asker).forEach(progress);
    if (workflow.blocksMedia()) {
      Translation blocking =
          Translation.blocking(Json.array().add("image").add("font").add("media"));
      player.browsing().run(blocking.action(), blocking.arguments(), asker);
    }
    RunReport report =
        player.play(
            workflow.steps(),
            asker,
            new Player.Referee() {
              @Override
              public void ended(RunReport.Step step) {
                tell(step);
              }
            });
    ObjectNode result = Json.object().put("flowName", workflow.name()).put("success", report.ok());
    result
        .put("totalDurationMs", report.time().toMillis())
        .set("data", player.variables().extracted());
    report
        .failed()
        .ifPresent(step ->
            result.put(
                "error",
                "Step %d (%s) failed. %s"
                    .formatted(step.step().number(), nameOf(step), errorOf(step).orElse(""))));
    result
        .put("timestamp", now())
        .putArray("steps")
        .addAll(report.steps().stream().map(Replay::describe).toList());
    write(result);
    return result;
  }

  /** As JavaScript writes the time. */
  public static String now() {
    return Dates.iso(Instant.now());
  }

  /** What the step gave, if anything, masked. */
  public static Optional<JsonNode> valueOf(RunReport.Step step) {
    return Optional.ofNullable(step.outcome())
        .map(Performer.Outcome::value)
        .filter(value -> !value.isMissingNode())
        .map(Concealed::maskData);
  }

  /** Why it failed, if it did, masked. */
  public static Optional<String> errorOf(RunReport.Step step) {
    return Optional.ofNullable(step.failure()).map(Failure::text).map(Concealed::mask);
  }

  @Override
  public void close() {
    cancellation.cancel();
    player.close();
  }

  private void tell(RunReport.Step step) {
    progress.accept(
        "%d/%d %s: %s%s"
            .formatted(
                step.step().number(),
                workflow.json().path("steps").size(),
                Foreign.plain(nameOf(step)),
                statusOf(step),
                errorOf(step).map(error -> ". " + error).orElse("")));
  }

  private static ObjectNode describe(RunReport.Step step) {
    ObjectNode json =
        Json.object().put("stepIndex", step.step().number()).put("name", nameOf(step));
    json.put("action", new WorkflowStep(step.step().args()).kind().action())
        .put("status", statusOf(step))
        .put("success", step.failure() == null)
        .put("durationMs", step.time().toMillis());
    valueOf(step).ifPresent(value -> json.set("extracted", value));
    errorOf(step).ifPresent(error -> json.put("error", error));
    return json;
  }

  private static String nameOf(RunReport.Step step) {
    return new WorkflowStep(step.step().args()).firstOf("name", "action");
  }

  private static String statusOf(RunReport.Step step) {
    return switch (step.status()) {
      case OK -> "pass";
      case SKIPPED -> "skipped";
      case TOLERATED, FAILED -> "fail";
    };
  }

  private void write(ObjectNode result) {
    String name =
        workflow
            .name()
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    String stem =
        "output/flow-%s-%d-%s"
            .formatted(
                name.isEmpty() ? "workflow" : name.substring(0, Math.min(name.length(), 80)),
                System.currentTimeMillis(),
                UUID.randomUUID().toString().substring(0, 8));
    write(stem + "-result.json", result);
    if (!result.path("data").isEmpty()) {
      write(stem + "-data.json", result.path("data"));
    }
  }

  private void write(String path, JsonNode json) {
    try {
      Project.write(project.place(path), Json.pretty(json));
      progress.accept("Wrote " + path);
    } catch (Failure e) {
      // The steps have been taken, and the caller still has their result.
      progress.accept(e.message());
    }
  }
}
