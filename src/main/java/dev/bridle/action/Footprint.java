package dev.bridle.action;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.Traces;
import dev.bridle.page.read.Line;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Aftermath;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.workspace.WorkspaceBrowser;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a flow needs to take a step again: where it was taken, on which elements, and to what
 * effect.
 */
final class Footprint {
  private static final int MOST_LINES = 12;
  private static final int LONGEST_LINE = 120;

  private final Traces traces;
  private String tab = "";
  private String page = "";
  private String tabAfter = "";
  private @Nullable Aftermath aftermath;

  Footprint(Step step) {
    this.traces = new Traces(step.name().equals("read"));
  }

  void enter(Tab entered) {
    tab = entered.id();
    page = entered.url();
    entered.traceInto(traces);
  }

  void note(Aftermath seen) {
    aftermath = seen;
  }

  /** The step is over, and nothing changes this any more. */
  void end(WorkspaceBrowser browser) {
    tabAfter = browser.lastKnownTab().map(Tab::id).orElse("");
  }

  /** {@code arguments} are the step's. Those that are targets name the traces. */
  ObjectNode json(ObjectNode arguments, @Nullable Effects effects) {
    ObjectNode json =
        Json.object()
            .put("tab", tab)
            .put("tab_after", tabAfter)
            .put("page", Concealed.storable(page));
    for (String name : List.of("target", "to")) {
      traceOf(arguments.path(name).asString("")).ifPresent(trace -> json.set(name, trace));
    }
    for (String target : JournalEntry.unquoted(arguments.path("fields")).propertyNames()) {
      json.withArrayProperty("fields").add(traceOf(target).orElse(Json.object()));
    }
    if (effects != null && aftermath != null) {
      json.put("new_page", effects.newPage()).put("changed", effects.changed());
      json.put("dialog", effects.dialog() == null ? "" : effects.dialog().type());
      json.putArray("lines").addAll(lines(aftermath.view()).limit(MOST_LINES).toList());
    }
    return Concealed.maskFields(json);
  }

  private Optional<JsonNode> traceOf(String target) {
    try {
      return traces.of(Target.ofArgument(target));
    } catch (Failure _) {
      return Optional.empty();
    }
  }

  /** Those that came, each with its kind. A row holds data, which may be other next time. */
  private static Stream<ObjectNode> lines(Aftermath.View view) {
    return switch (view) {
      case Aftermath.Unseen() -> Stream.empty();
      case Aftermath.NewPage(Snapshot snapshot) -> describe(snapshot.lines().stream());
      case Aftermath.Changes changes ->
          Stream.concat(
              changes.brief().stream().map(text -> describe("brief", text)),
              describe(
                  changes.lines().stream()
                      .filter(change ->
                          change.sign() == '+'
                              || (change.sign() == '~' && change.line().element() == null))
                      .map(Aftermath.Change::line)));
    };
  }

  private static Stream<ObjectNode> describe(Stream<Line> lines) {
    return lines
        .filter(line -> line.zone() != Line.Zone.SURROUNDINGS && line.kind() != Line.Kind.FRAME)
        .map(line -> {
          boolean row =
              line.joined()
                  || line.lead().matches("(?s).*[-|\\d].*")
                  || line.head().contains(" | ");
          return describe(row ? "row" : line.kind().name().toLowerCase(Locale.ROOT), line.head());
        });
  }

  private static ObjectNode describe(String kind, String text) {
    return Json.object().put("kind", kind).put("text", Texts.shorten(text, LONGEST_LINE));
  }
}
