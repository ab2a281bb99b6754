package dev.bridle.flow.play;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Journal;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Library;
import dev.bridle.flow.Parameters;
import dev.bridle.flow.RunReport;
import dev.bridle.flow.history.History;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Saves, lists, runs and deletes flows. */
@ActionSpec(
    name = "flow",
    effect = Effect.ACTS,
    varies = true,
    nests = true,
    positional = {"action", "name"},
    summary =
        "Saved tasks that replay with no model. save without steps keeps what you just did (review it with history); its params (name to value just used) become parameters.")
public final class ManageFlows implements Action<ManageFlows.Input, ManageFlows.Result> {
  private static final Duration LONGEST_RUN = Duration.ofMinutes(10);

  /** What to do. */
  public enum Verb {
    LIST,
    SAVE,
    RUN,
    DELETE,
    SHOW,
    HISTORY
  }

  public record Input(
      @Doc(
              "What to do. history numbers the steps that save would take, and show gives a stored flow.")
          Verb action,
      @Doc("The flow.") @Nullable String name,
      @Doc(
              value = "For save, in place of the history. With from_step, they replace that step.",
              hint = "{tool, args} each",
              fallback = "[]")
          List<ObjectNode> steps,
      @Doc(
              value =
                  "For run, the parameters. For save, names with the values that were just used.",
              fallback = "{}")
          ObjectNode params,
      @Doc(value = "The step at which to start running, or saving.", min = 1, max = 10_000)
          @Nullable Integer fromStep,
      @Doc(
              value = "For save, the last step to take or to replace.",
              min = 1,
              max = 10_000,
              listed = false)
          @Nullable Integer toStep,
      @Doc(value = "For save: what the flow is for.", listed = false) @Nullable String description,
      @Doc(value = "For save with steps: the JSON Schema of its parameters.", listed = false)
          @Nullable ObjectNode parameters,
      @Doc(
              value = "For save: the seconds after which no step starts. 120 by default.",
              min = 1,
              max = 86_400,
              listed = false)
          @Nullable Integer timeout,
      @Doc(value = "For save: offer it as the tool flow_NAME.", listed = false)
          @Nullable Boolean asTool,
      @Doc(value = "For run: give every step's result.", fallback = "false", listed = false)
          boolean verbose,
      @Doc(
              value = "For run: if it passes, store the steps that were healed.",
              fallback = "false",
              listed = false)
          boolean update) {
    public Input {
      Arguments.require(
          name != null || action == Verb.LIST || action == Verb.HISTORY,
          "This action needs a name.",
          "Give the flow's.");
    }
  }

  public record Result(
      @Doc("For list: each has name, workspace, description, parameters, step_count and shared.")
          @Nullable List<ObjectNode> flows,
      @Doc("For save, show and history: the flow.") @Nullable ObjectNode document,
      @Doc("What in it may not work as meant.") @Nullable List<String> warnings,
      @Doc("For run: ok or failed. A step that fails is reported, not raised.")
          @Nullable String status,
      @Doc("For run: the results of the steps that have return, by id.") @Nullable JsonNode results,
      @Doc("For run: the whole report.") @Nullable ObjectNode report,
      @Doc("For delete: whether there was such a flow.") @Nullable Boolean deleted) {
    static Result of(Flow flow, List<String> warnings) {
      return new Result(null, flow.json(), warnings, null, null, null, null);
    }
  }

  /** A run is judged by its steps. */
  @Override
  public Effect effect(Input input, Effect declared) {
    return input.action() == Verb.SAVE || input.action() == Verb.DELETE || input.update()
        ? declared
        : Effect.READS;
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return input.action() == Verb.RUN ? LONGEST_RUN : settings.get(Keys.TIMEOUT);
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    Library library =
        Library.of(
            call.settings().get(Keys.DATA_DIR), call.caller().subject(), call.workspace().name());
    String name = Objects.requireNonNullElse(input.name(), "");
    return switch (input.action()) {
      case LIST -> list(library);
      case SAVE -> save(new Saving(input, call, library).compose(), library, call);
      case RUN -> play(input, library.get(name), library, call);
      case SHOW -> {
        FlowText text = library.get(name).read();
        yield Reply.of(
            Result.of(text.flow(), List.of()), "", Prose.of(Foreign.text(text.text().strip())));
      }
      case HISTORY -> history(new Saving(input, call, library).compose(), History.of(call));
      case DELETE -> {
        boolean deleted = library.delete(name);
        yield Reply.of(
            new Result(null, null, null, null, null, null, deleted),
            deleted
                ? "Deleted " + name + "."
                : "This workspace has no flow " + name + " of its own.");
      }
    };
  }

  private static Reply<Result> list(Library library) {
    List<ObjectNode> flows = library.list().stream().map(Library.Entry::summary).toList();
    var lines = new Prose();
    for (ObjectNode flow : flows) {
      lines.line(
          "%s(%s): %s%s %s"
              .formatted(
                  flow.path("name").asString(),
                  String.join(", ", flow.path("parameters").path("properties").propertyNames()),
                  Texts.count(flow.path("step_count").asInt(), "step"),
                  flow.path("shared").asBoolean() ? ", shared." : ".",
                  flow.has("error")
                      ? "Unreadable: " + flow.path("error").asString()
                      : flow.path("description").asString("").replaceAll("\\s+", " "))
              .strip());
    }
    return Reply.of(
        new Result(flows, null, null, null, null, null, null),
        Texts.count(flows.size(), "flow") + ".",
        lines);
  }

  private static Reply<Result> history(FlowCheck.Checked draft, List<JsonNode> entries) {
    var lines = new Prose();
    for (int i = 0; i < entries.size(); i++) {
      JsonNode entry = entries.get(i);
      JsonNode element = entry.path(Journal.FOOTPRINT).path("target");
      lines.line(
          "%d. %s %s%s"
              .formatted(
                  i + 1,
                  entry.path("tool").asString(),
                  Texts.shorten(Json.text(entry.path("arguments")), 200),
                  element.has("name")
                      ? " ("
                          + element.path("role").asString()
                          + " "
                          + Texts.quote(element.path("name").asString())
                          + ")"
                      : ""));
    }
    return Reply.of(
        Result.of(draft.flow(), draft.warnings()),
        "save takes these, or those from from_step to to_step:",
        lines);
  }

  private static Reply<Result> save(FlowCheck.Checked checked, Library library, Call call) {
    Flow flow = checked.flow();
    Path file = library.save(flow).file();
    var lines = new Prose();
    flow.steps()
        .forEach(step ->
            lines.line(
                "%d. %s %s"
                    .formatted(
                        step.number(), step.tool(), Texts.shorten(Json.text(step.args()), 200))));
    checked.warnings().forEach(warning -> lines.line("Warning: " + warning));
    String head =
        "Saved %s(%s)%s."
            .formatted(
                flow.name(),
                String.join(", ", flow.parameters().path("properties").propertyNames()),
                call.caller().workingDirectory() == null ? "" : " in " + file);
    return Reply.of(Result.of(flow, checked.warnings()), head, lines);
  }

  private static Reply<Result> play(Input input, Library.Entry entry, Library library, Call call) {
    Arguments.require(
        !input.update() || !entry.shared(),
        "A shared flow cannot be updated.",
        "Save it in this workspace first.");
    FlowText source = entry.read();
    Flow flow =
        FlowCheck.check(source, new OwnVocabulary(call.engine().catalogue(), call.settings()))
            .flow();
    int from = Objects.requireNonNullElse(input.fromStep(), 1);
    var resumption = new Resumption(call);
    ObjectNode earlier = from == 1 ? Json.object() : resumption.results(flow.name());
    Playback.Played played =
        new Playback(call, name -> library.get(name).read())
            .run(new Playback.Order(flow, input.params(), from, earlier, input.verbose()), _ -> {});
    String text = Reports.text(played.report());
    Failure failure = played.run().failed().map(RunReport.Step::failure).orElse(null);
    if (failure != null && !call.deadline().isOver()) {
      resumption.keep(played.run());
    }
    if (failure != null || from > 1) {
      call.oversight().markUnrepeatable();
    }
    // A run that ended early may not have seen which of them are passwords.
    input
        .params()
        .forEachEntry((name, value) -> {
          if (failure != null || from > 1 || Parameters.isPassword(flow, name)) {
            call.oversight().withhold(value.asString(""));
          }
        });
    if (failure != null && call.oversight().within() != null) {
      // The steps after it in a batch must not run.
      throw new Failure(failure.code(), text, "", failure);
    }
    int updated = input.update() ? Mending.write(entry.file(), source, played.run()) : 0;
    ObjectNode report = played.report().put("workspace", call.workspace().name());
    return new Reply<>(
        new Result(
            null,
            null,
            null,
            report.path("status").asString(),
            report.path("results"),
            report,
            null),
        "",
        Prose.of(text)
            .line(updated == 0 ? "" : "Stored " + Texts.count(updated, "healed step") + "."),
        Reply.Body.ANSWER,
        played.picture());
  }
}
