package dev.bridle.workspace.logins;

import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.Cookie;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one browser has stored, as far as is known, and what it has yet to be given. The driver's
 * thread, calls and chores all write here; nothing in it waits.
 */
final class Inventory {
  /** Places in the order of their last change. */
  private static final class Shelf {
    final LinkedHashMap<Place, SiteStorage> places = new LinkedHashMap<>();

    Shelf(List<SiteStorage> content) {
      content.forEach(storage -> places.put(storage.place(), storage));
    }

    /** What has been seen whole is newer than its twins, even if it is as it was. */
    boolean change(Place place, boolean whole, UnaryOperator<SiteStorage> change) {
      SiteStorage before = at(place);
      SiteStorage after = change.apply(before);
      if (after.equals(before) && !(whole && hasNewerTwin(place))) {
        return false;
      }
      places.putLast(place, after);
      return true;
    }

    private boolean hasNewerTwin(Place place) {
      return places.sequencedKeySet().reversed().stream()
          .filter(other -> other.origin().equals(place.origin()))
          .findFirst()
          .filter(place::isTwinOf)
          .isPresent();
    }

    SiteStorage at(Place place) {
      return places.getOrDefault(place, SiteStorage.empty(place));
    }

    List<SiteStorage> all() {
      return List.copyOf(places.values());
    }
  }

  private final Map<BrowserTab, Shelf> sessions = new HashMap<>();
  private final Set<String> waiting = new HashSet<>();
  private Shelf lasting = new Shelf(List.of());
  private List<Cookie> cookies = List.of();

  /** The sessionStorage that is saved: the current tab's, or that which waits for the first tab. */
  private Shelf session = new Shelf(List.of());

  private @Nullable BrowserTab current;

  synchronized void reset(Saved saved) {
    cookies = saved.data().cookies();
    lasting = new Shelf(saved.data().lasting());
    session = new Shelf(saved.data().session());
    sessions.clear();
    current = null;
    waiting.clear();
    waiting.addAll(saved.waiting());
  }

  /** Takes over what has changed from one record to the next, where it has not changed here. */
  synchronized void follow(Saved before, Saved now) {
    var was = new Shelf(before.data().lasting());
    var is = new Shelf(now.data().lasting());
    for (Place place :
        Stream.concat(was.places.keySet().stream(), is.places.keySet().stream()).toList()) {
      lasting.change(place, false, own -> own.equals(was.at(place)) ? is.at(place) : own);
    }
    waiting.removeIf(
        origin -> before.waiting().contains(origin) && !now.waiting().contains(origin));
    now.waiting().stream()
        .filter(origin -> !before.waiting().contains(origin))
        .forEach(waiting::add);
  }

  /**
   * All that fits the limits. The rest is forgotten, unless it is in use: a document reports only
   * what has changed.
   */
  synchronized Saved snapshot(Set<Place> inUse, Consumer<Place> left) {
    List<SiteStorage> kept = Limits.fitting(lasting.all(), Limits.PLACES, left);
    Set<Place> needed = new HashSet<>(inUse);
    kept.forEach(storage -> needed.add(storage.place()));
    lasting.places.keySet().retainAll(needed);
    List<SiteStorage> ofTab = Limits.fitting(session.all(), Limits.SESSION_PLACES, _ -> {});
    return new Saved(new SiteData(cookies, kept, ofTab), Set.copyOf(waiting));
  }

  synchronized void setCookies(List<Cookie> present) {
    cookies = present;
  }

  /** Whether that changed anything. */
  synchronized boolean change(Place place, boolean whole, UnaryOperator<SiteStorage> change) {
    return lasting.change(place, whole, change);
  }

  synchronized List<SiteStorage> of(String origin) {
    return lasting.all().stream().filter(each -> each.place().origin().equals(origin)).toList();
  }

  synchronized SiteStorage at(Place place) {
    return lasting.at(place);
  }

  synchronized void changeSession(
      BrowserTab tab, Place place, boolean whole, UnaryOperator<SiteStorage> change) {
    sessions.computeIfAbsent(tab, _ -> new Shelf(List.of())).change(place, whole, change);
  }

  /** A tab's sessionStorage; for null, that which no tab has been given yet. */
  synchronized List<SiteStorage> sessionOf(@Nullable BrowserTab tab) {
    Shelf shelf = tab != null ? sessions.get(tab) : current == null ? session : null;
    return shelf == null ? List.of() : Limits.fitting(shelf.all(), Limits.SESSION_PLACES, _ -> {});
  }

  /** Notes that a tab holds this sessionStorage, and is the one whose storage is saved. */
  synchronized void give(BrowserTab tab, List<SiteStorage> content) {
    sessions.put(tab, new Shelf(content));
    select(tab);
  }

  synchronized void select(BrowserTab tab) {
    current = tab;
    session = sessions.computeIfAbsent(tab, _ -> new Shelf(List.of()));
  }

  /** The last tab to be current stays saved: a window that a person closes takes its tabs along. */
  synchronized void forget(BrowserTab tab) {
    sessions.remove(tab);
  }

  synchronized boolean isWaiting(String origin) {
    return waiting.contains(origin);
  }

  synchronized Set<String> waiting() {
    return Set.copyOf(waiting);
  }

  synchronized void setWaiting(String origin, boolean waits) {
    if (waits) {
      waiting.add(origin);
    } else {
      waiting.remove(origin);
    }
  }
}
