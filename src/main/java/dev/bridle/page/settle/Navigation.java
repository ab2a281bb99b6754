package dev.bridle.page.settle;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Logs;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Snapshot;
import java.time.Duration;
import java.util.function.Consumer;

/** Takes a tab to another page, and waits for as long as the server may need to answer. */
public final class Navigation {
  private static final Duration TIME_TO_REPLY = Duration.ofMillis(100);
  private static final Duration STARTING_TIME = Duration.ofSeconds(1);

  private static final Duration IDLE_TIME = Duration.ofMillis(500);

  /** How far a page has come. */
  public enum Milestone {
    LOAD,
    NETWORK_IDLE
  }

  private final Act act;
  private final Tab tab;
  private final Deadline deadline;

  public Navigation(Act act) {
    this.act = act;
    this.tab = act.tab();
    this.deadline = act.deadline().reserving(TIME_TO_REPLY);
  }

  public void to(String url) {
    travel(url, inTime -> tab.port().navigate(url, inTime));
  }

  public void reload() {
    travel(tab.url(), tab.port()::reload);
  }

  /** Goes back (negative) or forward. */
  public void traverse(int steps) {
    String page = steps < 0 ? "earlier page" : "later page";
    travel(
        "the " + page,
        inTime -> {
          if (!tab.port().traverse(steps, inTime)) {
            throw new Failure(
                ErrorCode.NAVIGATION_FAILED, "This tab has no " + page + ".", "Give a URL.");
          }
        });
  }

  /** Waits for the milestone. Only the requests since this mark of the tab's log count. */
  public void await(Milestone milestone, int mark) {
    if (!tab.signal().await(() -> tab.isBlocked() || tab.loads().isLoaded(), deadline)) {
      throw deadline.expired("the page to finish loading");
    }
    while (milestone == Milestone.NETWORK_IDLE && !tab.isBlocked()) {
      boolean ended =
          tab.signal()
              .await(
                  () ->
                      tab.isBlocked()
                          || tab.logs().requestsSince(mark).stream().allMatch(Logs.Request::ended),
                  deadline);
      int seen = tab.logs().mark();
      boolean more =
          tab.signal()
              .await(() -> !tab.logs().requestsSince(seen).isEmpty(), deadline.atMost(IDLE_TIME));
      if (!ended || deadline.isOver()) {
        throw deadline.expired("the page's requests to end");
      }
      if (!more) {
        return;
      }
    }
  }

  private void travel(String destination, Consumer<Deadline> start) {
    tab.requireNoDialog();
    long mark = tab.loads().mark();
    try {
      start.accept(deadline);
    } catch (DialogOpen _) {
      return;
    } catch (Deadline.Expired _) {
      throw abandon(destination);
    }
    tab.signal()
        .await(() -> tab.isBlocked() || tab.loads().mark() > mark, deadline.atMost(STARTING_TIME));
    if (!tab.signal()
        .await(() -> tab.isBlocked() || tab.loads().destination().isEmpty(), deadline)) {
      throw abandon(tab.loads().destination().orElse(destination));
    }
    act.awaitParsing();
  }

  private Failure abandon(String url) {
    tab.port().stopLoading();
    return deadline.isCancelled()
        ? deadline.expired(Snapshot.shown(url))
        : new Failure(
            ErrorCode.TIMEOUT,
            "No answer came in time for " + Snapshot.shown(url) + ".",
            "The tab is where it was. Retry, or raise timeout_ms.");
  }
}
