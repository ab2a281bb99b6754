package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.InputStep;
import dev.bridle.page.Tab;
import java.util.List;

/** Sends input, for which raising a dialog or closing the tab is an effect and not a failure. */
final class Hands {
  private Hands() {}

  /** Whether the page can still be asked what came of it. */
  static boolean send(Tab tab, List<InputStep> steps, Deadline deadline) {
    tab.requireNoDialog();
    for (InputStep step : steps) {
      if (step instanceof InputStep.Move move) {
        tab.mouse().restAt(move.inTab());
      }
    }
    try {
      tab.port().input(steps, deadline);
      return true;
    } catch (DialogOpen _) {
      return false;
    } catch (Deadline.Expired e) {
      throw unanswered(e);
    } catch (Failure e) {
      if (tab.isClosed()) {
        return false;
      }
      throw e;
    }
  }

  static Failure unanswered(Deadline.Expired e) {
    return new Failure(
        ErrorCode.TIMEOUT,
        "The input was sent, but the page had not finished handling it when time ran out.",
        "Take a snapshot before you repeat it.",
        e);
  }
}
