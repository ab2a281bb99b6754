package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.action.traffic.Views;
import dev.bridle.workspace.capture.Captured;

/** The captured requests. */
@Offered(
    name = "network",
    route = "GET /capture/network",
    uri = Views.NETWORK + "{?filter,pages}",
    needs = Offered.Needs.TURN,
    summary =
        "Requests, newest first, after open_session(capture=true): capture, pages, requests, count, total, not_kept and dropped.")
final class CapturedNetwork implements Operation<CapturedNetwork.Input, Operation.None> {
  public record Input(
      @Doc(value = "xhr has fetch too.", fallback = "all") Views.Filter filter,
      @Doc(value = "How many navigations.", fallback = "1", min = 1, max = Captured.MOST_PAGES)
          int pages) {}

  @Override
  public None run(Input input, Job job) {
    return Capturing.show(
        job,
        Shape.write(input).put("action", "network"),
        result -> Shape.write(requireNonNull(result.network())));
  }
}
