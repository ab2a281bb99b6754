package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.Performer;
import dev.bridle.flow.RunReport;
import dev.bridle.flow.Runner;
import dev.bridle.secret.Redactor;
import dev.bridle.text.Edit;
import dev.bridle.toolset.authoring.workflow.Browsing.Asker;
import dev.bridle.toolset.authoring.workflow.WorkflowStep.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Plays steps on the one runner, in one browser and with one set of variables. */
public final class Player implements AutoCloseable {
  /** What stands for typed text. */
  public static final String REDACTED = "[redacted]";

  /** Each step has a limit of its own, and a workflow has none. */
  private static final Duration FOR_EVER = Duration.ofDays(365);

  /** Watches steps, and may fail one by throwing a {@link Failure}. */
  public interface Referee {
    /** Before each attempt, with the step's placeholders filled in and its file chosen. */
    default void before(WorkflowStep step) {}

    /** After an attempt that worked, and before its value is stored. */
    default void after(WorkflowStep step) {}

    default void ended(RunReport.Step report) {}
  }

  private final Browsing browsing;
  private final Variables variables;
  private final Project project;

  Player(Browsing browsing, Variables variables, Project project) {
    this.browsing = browsing;
    this.variables = variables;
    this.project = project;
  }

  public Browsing browsing() {
    return browsing;
  }

  public Variables variables() {
    return variables;
  }

  /** An outcome's details say whether the page {@code changed}, and list any {@code dialogs}. */
  public RunReport play(List<WorkflowStep> steps, Asker asker, Referee referee) {
    ObjectNode flow = Json.object().put("timeout", FOR_EVER.toSeconds());
    flow.putArray("steps").addAll(steps.stream().map(WorkflowStep::forRunner).toList());
    variables.foresee(flow);
    var runner =
        new Runner(
            new Steps(asker, referee),
            Deadline.in(FOR_EVER, asker.cancellation()),
            Progress.IGNORED);
    return runner.run(new Flow(flow), Json.object(), 1);
  }

  /** The text, with these values redacted however they are encoded. */
  public static String redact(String text, Redactor values) {
    return Edit.apply(
        text,
        values.find(text).stream().map(at -> new Edit(at.from(), at.to(), REDACTED)).toList());
  }

  @Override
  public void close() {
    try (variables) {
      browsing.close();
    }
  }

  private final class Steps implements Performer {
    private final Asker asker;
    private final Referee referee;

    Steps(Asker asker, Referee referee) {
      this.asker = asker;
      this.referee = referee;
    }

    @Override
    public FlowStep fill(FlowStep written, ObjectNode values) {
      WorkflowStep step = variables.fill(new WorkflowStep(written.args()));
      StepCheck.requireSound(step);
      usualFile(step)
          .ifPresent(name ->
              step.json()
                  .put(
                      "path",
                      project
                          .place(step.text("path").isBlank() ? "output/" + name : step.text("path"))
                          .toString()));
      referee.before(step);
      return new FlowStep(written.number(), written.json().deepCopy().set("args", step.json()));
    }

    @Override
    public boolean applies(FlowStep filled) {
      var step = new WorkflowStep(filled.args());
      return !step.has("condition")
          || run(Translation.probe(step), step).value().asBoolean()
              != step.part("condition").flag("not", false);
    }

    @Override
    public Outcome perform(FlowStep filled) {
      var step = new WorkflowStep(filled.args());
      Outcome outcome =
          switch (step.kind()) {
            case SAVE -> save(step);
            case TYPE -> type(step);
            default -> run(Translation.of(step), step);
          };
      referee.after(step);
      if (step.has("as")
          && Set.of(Kind.EXTRACT, Kind.EXTRACT_MULTIPLE, Kind.EVAL).contains(step.kind())) {
        variables.store(step.text("as"), outcome.value());
      }
      return outcome;
    }

    @Override
    public void ended(RunReport.Step report) {
      referee.ended(report);
    }

    /** A select or a date has no end to type at, so it is given the value whole. */
    private Outcome type(WorkflowStep step) {
      try {
        try {
          return run(Translation.of(step), step);
        } catch (Failure e) {
          if (e.code() != ErrorCode.NOT_EDITABLE || !e.message().contains("takes no typed text")) {
            throw e;
          }
          return run(Translation.entry(step), step);
        }
      } catch (Failure e) {
        throw new Failure(
            e.code(), redact(e.message(), new Redactor(List.of(step.text("text")))), "");
      }
    }

    private Outcome save(WorkflowStep step) {
      ObjectNode data = variables.extracted();
      Project.write(Path.of(step.text("path")), isCsv(step) ? Table.csv(data) : Json.pretty(data));
      return new Outcome(Json.object().put("savedTo", step.text("path")), "");
    }

    private Outcome run(Translation translation, WorkflowStep step) {
      ObjectNode details = Json.object();
      boolean accepts = step.text("dialog").strip().equalsIgnoreCase("accept");
      ObjectNode fields =
          browsing.run(
              translation.action(),
              translation.arguments(),
              asker,
              accepts,
              details.putArray("dialogs")::add);
      details.put("changed", fields.path("effects").path("changed").asBoolean(false));
      return new Outcome(translation.value().apply(fields), "", details);
    }
  }

  private static Optional<String> usualFile(WorkflowStep step) {
    return switch (step.kind()) {
      case SCREENSHOT -> Optional.of("screenshot-" + System.currentTimeMillis() + ".png");
      case PDF -> Optional.of("page-" + System.currentTimeMillis() + ".pdf");
      case SAVE -> Optional.of(isCsv(step) ? "data.csv" : "data.json");
      default -> Optional.empty();
    };
  }

  private static boolean isCsv(WorkflowStep step) {
    return step.firstOf("format", "path").strip().matches("(?is)csv|.*\\.csv");
  }
}
