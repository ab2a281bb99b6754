package dev.bridle.action.harvest;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.page.Finder;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives whoever writes selectors some that are known to work. */
@ActionSpec(
    name = "outline",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    positional = "target",
    summary =
        "List one frame's elements, hidden ones too, each with a selector that matches it alone, why it cannot be used now, and what opens it.")
public final class ListElements implements Action<ListElements.Input, ListElements.Result> {
  public record Input(
      @Doc("The part of the page. The chosen frame by default.") @Nullable Target target,
      @Doc("Only those whose name or text holds this, in any letter case.") @Nullable String text,
      @Doc(value = "The most to list.", fallback = "50", min = 0, max = 10_000) int limit,
      @Doc(
              value = "Only what can be acted on. false adds headings, images, landmarks and text.",
              fallback = "true")
          boolean interactive) {}

  public record Entry(
      @Doc("Its ARIA role, or its tag if it has none.") String role,
      @Doc("Its accessible name, or its text.") String name,
      @Doc("A selector that matches it alone. It has this or xpath.") @Nullable String css,
      @Doc("The same, where its text is a better handle than its position.") @Nullable String xpath,
      @Doc("Whether it is in view now.") boolean visible,
      @Doc("The role of the landmark or dialog that it is in.") @Nullable String region,
      @Doc("hidden, covered, zero_size, offscreen or disabled.") @Nullable String reason,
      @Doc("A CSS selector of what covers it, or of the hidden element that holds it.")
          @Nullable String blockedBy,
      @Doc("A CSS selector of what opens it.") @Nullable String revealedBy,
      @Doc("click or hover: what to do with that.") @Nullable String openWith,
      @Doc("Whether what it opens is open.") @Nullable Boolean expanded) {}

  public record Result(
      @Doc("How many are listed.") int count,
      @Doc("How many there are.") int total,
      @Doc("The page's content first, then its navigation, banner, footer and sidebars.")
          List<Entry> elements) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Deadline deadline = call.deadline();
    ObjectNode question =
        Json.object()
            .put("text", input.text())
            .put("most", input.limit())
            .put("interactive", input.interactive());
    JsonNode answer =
        input.target() == null
            ? tab.scope().frame(deadline).survey("outline", question, deadline)
            : new Finder(tab)
                .with(input.target(), deadline, scope -> scope.call("outline", question, deadline));
    List<Entry> entries = answer.path("elements").valueStream().map(ListElements::entry).toList();
    var lines = new Prose();
    entries.forEach(entry -> lines.line(Json.text(Shape.write(entry))));
    int total = answer.path("total").asInt();
    return Reply.of(
        new Result(entries.size(), total, entries),
        entries.size() + " of " + Texts.count(total, "element") + ".",
        lines);
  }

  private static Entry entry(JsonNode json) {
    return new Entry(
        json.path("role").asString(""),
        json.path("name").asString(""),
        json.path("css").stringValue(null),
        json.path("xpath").stringValue(null),
        json.path("visible").asBoolean(),
        json.path("region").stringValue(null),
        json.path("reason").stringValue(null),
        json.path("blockedBy").stringValue(null),
        json.path("revealedBy").stringValue(null),
        json.path("openWith").stringValue(null),
        json.has("expanded") ? json.path("expanded").asBoolean() : null);
  }
}
