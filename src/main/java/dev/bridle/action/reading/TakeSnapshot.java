package dev.bridle.action.reading;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Finder;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.Outline;
import dev.bridle.page.read.Search;
import dev.bridle.page.read.Snapshot;
import org.jspecify.annotations.Nullable;

/** Shows a page as text. */
@ActionSpec(
    name = "snapshot",
    effect = Effect.READS,
    paged = true,
    positional = "target",
    summary =
        "See the page: its text, and its controls with refs (@12). Actions reply with what changed,"
            + " so this is seldom needed after one. Any tool's target is a ref, or button \"Save\","
            + " label=, text=, placeholder=, testid=, xpath= or CSS. A reply that was cut ends with"
            + " a cursor to pass here.")
public final class TakeSnapshot implements Action<TakeSnapshot.Input, TakeSnapshot.Result> {
  public record Input(
      @Doc(
              value = "Only this part of the page. For a select, all its options.",
              hint = "Only this part")
          @Nullable Target target,
      @Doc(
              value =
                  "Words to search the whole page for. Gives the rows and paragraphs that hold them.",
              hint = "Search the whole page")
          @Nullable String find,
      @Doc(value = "Only controls and headings.", hint = "Controls only", fallback = "false")
          boolean interactive) {}

  public record Result(
      @Doc("The page's address.") String url,
      @Doc("Its title.") String title,
      @Doc("How many places hold what find asked for.") @Nullable Integer matches) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Target target = input.target();
    Tab tab = call.tab(target);
    Snapshot snapshot =
        target == null
            ? Snapshot.of(tab, call.deadline())
            : new Finder(tab)
                .with(target, call.deadline(), element -> Snapshot.of(element, call.deadline()));
    String head =
        target != null
            ? ""
            : snapshot.heading() + (tab.loads().isParsing() ? " (still loading)" : "");
    if (input.find() == null || input.find().isBlank()) {
      return Reply.of(
          new Result(snapshot.url(), snapshot.title(), null),
          head,
          Outline.of(snapshot, input.interactive(), call.budget()));
    }
    Search.Result found = Search.in(snapshot, input.find(), input.interactive());
    return Reply.of(
        new Result(snapshot.url(), snapshot.title(), found.matches()), "", found.prose());
  }
}
