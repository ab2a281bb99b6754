package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.action.traffic.Views;
import dev.bridle.workspace.capture.Captured;

/** The captured console. */
@Offered(
    name = "console",
    route = "GET /capture/console",
    uri = Views.CONSOLE + "{?level,pages}",
    needs = Offered.Needs.TURN,
    summary =
        "Console messages and exceptions, newest first, after open_session(capture=true): capture, pages, entries, count, total, not_kept and dropped.")
final class CapturedConsole implements Operation<CapturedConsole.Input, Operation.None> {
  public record Input(
      @Doc(value = "warn has the errors too.", fallback = "all") Views.Level level,
      @Doc(value = "How many navigations.", fallback = "1", min = 1, max = Captured.MOST_PAGES)
          int pages) {}

  @Override
  public None run(Input input, Job job) {
    return Capturing.show(
        job,
        Shape.write(input).put("action", "console"),
        result -> Shape.write(requireNonNull(result.console())));
  }
}
