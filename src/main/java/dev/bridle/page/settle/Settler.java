package dev.bridle.page.settle;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.DocumentGone;
import dev.bridle.page.Frame;
import dev.bridle.page.Loads;
import dev.bridle.page.Tab;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Waits, in one tab, for what began after a mark. The browser tells of documents and code; the page
 * script of timers, requests and animations. Either may start more of the other, so they are asked
 * in turn until both are quiet.
 */
final class Settler {
  /** How much longer than it was told to wait the page script may take to answer. */
  private static final Duration GRACE = Duration.ofMillis(400);

  /**
   * How things stood when the waiting ended.
   *
   * @param busy what is still under way, or empty
   * @param answers whether the page can be asked anything now
   * @param asked the page sent a question to a socket, a worker or a database
   * @param changes the top frame's answer to "changes", if it was asked for and came along
   * @param framed the page has frames
   * @param laterMs a timer that was too long to wait for, or 0
   */
  record Outcome(
      String busy,
      boolean answers,
      boolean asked,
      long laterMs,
      boolean downloadAsked,
      boolean framed,
      @Nullable JsonNode changes) {
    static Outcome silent(String busy) {
      return new Outcome(busy, false, false, 0, false, false, null);
    }

    Outcome and(JsonNode frame) {
      String work = frame.path("busy").asString("");
      String loop = frame.path("loop").asString("");
      String more =
          !work.isEmpty() ? "waiting for " + work : !loop.isEmpty() ? "repeating " + loop : "";
      return new Outcome(
          busy.isEmpty() ? more : busy,
          true,
          asked || frame.path("asked").asBoolean(false),
          Math.max(laterMs, frame.path("laterMs").asLong(0)),
          downloadAsked || frame.path("downloadAsked").asBoolean(false),
          framed || frame.path("framed").asBoolean(false),
          frame.get("look"));
    }
  }

  private final Tab tab;
  private final Loads loads;
  private final long mark;
  private final Set<Frame> frames = new LinkedHashSet<>();
  private int paints;

  Settler(Tab tab, long mark) {
    this.tab = tab;
    this.loads = tab.loads();
    this.mark = mark;
    frames.add(tab.top());
  }

  /** Has a frame's own work awaited too. Whether that is news. */
  boolean involve(Frame frame) {
    frame.owners().reversed().forEach(owner -> frames.add(owner.frame()));
    return frames.add(frame);
  }

  void awaitPaint() {
    paints = 2;
  }

  boolean isNewDocument(Frame frame) {
    return loads.hasNewDocument(frame.port(), mark);
  }

  /** Waits until {@code cap} at most; {@code deadline} is the call's. */
  Outcome settle(Deadline cap, Deadline deadline, boolean thenLook) {
    while (true) {
      tab.signal()
          .await(
              () -> tab.isBlocked() || (loading().isEmpty() && loads.destination().isEmpty()), cap);
      if (tab.isBlocked()) {
        return Outcome.silent("");
      }
      String loading = loading().map(what -> "loading " + Texts.shorten(what, 120)).orElse("");
      if (loads.destination().isPresent()) {
        return Outcome.silent(loading.isEmpty() ? "loading" : loading);
      }
      long before = loads.mark();
      try {
        Outcome outcome =
            askFrames(
                new Outcome(loading, true, false, 0, false, false, null), cap, deadline, thenLook);
        if (cap.isOver() || (loads.mark() == before && loading().isEmpty())) {
          return loads.destination().isPresent() ? Outcome.silent("loading") : outcome;
        }
      } catch (DocumentGone _) {
        cap.pause(Duration.ofMillis(1));
        if (cap.isOver()) {
          return Outcome.silent("navigating");
        }
      } catch (Deadline.Expired _) {
        return Outcome.silent(
            loads
                .destination()
                .map(url -> "loading " + Texts.shorten(url, 120))
                .orElse("running a script, and does not answer"));
      } catch (Failure e) {
        if (!tab.isBlocked()) {
          throw e;
        }
      }
    }
  }

  private Outcome askFrames(Outcome start, Deadline cap, Deadline deadline, boolean thenLook) {
    frames.removeIf(frame -> frame.port().isDetached());
    Outcome outcome = start;
    // Inner frames first: what they do often ends in a message to the top one.
    for (Frame frame : List.copyOf(frames).reversed()) {
      long ms = cap.remainingMillis();
      var arguments = Json.object().put("ms", ms).put("frames", paints);
      arguments.put("look", thenLook && frame.equals(tab.top()) && !isNewDocument(frame));
      outcome = outcome.and(frame.call("settle", arguments, deadline.atMost(GRACE.plusMillis(ms))));
    }
    paints = 0;
    return outcome;
  }

  /** A new page's frames are covered by its load event; those it adds later are not its content. */
  private Optional<String> loading() {
    boolean newPage = isNewDocument(tab.top());
    return loads.unfinished(mark, port -> !newPage || isInvolved(port));
  }

  private boolean isInvolved(BrowserFrame port) {
    return frames.stream().anyMatch(frame -> frame.port().equals(port));
  }
}
