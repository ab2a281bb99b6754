package dev.bridle.workspace.capture;

import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.TabEvent;
import java.util.ArrayList;
import java.util.List;

/** Takes events from the driver's thread, which must not wait for them to be masked or stored. */
final class Inbox {
  private static final int MOST_WAITING = 20_000;

  /** Events are numbered in the order in which they came. */
  record Heard(long number, long nanos, BrowserTab tab, TabEvent event) {}

  /** {@code lostMessages} and {@code lostRequests} came while there was no room. */
  record Batch(List<Heard> events, int lostMessages, int lostRequests) {}

  private List<Heard> waiting = new ArrayList<>();
  private int lostMessages;
  private int lostRequests;
  private long number;

  /** Whether it is the first of a batch. */
  synchronized boolean add(BrowserTab tab, TabEvent event) {
    if (waiting.size() < MOST_WAITING || event instanceof TabEvent.Loading) {
      waiting.add(new Heard(++number, System.nanoTime(), tab, event));
      return waiting.size() == 1;
    }
    lostMessages += event instanceof TabEvent.Logged ? 1 : 0;
    lostRequests += event instanceof TabEvent.RequestSent ? 1 : 0;
    return false;
  }

  synchronized long mark() {
    return number;
  }

  synchronized boolean isEmpty() {
    return waiting.isEmpty();
  }

  synchronized Batch take() {
    var batch = new Batch(waiting, lostMessages, lostRequests);
    waiting = new ArrayList<>();
    lostMessages = 0;
    lostRequests = 0;
    return batch;
  }
}
