package dev.bridle.action.media;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Target;
import dev.bridle.page.input.Pointer;
import dev.bridle.page.read.Facts;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Brings out controls that show only under the pointer. */
@ActionSpec(
    name = "reveal",
    effect = Effect.MOVES,
    optIn = true,
    positional = {"target", "controls"},
    summary =
        "Scroll to a target, hover over it, and wait for controls in it to show. Gives their refs.")
public final class Reveal implements Action<Reveal.Input, Reveal.Result> {
  private static final int LISTED = 20;

  /** A player hides its controls again under a pointer that rests. */
  private static final Duration BETWEEN_MOVES = Duration.ofMillis(500);

  public record Input(
      @Doc("The player, card or row.") Target target,
      @Doc("CSS for the controls inside it.") String controls,
      @Doc(value = "How long they may take to show.", fallback = "5000", min = 0, max = 60_000)
          int waitMs) {}

  public record Result(
      @Doc("Those that show, as inspect gives them; 20 at most.") List<JsonNode> controls,
      @Doc("How many show.") int count) {}

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return settings.get(Keys.TIMEOUT).plusMillis(input.waitMs());
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    Act act = call.act(input.target());
    Result result =
        new Finder(act.tab())
            .with(input.target(), call.deadline(), holder -> reveal(holder, input, act));
    var lines = new Prose();
    result.controls().forEach(facts -> lines.line(Json.text(facts)));
    return Reply.of(result, "Revealed " + Texts.count(result.count(), "control") + ".", lines);
  }

  private static Result reveal(Element holder, Input input, Act act) {
    Deadline patience =
        act.deadline().reserving(Duration.ofMillis(200)).atMost(Duration.ofMillis(input.waitMs()));
    do {
      new Pointer(act).hover(holder, false);
      Deadline rest = patience.atMost(BETWEEN_MOVES);
      do {
        Result shown = shown(holder, input.controls(), act.deadline());
        if (shown.count() > 0) {
          return shown;
        }
      } while (act.tab().awaitChange(holder.frame(), rest));
    } while (!patience.isOver());
    if (patience.isCancelled()) {
      throw patience.expired("the controls");
    }
    throw new Unmet(
        Unmet.Reason.REVEAL_FAILED,
        "Nothing like %s came to show in %s."
            .formatted(Texts.quote(input.controls()), input.target()),
        "Locate them among the hidden elements. A synthetic pointer does not bring about CSS :hover.");
  }

  private static Result shown(Element holder, String controls, Deadline deadline) {
    ObjectNode question = Json.object().put("most", LISTED);
    question.putObject("where").put("css", controls).put("shown", true);
    try {
      JsonNode answer = holder.call("locate", question, deadline);
      return new Result(
          Facts.withRefs(holder.frame(), answer, answer.path("found")),
          answer.path("count").asInt());
    } catch (Obstacle e) {
      throw e.kind().isStale() ? e : e.toFailure(Texts.quote(controls));
    }
  }
}
