package dev.bridle.toolset.authoring;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.UserProfile;
import dev.bridle.flow.Performer;
import dev.bridle.flow.RunReport;
import dev.bridle.text.Concealed;
import dev.bridle.toolset.authoring.workflow.Browsing.Asker;
import dev.bridle.toolset.authoring.workflow.Player;
import dev.bridle.toolset.authoring.workflow.Project;
import dev.bridle.toolset.authoring.workflow.Replay;
import dev.bridle.toolset.authoring.workflow.StepCheck;
import dev.bridle.toolset.authoring.workflow.Studio;
import dev.bridle.toolset.authoring.workflow.WorkflowStep;
import dev.bridle.toolset.authoring.workflow.WorkflowStep.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One task that is being worked out. Its calls come one at a time; only closing may overlap them.
 */
final class AuthoringSession {
  private static final Duration GRACE = Duration.ofMinutes(1);

  private final String id = UUID.randomUUID().toString();
  private final WorkflowStep order;
  private final Project project;
  private final Domains domains;
  private final int maxSteps;
  private final Duration timeout;
  private final Deadline end;
  private final Trace trace;
  private final Draft draft;
  private final Player player;
  private final Observer observer;
  private final Set<Path> written = new HashSet<>();
  private int attempts;

  /** {@code order} holds the arguments of browser_session_start. Starts nothing. */
  AuthoringSession(WorkflowStep order, Studio studio, @Nullable UserProfile profile) {
    this.order = order;
    this.project = studio.project();
    this.domains =
        Domains.of(
            order.json().path("allowedDomains").valueStream().map(JsonNode::asString).toList(),
            order.text("initialUrl"));
    domains.require("initialUrl is", order.text("initialUrl"));
    this.maxSteps = order.number("maxSteps", 50);
    this.timeout = Duration.ofMillis(order.number("timeoutMs", 900_000));
    this.end = Deadline.in(timeout);
    this.trace = new Trace(id, project);
    this.draft = new Draft(order.text("goal"), order.text("initialUrl"), project);
    this.player = studio.player(order.flag("headed", true), profile, timeout.plus(GRACE));
    this.observer = new Observer(player.browsing(), domains);
  }

  String id() {
    return id;
  }

  ObjectNode start(Asker asker) {
    ArrayNode allowed = Json.array();
    domains.names().forEach(allowed::add);
    ObjectNode limits =
        Json.object().put("goal", order.text("goal")).set("allowedDomains", allowed);
    trace.add(
        "session_started",
        order.text("initialUrl"),
        limits.put("maxSteps", maxSteps).put("timeoutMs", timeout.toMillis()));
    List<String> notes = player.browsing().open(asker);
    player.browsing().run("navigate", Json.object().put("url", order.text("initialUrl")), asker);
    ObjectNode result = Json.object().put("sessionId", id).set("allowedDomains", allowed);
    result.put("tracePath", trace.file().toString()).set("observation", look(asker));
    notes.forEach(note -> result.withArrayProperty("notes").add(note));
    return result;
  }

  ObjectNode observe(Asker asker) {
    requireTime();
    return look(asker);
  }

  ObjectNode perform(JsonNode given, ObjectNode variables, Asker asker) {
    requireTime();
    if (attempts == maxSteps) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The session has reached its step limit: maxSteps is "
              + maxSteps
              + ", and failed steps count too.",
          "Publish what has been verified, or start a session with a higher maxSteps.");
    }
    attempts++;
    player.variables().give(variables);
    ObjectNode result =
        Json.object()
            .put("success", false)
            .put("recorded", false)
            .set("step", Trace.withoutTyping(given));
    long start = System.nanoTime();
    RunReport.Step report = null;
    try {
      report = attempt(given, asker);
    } catch (Failure e) {
      result.put("error", Concealed.mask(e.text()));
    }
    result.put("durationMs", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    ObjectNode observation = observeAfterStep(asker);
    if (report != null) {
      conclude(report, result);
    }
    trace.addAction(result.set("observation", observation));
    return result;
  }

  ObjectNode publish(WorkflowStep arguments) {
    requireTime();
    ObjectNode result = draft.publish(arguments);
    trace.add("published", "", result.deepCopy().retain("path", "stepCount"));
    return result.put("tracePath", trace.file().toString());
  }

  ArrayNode trace() {
    return trace.records();
  }

  void close() {
    try (player) {
      trace.add(
          "session_closed",
          "",
          Json.object().put("stepCount", draft.size()).put("actionAttempts", attempts));
    }
  }

  private RunReport.Step attempt(JsonNode given, Asker asker) {
    List<String> problems = StepCheck.problemsOf(given);
    if (!problems.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, "The step is not valid.", String.join(" ", problems));
    }
    var step = new WorkflowStep((ObjectNode) given);
    Rules.admit(step, step, asker.confirmed());
    return player
        .play(List.of(step), asker, new Bounds(step, asker.confirmed()))
        .steps()
        .getFirst();
  }

  /** The page may have left the domains only while it was being observed. */
  private void conclude(RunReport.Step report, ObjectNode result) {
    try {
      if (report.failure() != null) {
        throw report.failure();
      }
      requireInside("The step ended at");
    } catch (Failure e) {
      result.put("error", Concealed.mask(e.text()));
      return;
    }
    Performer.Outcome outcome = report.outcome();
    draft.add(new WorkflowStep(report.step().args()), outcome);
    result.put("success", true).put("recorded", true);
    Replay.valueOf(report).ifPresent(value -> result.set("result", value));
    if (outcome == null) {
      result.putObject("result").put("skipped", true);
    } else if (!outcome.details().path("dialogs").isEmpty()) {
      result.set("dialogs", outcome.details().path("dialogs"));
    }
  }

  private ObjectNode look(Asker asker) {
    ObjectNode observation = observer.observe(asker);
    requireInside("The page is at");
    trace.addObservation(observation);
    return observation;
  }

  /** What came of the step must be told even if the page cannot be read. */
  private ObjectNode observeAfterStep(Asker asker) {
    try {
      return observer.observe(asker);
    } catch (Failure e) {
      return observer.bare().put("error", e.text());
    }
  }

  private void requireInside(String subject) {
    domains.require(subject, player.browsing().url());
  }

  private void requireTime() {
    if (end.isOver()) {
      throw new Failure(
          ErrorCode.TIMEOUT,
          "The session has timed out: its time limit, timeoutMs, is " + timeout.toMillis() + ".",
          "Close it, and start one with a higher timeoutMs.");
    }
  }

  /** Holds one step to the session's rules, which a placeholder must not get it round. */
  private final class Bounds implements Player.Referee {
    private final WorkflowStep asWritten;
    private final boolean confirmed;

    Bounds(WorkflowStep asWritten, boolean confirmed) {
      this.asWritten = asWritten;
      this.confirmed = confirmed;
    }

    @Override
    public void before(WorkflowStep step) {
      Rules.admit(step, asWritten, confirmed);
      if (step.kind() == Kind.GOTO) {
        domains.require("The step would go to", step.text("url"));
      } else {
        requireInside("The page is at");
      }
      if (step.kind() == Kind.TYPE) {
        trace.noteTyped(step.text("text"));
      } else if (Set.of(Kind.SCREENSHOT, Kind.PDF, Kind.SAVE).contains(step.kind())) {
        claim(Path.of(step.text("path")));
      }
    }

    @Override
    public void after(WorkflowStep step) {
      requireInside("The step ended at");
    }

    private void claim(Path file) {
      boolean isOutput = file.startsWith(project.output()) && !file.endsWith("trace.jsonl");
      if (Files.exists(file) && !isOutput && !written.contains(file)) {
        throw new Failure(
            ErrorCode.BLOCKED,
            file + " exists, and a step may replace only what is under output/.",
            "Give another path.");
      }
      written.add(file);
    }
  }
}
