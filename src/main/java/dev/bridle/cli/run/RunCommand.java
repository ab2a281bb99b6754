package dev.bridle.cli.run;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.WholeFiles;
import dev.bridle.catalogue.AllActions;
import dev.bridle.config.Keys;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Junit;
import dev.bridle.flow.Library;
import dev.bridle.flow.Parameters;
import dev.bridle.flow.play.Mending;
import dev.bridle.flow.play.OwnVocabulary;
import dev.bridle.flow.play.Playback;
import dev.bridle.flow.play.Reports;
import dev.bridle.flow.rows.DataFile;
import dev.bridle.flow.rows.Row;
import dev.bridle.text.Foreign;
import dev.bridle.text.Texts;
import dev.bridle.toolset.authoring.workflow.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code bridle run}. All input is checked before a browser starts. */
public final class RunCommand {
  private final Stage stage;
  private final RunOptions options;

  public RunCommand(Stage stage, RunOptions options) {
    this.stage = stage;
    this.options = options;
  }

  public Stage.Ending run() throws IOException {
    Path given = stage.directory().resolve(options.flow());
    boolean isName =
        !Files.exists(given)
            && options.flow().matches("[\\w.-]+")
            && !options.flow().matches("(?i).*\\.(ya?ml|json)");
    Path file = isName ? saved(options.flow()).file() : given;
    FlowText source = FlowText.read(file);
    String name =
        source.flow().name().isBlank()
            ? String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "")
            : source.flow().name();
    Stage.Ending ending =
        Workflow.isOne(source.flow().json()) ? workflow(source) : flow(file, source, name);
    if (options.junit() != null) {
      WholeFiles.write(options.junit(), Junit.of(name, ending.cases()));
    }
    return ending;
  }

  private Stage.Ending workflow(FlowText source) {
    RunOptions.require(
        options.data() == null
            && !options.update()
            && options.fromStep() == 1
            && options.workspace() == null,
        "--data, --update, --from-step and --workspace are not for a bflow workflow.");
    ObjectNode variables = Json.object();
    options
        .params()
        .forEachEntry((name, value) -> variables.set(name, BflowCommand.typed(value.asString())));
    return BflowCommand.replay(
        stage, source, variables, stage.settings().get(Keys.HEADED) ? true : null, null);
  }

  private Stage.Ending flow(Path file, FlowText source, String name) throws IOException {
    FlowCheck.Checked checked =
        FlowCheck.check(source, new OwnVocabulary(AllActions.catalogue(), stage.settings()));
    Flow flow = checked.flow().named(name);
    checked.warnings().forEach(stage.progress());
    RunOptions.require(
        options.fromStep() >= 1 && options.fromStep() <= flow.steps().size(),
        "--from-step takes 1 to " + flow.steps().size() + ".");
    Supplier<FlowRuns> starter =
        () -> new FlowRuns(stage, flow, options, called -> called(called, file));
    if (options.data() != null) {
      var data = new DataFile(options.data(), flow);
      List<Row> rows = data.read(options.params());
      data.others(rows)
          .forEach(column ->
              stage
                  .progress()
                  .accept(
                      "The column "
                          + Texts.quote(column)
                          + " is no parameter, and is only copied to the results."));
      return new RowRuns(stage, flow, options, rows).run(starter);
    }
    Parameters.bind(flow, options.params());
    Playback.Played played =
        starter
            .get()
            .run(
                1,
                options.params(),
                step -> stage.progress().accept(Foreign.plain(Reports.line(step))));
    ObjectNode report = played.report();
    if (options.update()) {
      report.put("updated", Mending.write(file, source, played.run()));
    }
    return new Stage.Ending(
        report,
        played.run().ok(),
        flow.steps().stream().map(step -> caseOf(step, report)).toList());
  }

  /** A file beside the one that calls it, or else a saved flow. */
  private FlowText called(String name, Path caller) {
    return Stream.of(".yaml", ".yml", ".json")
        .map(ending -> caller.resolveSibling(Library.checked(name) + ending))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(FlowText::read)
        .orElseGet(() -> saved(name).read());
  }

  private Library.Entry saved(String name) {
    // An MCP client in this folder saves to the one, and tool commands to the other.
    List<Library> libraries =
        (options.workspace() != null
                ? Stream.of(options.workspace())
                : Stream.of(Caller.local(stage.directory()).defaultWorkspace(), "default"))
            .map(workspace ->
                Library.of(stage.settings().get(Keys.DATA_DIR), Caller.OWNER, workspace))
            .toList();
    try {
      return libraries.stream()
          .flatMap(library -> library.find(name).stream())
          .filter(entry -> !entry.shared())
          .findFirst()
          .orElseGet(() -> libraries.getLast().get(name));
    } catch (Failure e) {
      throw new Failure(ErrorCode.INVALID_ARGUMENT, e.message(), "Or give the path of a file.", e);
    }
  }

  private static Junit.Case caseOf(FlowStep step, JsonNode report) {
    JsonNode entry =
        report
            .path("steps")
            .valueStream()
            .filter(each -> each.path("n").asInt() == step.number())
            .findAny()
            .orElse(Json.object());
    boolean failed = entry.has("error") && !entry.has("optional");
    return new Junit.Case(
        step.number() + " " + Objects.requireNonNullElse(step.note(), step.tool()),
        entry.path("ms").asLong(0),
        failed ? entry.path("error").asString() : null,
        entry.isEmpty() || entry.has("skipped") || entry.has("optional"));
  }
}
