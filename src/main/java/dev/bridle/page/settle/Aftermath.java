package dev.bridle.page.settle;

import dev.bridle.browser.TabEvent.Resource;
import dev.bridle.page.Logs;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Line;
import dev.bridle.page.read.Snapshot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of an action.
 *
 * @param tab the current tab, which may be another than the action began in
 * @param busy what was still under way when the waiting ended, or empty
 * @param status the HTTP status of a new document, or 0
 * @param loadError why the browser shows its error page, if it came to that
 */
public record Aftermath(
    @Nullable Tab tab,
    View view,
    String busy,
    int status,
    @Nullable String loadError,
    List<Logs.Message> errors,
    List<Logs.Request> failedRequests) {

  /** Adds to the view what the tab has loaded and logged since the marks. */
  static Aftermath of(Tab tab, long loadMark, int logMark, View view, String busy) {
    Optional<Logs.Request> document =
        tab.logs()
            .documentSince(logMark, tab.top().port())
            .filter(_ -> tab.loads().hasNewDocument(tab.top().port(), loadMark));
    String loadError =
        tab.loads().hasFailed(loadMark)
            ? document.map(Logs.Request::outcome).orElse("failed")
            : null;
    List<Logs.Request> failed =
        tab.logs().requestsSince(logMark).stream()
            .filter(request -> request.failed() && request.sent().resource() != Resource.OTHER)
            .filter(request -> !document.equals(Optional.of(request)))
            .toList();
    List<Logs.Message> errors = tab.untoldErrors(logMark);
    return new Aftermath(
        tab, view, busy, document.map(Logs.Request::status).orElse(0), loadError, errors, failed);
  }

  /** What there is to see. */
  public sealed interface View {}

  /** The page cannot be looked at just now. */
  public record Unseen() implements View {}

  public record NewPage(Snapshot snapshot) implements View {}

  /**
   * The same page as before.
   *
   * @param brief texts that appeared and went again
   * @param moved the address has a new fragment
   * @param mutated something in the markup changed, whether or not it shows in a line
   * @param blocked whether a modal dialog or a veil has come or gone; null if neither
   * @param laterMs a timer that the action set and that is still to come, or 0
   */
  public record Changes(
      List<Change> lines,
      List<String> brief,
      String title,
      boolean retitled,
      boolean moved,
      boolean scrolled,
      boolean mutated,
      @Nullable Boolean blocked,
      long laterMs)
      implements View {}

  /** {@code sign} is + for new, - for gone, ~ for changed or moved, and a space for context. */
  public record Change(char sign, Line line) {}
}
