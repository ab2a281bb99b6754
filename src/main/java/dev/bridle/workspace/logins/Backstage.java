package dev.bridle.workspace.logins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.Verdict;
import dev.bridle.page.Tabs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reaches a place's storage in a tab that the caller does not see, through empty pages that we
 * serve ourselves. Only a document of an origin can reach its storage, in any browser.
 *
 * <p>A site's service worker would answer for such a page before we could, and run the site. Where
 * there may be one, the top page is on another port of the same host, which is the same site to
 * storage and another origin to service workers, and a page of the origin itself is in an object
 * element, which passes service workers by.
 */
final class Backstage {
  /** The page script knows it too. */
  private static final String FOLDER = "/.bridle-backstage/";

  /** Reserved: nothing is ever served there. */
  private static final String SIDE_PORT = ":1023";

  private static final String BLANK = "about:blank";
  private static final Map<String, String> HEADERS =
      Map.of("Content-Type", "text/html; charset=utf-8", "Cache-Control", "no-store");

  /** The frames of one page tend to need the spare tab one after another. */
  private static final Duration LINGER = Duration.ofMillis(500);

  /** {@code goal} is the path of the innermost page, or the blank page. */
  private record Trip(String goal, CompletableFuture<BrowserFrame> arrival) {}

  private final Tabs tabs;
  private final Predicate<String> isServed;
  private final Map<BrowserTab, Trip> trips = new ConcurrentHashMap<>();
  private final ReentrantLock spareLock = new ReentrantLock(true);
  private final Pacer closer = new Pacer(LINGER, LINGER, this::closeSpare);
  private @Nullable BrowserTab spare;

  /** {@code isServed} tells whether an origin may have a service worker. */
  Backstage(Tabs tabs, Predicate<String> isServed) {
    this.isServed = isServed;
    this.tabs = tabs;
  }

  static boolean isOwn(String url) {
    return url.contains(FOLDER);
  }

  /** The origins of the pages that lead to a place, from the top down. */
  List<String> wayTo(Place place) {
    List<String> way = new ArrayList<>(place.around());
    way.add(place.origin());
    if (isServed.test(way.getFirst())) {
      String top = place.isFramed() ? way.removeFirst() : way.getFirst();
      way.addFirst(top.replaceFirst(":[0-9]+$", "") + SIDE_PORT);
    }
    return way;
  }

  /** Whether the event is from a tab of ours, and so nobody else's concern. */
  boolean takes(BrowserTab tab, TabEvent event) {
    Trip trip = trips.get(tab);
    if (trip == null) {
      return false;
    }
    switch (event) {
      case TabEvent.Reported(BrowserFrame frame, String text)
          when Json.parse(text).path("arrived").asString("?").equals(trip.goal()) ->
          trip.arrival().complete(frame);
      case TabEvent.Loading(BrowserFrame frame, TabEvent.Stage stage, String url) -> {
        if (stage == TabEvent.Stage.FAILED) {
          trip.arrival().completeExceptionally(refused());
        } else if (stage == TabEvent.Stage.COMMITTED && url.equals(trip.goal())) {
          trip.arrival().complete(frame);
        }
      }
      case TabEvent.RequestEnded ended when ended.error() != null ->
          trip.arrival().completeExceptionally(refused());
      case TabEvent.Crashed _ -> trip.arrival().completeExceptionally(refused());
      case TabEvent.Closed _ -> {
        trip.arrival().completeExceptionally(refused());
        trips.remove(tab);
      }
      default -> {}
    }
    return true;
  }

  /** Does the work in the one spare tab, which closes soon after. */
  <T> T inSpareTab(Deadline deadline, Function<BrowserTab, T> work) {
    return Locks.holding(
        spareLock,
        deadline,
        "site storage",
        () -> {
          BrowserTab tab = spare != null ? spare : newTab(deadline);
          spare = null;
          try {
            T result = work.apply(tab);
            spare = tab;
            closer.request();
            return result;
          } catch (RuntimeException e) {
            tab.close();
            throw e;
          }
        });
  }

  /** Does the work in a new tab, and gives that tab back blank, with no history. */
  BrowserTab prepareTab(Deadline deadline, Consumer<BrowserTab> work) {
    BrowserTab tab = newTab(deadline);
    try {
      work.accept(tab);
      travel(tab, BLANK, BLANK, deadline).call("loaded", Json.object(), deadline);
      trips.remove(tab);
      return tab;
    } catch (RuntimeException e) {
      tab.close();
      throw e;
    }
  }

  /** Calls the page script at a place, in a tab of ours. */
  JsonNode call(
      BrowserTab tab, Place place, String method, ObjectNode arguments, Deadline deadline) {
    return call(tab, wayTo(place), place, method, arguments, deadline);
  }

  /**
   * Calls the page script at a page's place, in the spare tab. If the browser will not pass a
   * service worker by, it goes straight there, which wakes the worker if there is one.
   */
  JsonNode insist(Place place, String method, ObjectNode arguments, Deadline deadline) {
    List<String> straight = List.of(place.origin());
    try {
      return inSpareTab(deadline, tab -> call(tab, place, method, arguments, deadline));
    } catch (Failure e) {
      if (e.code() != ErrorCode.NAVIGATION_FAILED || wayTo(place).equals(straight)) {
        throw e;
      }
      return inSpareTab(deadline, tab -> call(tab, straight, place, method, arguments, deadline));
    }
  }

  private JsonNode call(
      BrowserTab tab,
      List<String> way,
      Place place,
      String method,
      ObjectNode arguments,
      Deadline deadline) {
    String folder = FOLDER + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "/";
    var server = Interceptor.ofDocuments(Set.copyOf(way), request -> serve(request, folder, way));
    BrowserFrame frame;
    try (var _ = tabs.interceptors().add(server, deadline)) {
      try {
        frame = travel(tab, way.getFirst() + folder + 0, folder + (way.size() - 1), deadline);
      } catch (RuntimeException e) {
        // With nobody to answer it, a request that is still to come would reach the site.
        tab.stopLoading();
        tab.close();
        throw e;
      }
    }
    return frame.call(method, arguments.put("origin", place.origin()), deadline);
  }

  void closeSpare() {
    if (spareLock.tryLock()) {
      try {
        if (spare != null) {
          spare.close();
          spare = null;
        }
      } finally {
        spareLock.unlock();
      }
    }
  }

  private BrowserTab newTab(Deadline deadline) {
    BrowserTab tab = tabs.context().newTab(deadline);
    trips.put(tab, new Trip("", new CompletableFuture<>()));
    return tab;
  }

  private BrowserFrame travel(BrowserTab tab, String url, String goal, Deadline deadline) {
    var trip = new Trip(goal, new CompletableFuture<>());
    trips.put(tab, trip);
    try {
      tab.top().call("replacePage", Json.object().put("url", url), deadline);
    } catch (DocumentGone _) {
      // It has gone already.
    }
    return deadline.await(trip.arrival(), "site storage");
  }

  /** Each page holds the next. Origins have no character that HTML would read. */
  private CompletableFuture<Verdict> serve(HeldRequest request, String folder, List<String> way) {
    for (int step = 0; step < way.size(); step++) {
      if (request.url().endsWith(folder + step)) {
        String page = "<!doctype html><link rel=icon href=\"data:,\">";
        if (step + 1 < way.size()) {
          String next = way.get(step + 1);
          String element = isServed.test(next) ? "<object type=text/html data" : "<iframe src";
          page += element + "=\"" + next + folder + (step + 1) + "\">";
        }
        return CompletableFuture.completedFuture(
            new Verdict.Fulfil(200, HEADERS, page.getBytes(UTF_8)));
      }
    }
    return CompletableFuture.completedFuture(new Verdict.Proceed());
  }

  private static Failure refused() {
    return new Failure(ErrorCode.NAVIGATION_FAILED, "The browser would not open that origin.", "");
  }
}
