package dev.bridle.workspace.capture;

import dev.bridle.browser.TabEvent;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request, as its events come in. */
final class Flight {
  private static final Set<String> STATIC =
      Set.of("stylesheet", "image", "font", "script", "media");
  private static final Set<String> WEIGHTY = Set.of("document", "fetch", "xhr");

  private final long number;
  private final long nanos;
  private final @Nullable Flight earlier;
  private Row.Request row;
  private boolean wired = true;
  private boolean hasWireRequest;
  private Row.@Nullable HeaderList wireResponse;

  /**
   * {@code number} and {@code nanos} are those of its first event. {@code earlier} redirected to
   * it.
   */
  Flight(long number, long nanos, Row.Request row, @Nullable Flight earlier) {
    this.earlier = earlier;
    this.number = number;
    this.nanos = nanos;
    this.row = row;
  }

  Row.Request row() {
    return row;
  }

  boolean isEntered() {
    return !row.id().isEmpty();
  }

  boolean isStatic() {
    return STATIC.contains(row.sent().type());
  }

  /** Whether it began after the mark, and its failure is likely to matter to the caller. */
  boolean hasFailedSince(long mark) {
    return number > mark && isEntered() && row.failed() && WEIGHTY.contains(row.sent().type());
  }

  void enter(int nav, int place, long seq) {
    row = new Row.Request(nav + "." + place, seq, nav, row.sent(), row.answer(), row.end());
  }

  void on(TabEvent.Responded responded, long heard, Scrubber scrubber) {
    TabEvent.ResponseHead head = responded.more().get();
    wired = head.wired();
    Row.Answer first = row.answer();
    var answer =
        new Row.Answer(
            responded.status(),
            Scrubber.text(head.statusText()),
            Scrubber.text(responded.mimeType()),
            head.protocol(),
            first == null ? millisUntil(heard) : first.waitedMs(),
            wireResponse == null ? scrubber.headers(head.headers()) : wireResponse);
    change(row.sent(), answer, row.end());
  }

  void on(TabEvent.RequestEnded ended, long heard) {
    change(row.sent(), row.answer(), new Row.End(ended.bytes(), millisUntil(heard), ended.error()));
  }

  /**
   * Gives them to the first step of its redirect that lacks them. Empty if they are for a later
   * one.
   */
  Optional<Flight> take(TabEvent.WireHeaders wire, Scrubber scrubber) {
    Optional<Flight> taker = earlier == null ? Optional.empty() : earlier.take(wire, scrubber);
    if (taker.isPresent()
        || !wired
        || (wire.ofResponse() ? wireResponse != null : hasWireRequest)) {
      return taker;
    }
    Row.HeaderList headers = scrubber.headers(wire.headers().get());
    Row.Answer answer = row.answer();
    if (wire.ofResponse()) {
      wireResponse = headers;
      change(row.sent(), answer == null ? null : answer.with(headers), row.end());
    } else {
      hasWireRequest = true;
      change(row.sent().with(headers), answer, row.end());
    }
    return Optional.of(this);
  }

  private void change(Row.Sent sent, Row.@Nullable Answer answer, Row.@Nullable End end) {
    row = new Row.Request(row.id(), row.seq(), row.nav(), sent, answer, end);
  }

  private long millisUntil(long heard) {
    return Math.max(0, Duration.ofNanos(heard - nanos).toMillis());
  }
}
