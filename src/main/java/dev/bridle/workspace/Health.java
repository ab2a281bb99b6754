package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tells a hung tab or browser from a slow one, and gets a tab going again if it can. */
final class Health {
  /** Other workspaces share the browser, so it is given up only after a long silence. */
  private static final Duration BROWSER_TIME = Duration.ofSeconds(4);

  private static final Duration PAGE_TIME = Duration.ofMillis(1500);

  private final News news;
  private CompletableFuture<Boolean> check = CompletableFuture.completedFuture(true);
  private @Nullable Tab suspect;
  private @Nullable Tabs checked;

  Health(News news) {
    this.news = news;
  }

  /**
   * Starts a check of the browser, on a clock of its own, and puts the current tab under suspicion.
   */
  void check(Tabs tabs) {
    suspect = tabs.current().orElse(null);
    if (check.isDone()) {
      // One whose connection is known to have broken has not hung.
      checked = tabs.context().isConnected() ? tabs : null;
      check =
          CompletableFuture.supplyAsync(
              () -> tabs.context().checkHealth(Deadline.in(BROWSER_TIME)),
              Thread::startVirtualThread);
    }
  }

  /** Whether this browser was given up for its silence. */
  boolean gaveUp(Tabs tabs) {
    return tabs.equals(checked) && !check.getNow(true);
  }

  /** The browser is gone, and its tabs and logs must not stay in memory. */
  void forgetBrowser() {
    suspect = null;
    checked = null;
  }

  void awaitCheck(Deadline deadline) {
    deadline.await(check, "the browser to answer");
  }

  /** Whether the tab works, if need be after its runaway script has been stopped. */
  boolean revives(Tab tab, boolean leaving, Deadline deadline) {
    if (tab.isGone()) {
      return false;
    }
    if (!leaving && !tab.equals(suspect)) {
      return true;
    }
    // A page that is on its way out is silent without being frozen.
    if (tab.loads().destination().isPresent()) {
      if (!leaving || tab.isBlocked()) {
        return true;
      }
      tab.port().stopLoading();
    }
    if (!responds(tab, deadline)) {
      tab.port().stopScript();
      if (!responds(tab, deadline)) {
        return false;
      }
      news.add("A script had frozen the page, and was stopped.");
    }
    suspect = null;
    return true;
  }

  /** Less than the full time proves nothing, so a call that is too short for it fails instead. */
  private static boolean responds(Tab tab, Deadline deadline) {
    boolean answered = tab.responds(deadline.atMost(PAGE_TIME));
    if (!answered && deadline.isOver()) {
      throw deadline.expired("the page to answer");
    }
    return answered;
  }
}
