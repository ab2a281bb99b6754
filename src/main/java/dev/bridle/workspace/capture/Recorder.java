package dev.bridle.workspace.capture;

import static java.util.Objects.requireNonNullElse;

import dev.bridle.browser.TabEvent;
import dev.bridle.workspace.capture.Inbox.Heard;
import dev.bridle.workspace.capture.Page.Count;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns a browser's events into the rows of a {@link Book}.
 *
 * <p>A top document's request belongs to the page that it brings, but may bring none: a download
 * does not. So it is held back until that is known.
 */
final class Recorder {
  private static final int MOST_FLIGHTS = 4 * Book.MOST_ROWS;
  private static final Pattern SOURCE = Pattern.compile("(?s)(.*):(\\d{1,9})");

  private record Key(String tab, String request) {}

  private record LoggedError(long number, int nav) {}

  private final Book book;
  private final Mode mode;
  private final Scrubber scrubber;

  /** Events up to this time are in the book, though a new connection may be told them again. */
  private final long floor;

  private final SequencedMap<Key, Flight> flights = new LinkedHashMap<>();
  private final SequencedMap<Key, List<TabEvent.WireHeaders>> early = new LinkedHashMap<>();
  private final Map<String, List<Flight>> held = new HashMap<>();

  /** Tabs whose navigation has failed, and that have yet to show the browser's error page. */
  private final Set<String> failing = new HashSet<>();

  private final Deque<LoggedError> errors = new ArrayDeque<>();

  /** Goes on with the requests that the book has as under way. */
  Recorder(Book book, Mode mode, Scrubber scrubber, boolean resumed) {
    this.book = book;
    this.mode = mode;
    this.scrubber = scrubber;
    this.floor = resumed ? book.head().latest() : -1;
    for (Row.Request row : book.read(mode).requests()) {
      if (resumed && row.end() == null) {
        Duration age = Duration.between(Instant.ofEpochMilli(row.sent().at()), Instant.now());
        flights.put(
            new Key(row.sent().tab(), row.sent().handle()),
            new Flight(0, System.nanoTime() - age.toNanos(), row, null));
      }
    }
  }

  void enter(Inbox.Batch batch) {
    batch.events().forEach(this::enter);
    book.count(book.nav(), Count.MESSAGES_DROPPED, batch.lostMessages());
    book.count(book.nav(), Count.REQUESTS_DROPPED, batch.lostRequests());
  }

  Troubles since(long mark) {
    List<Integer> logged =
        errors.stream().filter(error -> error.number() > mark).map(LoggedError::nav).toList();
    List<Integer> failed =
        flights.values().stream()
            .filter(flight -> flight.hasFailedSince(mark))
            .map(flight -> flight.row().nav())
            .toList();
    int first = Stream.concat(logged.stream(), failed.stream()).reduce(book.nav(), Math::min);
    return new Troubles(
        logged.size(), failed.size(), Math.min(book.nav() - first + 1, Captured.MOST_PAGES));
  }

  private void enter(Heard heard) {
    String tab = heard.tab().id();
    switch (heard.event()) {
      case TabEvent.Logged logged when logged.at() > floor -> onLogged(logged, heard);
      case TabEvent.Loading loading -> onLoading(tab, loading);
      case TabEvent.RequestSent sent -> onSent(sent, heard);
      case TabEvent.WireHeaders wire -> onWire(new Key(tab, wire.id()), wire);
      case TabEvent.Responded responded ->
          change(new Key(tab, responded.id()), it -> it.on(responded, heard.nanos(), scrubber));
      case TabEvent.RequestEnded ended ->
          change(new Key(tab, ended.id()), flight -> onEnded(flight, ended, heard));
      case TabEvent.Closed _, TabEvent.Crashed _ -> {
        release(tab);
        failing.remove(tab);
      }
      default -> {}
    }
  }

  private void onLogged(TabEvent.Logged logged, Heard heard) {
    requirePage(logged.at());
    if (mode == Mode.LEAN && logged.level().equals("debug")) {
      book.countInstead(Count.DEBUG_NOT_KEPT, logged.at());
      return;
    }
    Matcher source = SOURCE.matcher(logged.source());
    boolean placed = source.matches();
    book.add(
        new Row.Message(
            book.nextSeq(logged.at()),
            book.nav(),
            logged.at(),
            heard.tab().id(),
            logged.level(),
            logged.uncaught(),
            Scrubber.text(logged.text()),
            placed ? Scrubber.url(source.group(1)) : "",
            placed ? Integer.parseInt(source.group(2)) : 0));
    if (logged.level().equals("error")) {
      errors.add(new LoggedError(heard.number(), book.nav()));
      if (errors.size() > Book.MOST_ROWS) {
        errors.removeFirst();
      }
    }
  }

  private void onLoading(String tab, TabEvent.Loading loading) {
    switch (loading.stage()) {
      case COMMITTED, FAILED -> {
        boolean begun = failing.remove(tab) && loading.stage() == TabEvent.Stage.FAILED;
        // Every new tab starts with a blank page.
        if (!begun && !loading.url().equals("about:blank")) {
          begin(tab, Scrubber.url(loading.url()));
        }
      }
      case ABANDONED -> release(tab);
      case REQUESTED, STARTED, MOVED, DOM_READY, LOADED -> {}
    }
  }

  private void onSent(TabEvent.RequestSent sent, Heard heard) {
    TabEvent.RequestHead head = sent.more().get();
    if (head.at() <= floor) {
      return;
    }
    var key = new Key(heard.tab().id(), sent.id());
    boolean navigation =
        sent.resource() == TabEvent.Resource.DOCUMENT && sent.frame().equals(heard.tab().top());
    var request =
        new Row.Sent(
            head.at(),
            key.tab(),
            sent.id(),
            Scrubber.text(sent.method()),
            Scrubber.url(sent.url()),
            head.type(),
            navigation,
            scrubber.headers(head.headers()));
    var flight =
        new Flight(
            heard.number(),
            heard.nanos(),
            new Row.Request("", 0, 0, request, null, null),
            flights.get(key));
    flights.putLast(key, flight);
    trim(flights);
    early.computeIfPresent(
        key,
        (_, waiting) -> {
          waiting.removeIf(wire -> flight.take(wire, scrubber).isPresent());
          return waiting.isEmpty() ? null : waiting;
        });
    if (navigation) {
      held.computeIfAbsent(key.tab(), _ -> new ArrayList<>()).add(flight);
    } else if (mode == Mode.ALL || !flight.isStatic()) {
      add(flight);
    }
  }

  private void onWire(Key key, TabEvent.WireHeaders wire) {
    Optional<Flight> taker =
        Optional.ofNullable(flights.get(key)).flatMap(last -> last.take(wire, scrubber));
    if (taker.isPresent()) {
      book.update(taker.get().row());
    } else {
      early.computeIfAbsent(key, _ -> new ArrayList<>()).add(wire);
      trim(early);
    }
  }

  private void onEnded(Flight flight, TabEvent.RequestEnded ended, Heard heard) {
    flight.on(ended, heard.nanos());
    Row.Sent sent = flight.row().sent();
    if (flight.isEntered()) {
      return;
    }
    if (sent.navigation()) {
      // The call may reply before the error page has come.
      if (ended.error() != null) {
        begin(sent.tab(), sent.url());
        failing.add(sent.tab());
      }
    } else if (flight.row().failed()) {
      add(flight);
    } else if (flight.row().status() / 100 != 3 || flight.row().status() == 304) {
      requirePage(sent.at());
      book.countInstead(Count.STATIC_NOT_KEPT, sent.at());
    }
  }

  private void change(Key key, Consumer<Flight> change) {
    Flight flight = flights.get(key);
    // A browser may go on to report its error page under the name of the request that failed.
    if (flight != null && flight.row().end() == null) {
      change.accept(flight);
      book.update(flight.row());
    }
  }

  private void begin(String tab, String url) {
    List<Flight> documents = held.getOrDefault(tab, List.of());
    book.begin(
        url,
        documents.isEmpty()
            ? Instant.now().toEpochMilli()
            : documents.getFirst().row().sent().at());
    release(tab);
  }

  private void release(String tab) {
    requireNonNullElse(held.remove(tab), List.<Flight>of()).forEach(this::add);
  }

  private void add(Flight flight) {
    long at = flight.row().sent().at();
    requirePage(at);
    flight.enter(book.nav(), book.count(book.nav(), Count.REQUESTS, 1), book.nextSeq(at));
    book.add(flight.row());
  }

  private void requirePage(long at) {
    if (book.nav() == 0) {
      book.begin("about:blank", at);
    }
  }

  private static void trim(SequencedMap<Key, ?> map) {
    if (map.size() > MOST_FLIGHTS) {
      map.pollFirstEntry();
    }
  }
}
