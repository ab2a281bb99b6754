package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.Performer;
import dev.bridle.flow.RunReport;
import dev.bridle.page.Tab;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes a flow's steps as operations, within the turn of their run, and words each for its report.
 */
final class FlowSteps implements Performer {
  /** The arguments that a summary shows. Any other may hold what was typed. */
  private static final List<String> SHOWN =
      List.of("action", "url", "selector", "to", "index", "width", "height");

  public record Line(
      @Doc("Its number, from 1.") int n,
      @Doc("Its action.") String tool,
      @Doc("Whether it succeeded.") boolean ok,
      @Doc("What it was to do. Of typed text, only the length.") String summary,
      @Doc("As in the flow.") @Nullable String id,
      @Doc("The same.") @Nullable String note,
      @Doc("Why it failed.") @Nullable String error,
      @Doc("The page after it, if that changed.") @Nullable String url,
      @Doc("The file that it made.") @Nullable JsonNode file,
      @Doc("With return or verbose: what it gave.") @Nullable JsonNode result) {}

  private final Job run;
  private final boolean verbose;
  private final List<Line> lines = new ArrayList<>();
  private @Nullable FlowStep latest;
  private String page;

  FlowSteps(Job run, boolean verbose) {
    this.run = run;
    this.verbose = verbose;
    this.page = page();
  }

  List<Line> lines() {
    return lines;
  }

  @Override
  public Outcome perform(FlowStep step) {
    latest = step;
    ObjectNode result =
        new Job(run.errand(), Operations.tool(step.tool()).bind(step.args()), run.call()).run();

    return new Outcome(result, "");
  }

  @Override
  public void ended(RunReport.Step ended) {
    FlowStep step =
        latest != null && latest.number() == ended.step().number() ? latest : ended.step();
    JsonNode result = ended.outcome() == null ? null : ended.outcome().value();
    String before = page;
    page = page();
    lines.add(
        new Line(
            step.number(),
            step.tool(),
            result != null,
            summary(step),
            step.id(),
            step.note(),
            ended.failure() == null ? null : ended.failure().message(),
            page.equals(before) ? null : page,
            result == null ? null : result.get("file"),
            verbose || step.returns() ? result : null));
  }

  private String page() {
    return run.call().browser().lastKnownTab().map(Tab::url).orElse("");
  }

  private static String summary(FlowStep step) {
    ObjectNode arguments = step.args();
    var words = new StringJoiner(" ").add(step.tool());
    for (String name : SHOWN) {
      if (arguments.hasNonNull(name)) {
        words.add(name + "=" + Texts.shorten(plain(arguments.path(name)), 120));
      }
    }
    String key = arguments.path("key").asString("");
    if (!key.isEmpty()) {
      words.add("key=" + (key.codePoints().count() > 1 ? Texts.shorten(key, 40) : "<1 character>"));
    }
    if (arguments.hasNonNull("text")) {
      words.add(
          "text=<"
              + Texts.count(plain(arguments.path("text")).codePoints().count(), "character")
              + ">");
    }
    return (arguments.hasNonNull("secret") ? words.add("text=<secret>") : words).toString();
  }

  private static String plain(JsonNode value) {
    return value.isString() ? value.asString() : Json.text(value);
  }
}
