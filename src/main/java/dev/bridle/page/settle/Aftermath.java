package dev.bridle.page.settle;

import dev.bridle.page.Logs;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Line;
import dev.bridle.page.read.Snapshot;
import java.util.List;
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

  /** What there is to see. */
  public sealed interface View {}

  /** The page cannot be looked at just now. */
  public record Unseen() implements View {}

  public record NewPage(Snapshot snapshot) implements View {}

  /**
   * The same page as before.
   *
   * @param moved the address has a new fragment
   * @param mutated something in the markup changed, whether or not it shows in a line
   * @param blocked whether a modal dialog or a veil has come or gone; null if neither
   * @param laterMs a timer that the action set and that is still to come, or 0
   */
  public record Changes(
      List<Change> lines,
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
