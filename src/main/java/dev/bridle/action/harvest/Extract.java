package dev.bridle.action.harvest;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import tools.jackson.databind.JsonNode;

/** Gets one element's text and markup, as of one moment. */
@ActionSpec(
    name = "extract",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    positional = "target",
    summary = "Get an element's visible text and its inner HTML. A hidden one has no text.")
public final class Extract implements Action<Extract.Input, Extract.Result> {
  public record Input(@Doc("The element.") Target target) {}

  public record Result(
      @Doc("What it shows.") String visibleText, @Doc("The markup inside it.") String html) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    JsonNode found =
        new Finder(call.tab(input.target()))
            .with(
                input.target(),
                call.deadline(),
                element -> element.call("extract", call.deadline()));
    var result = new Result(found.path("text").asString(""), found.path("html").asString(""));
    return Reply.of(
        result, "", Prose.of(Foreign.text(result.visibleText() + "\n\n" + result.html())));
  }
}
