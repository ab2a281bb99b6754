package dev.bridle.toolset.workspace;

import dev.bridle.action.harvest.ListElements;
import dev.bridle.action.shape.Doc;
import dev.bridle.server.Tool;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Lists elements with their selectors. */
@Offered(
    name = "outline",
    route = "POST /browser/outline",
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.READ_ONLY,
    summary =
        "List the page's elements, each with a selector that matches it alone. One that cannot be used now has the reason, and what to click or hover to reveal it.")
final class Outline implements Operation<Outline.Input, ListElements.Result> {
  public record Input(
      @Doc("Only inside this element: {\"css\": \"…\"} or {\"xpath\": \"…\"}.")
          @Nullable Selector selector,
      @Doc("Only those whose name or text holds this, in any letter case.") @Nullable String text,
      @Doc(value = "The most to list.", fallback = "50", min = 0, max = 10_000) int limit,
      @Doc(
              value = "Only what can be acted on. false adds headings, images, landmarks and text.",
              fallback = "true")
          boolean interactive) {}

  @Override
  public ListElements.Result run(Input input, Job job) {
    ObjectNode arguments =
        Selector.argumentsOf(input.selector())
            .put("text", input.text())
            .put("limit", input.limit())
            .put("interactive", input.interactive());
    return (ListElements.Result) job.act("outline", arguments).result();
  }
}
