package dev.bridle.workspace.capture;

import dev.bridle.workspace.capture.Page.Count;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The rows that are kept, within their bounds. {@link Capture}'s lock guards it. */
final class Book {
  /** Of messages, and again of requests. */
  static final int MOST_ROWS = 1000;

  /**
   * All but the rows.
   *
   * @param latest the time of the latest event that was entered, by the browser's clock
   * @param touched when that was, by the server's
   * @param pages the oldest first
   */
  record Head(long seq, long latest, long touched, List<Page> pages) {}

  private final NavigableMap<Long, Row.Message> messages = new TreeMap<>();
  private final NavigableMap<Long, Row.Request> requests = new TreeMap<>();
  private final NavigableMap<Integer, Page> pages = new TreeMap<>();
  private final Map<Long, Row> changed = new LinkedHashMap<>();
  private long seq;
  private long latest;
  private long touched;

  Head head() {
    return new Head(seq, latest, touched, List.copyOf(pages.values()));
  }

  /** Goes on from where another server has left it. */
  void follow(Head head) {
    seq = head.seq();
    latest = head.latest();
    touched = head.touched();
    pages.clear();
    head.pages().forEach(page -> pages.put(page.nav(), page));
    age();
  }

  /** 0 before the first. */
  int nav() {
    return pages.isEmpty() ? 0 : pages.lastKey();
  }

  void begin(String url, long at) {
    int nav = nav() + 1;
    pages.put(nav, new Page(nav, url, at, Map.of()));
    touch(0);
    age();
  }

  long nextSeq(long at) {
    touch(at);
    return ++seq;
  }

  /** Gives the new count. */
  int count(int nav, Count what, int more) {
    Page page = pages.computeIfPresent(nav, (_, was) -> was.plus(what, more));
    return page == null ? 0 : page.count(what);
  }

  /** Counts in the place of a row. */
  void countInstead(Count what, long at) {
    touch(at);
    count(nav(), what, 1);
  }

  void add(Row row) {
    Count dropped = row instanceof Row.Message ? Count.MESSAGES_DROPPED : Count.REQUESTS_DROPPED;
    put(row).ifPresent(oldest -> count(oldest.nav(), dropped, 1));
  }

  /** A request that has gone meanwhile stays gone. */
  void update(Row.Request request) {
    if (requests.containsKey(request.seq())) {
      put(request);
    }
  }

  /** Adds or replaces a row. Gives the one that had to make room. */
  Optional<Row> put(Row given) {
    if (!pages.isEmpty() && given.nav() < pages.firstKey()) {
      return Optional.empty();
    }
    Row row = given.nav() < nav() ? given.withoutQueries() : given;
    changed.put(row.seq(), row);
    NavigableMap<Long, ? extends Row> shelf =
        switch (row) {
          case Row.Message message -> with(messages, message);
          case Row.Request request -> with(requests, request);
        };
    if (shelf.size() <= MOST_ROWS) {
      return Optional.empty();
    }
    Row oldest = shelf.pollFirstEntry().getValue();
    changed.remove(oldest.seq());
    return Optional.of(oldest);
  }

  /** The rows that have come or changed since this was last asked. */
  List<Row> takeChanged() {
    List<Row> rows = List.copyOf(changed.values());
    changed.clear();
    return rows;
  }

  boolean isOlderThan(Duration age) {
    return !pages.isEmpty() && Instant.now().minus(age).toEpochMilli() >= touched;
  }

  Captured read(Mode mode) {
    return new Captured(
        mode,
        List.copyOf(pages.descendingMap().values()),
        List.copyOf(messages.descendingMap().values()),
        List.copyOf(requests.descendingMap().values()));
  }

  private static <R extends Row> NavigableMap<Long, R> with(NavigableMap<Long, R> shelf, R row) {
    shelf.put(row.seq(), row);
    return shelf;
  }

  private void touch(long at) {
    latest = Math.max(latest, at);
    touched = Instant.now().toEpochMilli();
  }

  /** Drops the pages beyond the bound, and the query strings of all but the newest. */
  private void age() {
    int newest = nav();
    int first = newest - Captured.MOST_PAGES + 1;
    pages.headMap(first).clear();
    pages.replaceAll((nav, page) -> nav < newest ? page.withoutQuery() : page);
    messages.values().removeIf(row -> row.nav() < first);
    requests.values().removeIf(row -> row.nav() < first);
    messages.replaceAll((_, row) -> row.nav() < newest ? row.withoutQueries() : row);
    requests.replaceAll((_, row) -> row.nav() < newest ? row.withoutQueries() : row);
  }
}
