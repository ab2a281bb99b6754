package dev.bridle.action.reading;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Journal;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Shows the steps that were taken in a workspace. */
@ActionSpec(
    name = "journal",
    effect = Effect.READS,
    optIn = true,
    summary = "The steps taken in this workspace, newest first, with what came of each.")
public final class ReadJournal implements Action<ReadJournal.Input, ReadJournal.Result> {
  public record Input(
      @Doc(value = "The most entries to give.", fallback = "20", min = 1, max = 1000) int limit,
      @Doc(value = "Only entries with a lower number.", min = 1, max = Integer.MAX_VALUE)
          @Nullable Integer before) {}

  public record Result(
      @Doc(
              "Each has number, time, caller, tool, arguments, whole, ms and outcome, and may have url, within and confirmed_by.")
          List<ObjectNode> entries) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Journal journal = call.engine().journal();
    long before = input.before() == null ? Long.MAX_VALUE : input.before();
    List<ObjectNode> entries =
        journal.before(call.workspace(), before, input.limit(), call.deadline()).stream()
            .map(entry ->
                Json.object()
                    .put("number", entry.number())
                    .setAll((ObjectNode) entry.value())
                    .without(List.of(Journal.FOOTPRINT, Journal.TOLD)))
            .toList();
    var lines = new Prose();
    entries.forEach(entry -> lines.line(line(entry)));
    String head =
        Texts.count(entries.size(), "step")
            + (journal.isOn() ? "" : " (journal.entries is 0, so no more are added)")
            + (entries.isEmpty() ? "." : ", newest first:");
    return Reply.of(new Result(entries), head, lines);
  }

  private static String line(ObjectNode entry) {
    return "#%d %s %s %s %s %s in %d ms%s"
        .formatted(
            entry.path("number").asLong(),
            entry.path("time").asString(""),
            entry.path("caller").asString(""),
            entry.path("tool").asString(""),
            Json.text(entry.path("arguments")),
            entry.path("outcome").asString(""),
            entry.path("ms").asLong(),
            entry.has("confirmed_by")
                ? ", confirmed by the " + entry.path("confirmed_by").asString("")
                : "");
  }
}
