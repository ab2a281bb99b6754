package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.browser.driver.LoadFailure;
import dev.bridle.browser.driver.NetworkErrors;
import dev.bridle.browser.driver.Refusal;

/** The commands that take a tab to another page. */
final class Journeys {
  private final BidiTab tab;

  Journeys(BidiTab tab) {
    this.tab = tab;
  }

  void navigate(String url, Deadline deadline) {
    tab.focus(deadline);
    try {
      tab.ask(
          "browsingContext.navigate", tab.about().put("url", url).put("wait", "none"), deadline);
    } catch (Refusal refusal) {
      String reason =
          refusal.kind().equals("invalid argument")
              ? "invalid URL"
              : NetworkErrors.name(refusal.reason());
      throw LoadFailure.of(url, reason);
    }
  }

  boolean traverse(int steps, Deadline deadline) {
    tab.focus(deadline);
    try {
      tab.ask("browsingContext.traverseHistory", tab.about().put("delta", steps), deadline);
      return true;
    } catch (Refusal refusal) {
      // Any other refusal is about a slow or failing page, which events tell of.
      return !refusal.kind().equals("no such history entry");
    }
  }

  void reload(Deadline deadline) {
    tab.focus(deadline);
    try {
      tab.ask("browsingContext.reload", tab.about().put("wait", "none"), deadline);
    } catch (Refusal _) {
      // Events tell of a page that fails to load.
    }
  }
}
