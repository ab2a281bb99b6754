package dev.bridle.action.inspect;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.page.Finder;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.AriaTree;
import dev.bridle.text.Prose;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Shows the accessibility tree. */
@ActionSpec(
    name = "tree",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    positional = "target",
    summary =
        "The accessibility tree of the current frame or a target, as YAML lines with refs. Longer than snapshot.")
public final class ShowTree implements Action<ShowTree.Input, ShowTree.Result> {
  public record Input(
      @Doc("Only this part of the page.") @Nullable Target target,
      @Doc(value = "Only controls, headings, frames and players.", fallback = "false")
          boolean interactive,
      @Doc(value = "No containers that lack a name.", fallback = "false") boolean compact,
      @Doc(value = "The deepest level, of which the first is 0.", min = 0, max = 1000)
          @Nullable Integer depth,
      @Doc(value = "Say where each link leads.", fallback = "false") boolean urls) {}

  public record Result(
      @Doc("The lines.") String tree,
      @Doc("The role and name of each ref.") ObjectNode refs,
      @Doc("Whether it stops at 10,000 lines.") boolean truncated) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Deadline deadline = call.deadline();
    int depth = Objects.requireNonNullElse(input.depth(), Integer.MAX_VALUE);
    var options = new AriaTree.Options(input.interactive(), input.compact(), depth, input.urls());
    AriaTree tree =
        input.target() == null
            ? AriaTree.of(tab.scope().frame(deadline), options, deadline)
            : new Finder(tab)
                .with(input.target(), deadline, root -> AriaTree.of(root, options, deadline));
    return Reply.of(
        new Result(tree.text(), tree.refs(), tree.isTruncated()),
        tree.isTruncated() ? "The tree stops at 10,000 lines. Give a target for the rest." : "",
        Prose.of(tree.text()));
  }
}
