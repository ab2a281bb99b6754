package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.TabEvent.Resource;
import dev.bridle.browser.TabEvent.Stage;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a tab is loading. Fed by the driver's thread and read by calls. Everything is stamped from
 * one counter, so that an action can ask about only what began after its {@link #mark}.
 */
public final class Loads {
  /** How long a page's wish to navigate is believed without the browser's acting on it. */
  private static final Duration WISH_TIME = Duration.ofMillis(500);

  /** Where a frame is going. {@code wish} is null once the browser has started. */
  private record Trip(long since, String url, @Nullable Deadline wish) {
    boolean isOn() {
      return wish == null || !wish.isOver();
    }
  }

  private record Document(long since, Stage stage) {}

  private record Code(long since, BrowserFrame frame, String url) {}

  private final BrowserFrame top;
  private final Map<BrowserFrame, Trip> trips = new HashMap<>();
  private final Map<BrowserFrame, Document> documents = new HashMap<>();
  private final Map<String, Code> code = new HashMap<>();
  private long counter;
  private long failedAt = -1;
  private long abandonedAt = -1;
  private String url = "about:blank";

  Loads(BrowserFrame top) {
    this.top = top;
  }

  synchronized void on(TabEvent event) {
    switch (event) {
      case TabEvent.Loading(BrowserFrame frame, Stage stage, String address) ->
          on(frame, stage, address);
      case TabEvent.RequestSent sent when sent.resource() == Resource.CODE ->
          code.put(sent.id(), new Code(++counter, sent.frame(), sent.url()));
      case TabEvent.RequestEnded ended -> code.remove(ended.id());
      default -> {}
    }
  }

  private void on(BrowserFrame frame, Stage stage, String address) {
    Trip was = trips.get(frame);
    switch (stage) {
      case REQUESTED -> {
        if (was == null || was.wish() != null) {
          trips.put(frame, new Trip(++counter, address, Deadline.in(WISH_TIME)));
        }
      }
      case STARTED -> trips.put(frame, new Trip(++counter, address, null));
      case ABANDONED -> {
        trips.remove(frame);
        if (was != null && frame.equals(top) && !was.url().equals(url)) {
          abandonedAt = was.since();
        }
      }
      case MOVED -> {
        trips.computeIfPresent(
            frame, (_, trip) -> trip.wish() != null && trip.url().equals(address) ? null : trip);
        url = frame.equals(top) ? address : url;
      }
      case COMMITTED, FAILED -> {
        trips.remove(frame);
        trips.keySet().removeIf(BrowserFrame::isDetached);
        documents.keySet().removeIf(BrowserFrame::isDetached);
        code.values()
            .removeIf(request -> request.frame().equals(frame) || request.frame().isDetached());
        documents.put(frame, new Document(++counter, Stage.COMMITTED));
        if (frame.equals(top)) {
          url = address;
          failedAt = stage == Stage.FAILED ? counter : -1;
        }
      }
      case DOM_READY, LOADED ->
          documents.computeIfPresent(
              frame,
              (_, now) -> now.stage() == Stage.LOADED ? now : new Document(now.since(), stage));
    }
  }

  public synchronized long mark() {
    return counter;
  }

  public synchronized String url() {
    return url;
  }

  /** Where the top frame is going, while its server has not answered. */
  public synchronized Optional<String> destination() {
    return Optional.ofNullable(trips.get(top)).filter(Trip::isOn).map(Trip::url);
  }

  /** Whether the top document is still being parsed. */
  public synchronized boolean isParsing() {
    Document document = documents.get(top);
    return document != null && document.stage() == Stage.COMMITTED;
  }

  /** Whether the top document has had its load event. */
  public synchronized boolean isLoaded() {
    Document document = documents.get(top);
    return destination().isEmpty() && (document == null || document.stage() == Stage.LOADED);
  }

  public synchronized boolean hasNewDocument(BrowserFrame frame, long mark) {
    Document document = documents.get(frame);
    return document != null && document.since() > mark;
  }

  /** Whether the top frame has come to the browser's error page since the mark. */
  public synchronized boolean hasFailed(long mark) {
    return failedAt > mark;
  }

  /** Whether the top frame set out for another page since the mark, and stayed. */
  public synchronized boolean wasAbandoned(long mark) {
    return abandonedAt > mark && !hasNewDocument(top, mark);
  }

  /** Something that began loading since the mark, in a frame that matters, and has not ended. */
  public synchronized Optional<String> unfinished(long mark, Predicate<BrowserFrame> matters) {
    Predicate<BrowserFrame> counts = frame -> !frame.isDetached() && matters.test(frame);
    for (var trip : trips.entrySet()) {
      if (trip.getValue().since() > mark && trip.getValue().isOn() && counts.test(trip.getKey())) {
        return Optional.of(trip.getValue().url());
      }
    }
    for (Code request : code.values()) {
      if (request.since() > mark && counts.test(request.frame())) {
        return Optional.of(request.url());
      }
    }
    for (var entry : documents.entrySet()) {
      Document document = entry.getValue();
      if (document.since() > mark
          && document.stage() != Stage.LOADED
          && counts.test(entry.getKey())) {
        return Optional.of(entry.getKey().equals(top) ? "its images and frames" : "a frame");
      }
    }
    return Optional.empty();
  }
}
