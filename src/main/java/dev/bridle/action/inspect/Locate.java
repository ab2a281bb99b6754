package dev.bridle.action.inspect;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.page.Finder;
import dev.bridle.page.Frame;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.Facts;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Lists the elements that could be meant. */
@ActionSpec(
    name = "locate",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    positional = "css",
    summary =
        "List the current frame's elements by CSS, text, role and name, each with a ref, its attributes and its state. It neither waits nor clicks.")
public final class Locate implements Action<Locate.Input, Locate.Result> {
  public record Input(
      @Doc("A selector. Every element by default.") @Nullable String css,
      @Doc("In place of css.") @Nullable String xpath,
      @Doc("Search only inside this element.") @Nullable Target target,
      @Doc("Text that it holds.") @Nullable String text,
      @Doc("Its ARIA role.") @Nullable String role,
      @Doc("Its accessible name, or a part.") @Nullable String name,
      @Doc(value = "text and name are whole, and in their letter case.", fallback = "false")
          boolean exact,
      @Doc(value = "List hidden elements too.", fallback = "false") boolean hidden,
      @Doc(value = "The most to list.", fallback = "10", min = 0, max = 1000) int limit) {
    public Input {
      Arguments.require(
          css == null || xpath == null, "locate takes css or xpath, not both.", "Leave one out.");
    }
  }

  public record Result(
      @Doc("Each as inspect gives it, in the order of the page.") List<JsonNode> elements,
      @Doc("How many there are in all.") int count) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Deadline deadline = call.deadline();
    Result result =
        input.target() == null
            ? search(input, tab.scope().frame(deadline), Json.object(), deadline)
            : new Finder(tab)
                .with(
                    input.target(),
                    deadline,
                    root ->
                        search(
                            input,
                            root.frame(),
                            Json.object().put("doc", root.document()).put("element", root.number()),
                            deadline));
    var lines = new Prose();
    result.elements().forEach(facts -> lines.line(Json.text(facts)));
    return Reply.of(result, Texts.count(result.count(), "element") + ".", lines);
  }

  private static Result search(Input input, Frame frame, ObjectNode question, Deadline deadline) {
    question
        .put("most", input.limit())
        .putObject("where")
        .put("css", input.css())
        .put("xpath", input.xpath())
        .put("text", input.text())
        .put("role", input.role())
        .put("name", input.name())
        .put("exact", input.exact())
        .put("shown", !input.hidden())
        .removeNulls();
    try {
      JsonNode answer = frame.survey("locate", question, deadline);
      return new Result(
          Facts.withRefs(frame, answer, answer.path("found")), answer.path("count").asInt());
    } catch (Obstacle e) {
      throw e.kind().isStale() ? e : e.toFailure("The selector");
    } catch (DocumentGone _) {
      throw new Obstacle(Obstacle.Kind.NAVIGATED, "");
    }
  }
}
