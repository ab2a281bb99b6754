package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;

/** Loads a page. */
@Offered(
    name = "navigate",
    route = "POST /browser/navigate",
    step = true,
    summary =
        "Load a URL, even if the browser is there already. Most other actions take a url too, which saves this call.")
final class Navigate implements Operation<Navigate.Input, Operation.None> {
  public record Input(@Doc("The address.") String url) {}

  @Override
  public None run(Input input, Job job) {
    job.navigate(input.url());
    return new None();
  }
}
