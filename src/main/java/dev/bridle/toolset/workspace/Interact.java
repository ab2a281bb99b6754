package dev.bridle.toolset.workspace;

import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Mouse;
import dev.bridle.server.Tool;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Uses the pointer on one element. */
@Offered(
    name = "interact",
    route = "POST /browser/interact/{action}",
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Click, double-click, right-click, hover or scroll to an element, once it can really be reached. The pointer stays where it lands.")
final class Interact implements Operation<Interact.Input, Interact.Result> {
  /** What to do. */
  public enum Verb {
    CLICK,
    DOUBLE_CLICK,
    RIGHT_CLICK,
    HOVER,
    SCROLL_TO
  }

  public record Input(
      @Doc("What to do.") Verb action,
      @Doc(Selector.DOC) Selector selector,
      @Doc(
              value = "Move the pointer there in small steps, for a page that watches its way.",
              fallback = "false")
          boolean glide) {}

  public record Result(
      @Doc("What was done.") String action,
      @Doc("With glide: whether the pointer went in steps.") @Nullable Boolean glided,
      @Doc("True if the pointer was on the element already, and left it first to hover anew.")
          @Nullable Boolean nudged,
      @Doc("Why it did not glide.") @Nullable String glideNote) {}

  @Override
  public Result run(Input input, Job job) {
    Mouse mouse = job.tab().mouse();
    mouse.takeJourney();
    ObjectNode pointing = input.selector().arguments().put("glide", input.glide());
    Reply<?> reply =
        switch (input.action()) {
          case CLICK -> job.act("click", pointing);
          case DOUBLE_CLICK -> job.act("click", pointing.put("count", 2));
          case RIGHT_CLICK -> job.act("click", pointing.put("button", "right"));
          case HOVER -> job.act("hover", pointing);
          case SCROLL_TO -> job.act("scroll", input.selector().arguments());
        };
    // The engine tells in words alone of a press that did not become a click.
    reply
        .head()
        .lines()
        .findFirst()
        .filter(done -> done.startsWith("Pressed"))
        .ifPresent(job::note);
    Optional<Mouse.Journey> journey = mouse.takeJourney();
    boolean glided = journey.filter(Mouse.Journey::glided).isPresent();
    String whyNot =
        input.action() == Verb.SCROLL_TO
            ? "scroll_to does not move the pointer."
            : "The pointer had no known place to start from, so it jumped. Hover something first.";
    return new Result(
        input.action().name().toLowerCase(Locale.ROOT),
        input.glide() ? glided : null,
        journey.filter(Mouse.Journey::nudged).isPresent() ? true : null,
        input.glide() && !glided ? whyNot : null);
  }
}
