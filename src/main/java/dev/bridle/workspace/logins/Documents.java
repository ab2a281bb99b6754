package dev.bridle.workspace.logins;

import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.TabEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which frames have a document at which place, by their own reports. */
final class Documents {
  private record Document(BrowserTab tab, BrowserFrame frame, Place place, boolean hasWorkers) {}

  private final Map<BrowserFrame, Document> byFrame = new HashMap<>();
  private final Map<BrowserTab, String> topUrls = new HashMap<>();

  /** These answer nothing until their next document comes. */
  private final Set<BrowserFrame> leaving = new HashSet<>();

  private final Set<String> visited = new HashSet<>();
  private final Map<String, Boolean> served = new HashMap<>();

  synchronized void on(BrowserTab tab, TabEvent.Loading loading) {
    BrowserFrame frame = loading.frame();
    switch (loading.stage()) {
      case STARTED -> leaving.add(frame);
      case ABANDONED -> leaving.remove(frame);
      case COMMITTED, FAILED -> {
        leaving.remove(frame);
        leaving.removeIf(BrowserFrame::isDetached);
        byFrame.keySet().removeIf(BrowserFrame::isDetached);
        Optional<String> origin = Place.originOf(loading.url());
        origin.ifPresent(visited::add);
        // The new document's first report may have come before this.
        byFrame.computeIfPresent(
            frame, (_, old) -> origin.equals(Optional.of(old.place().origin())) ? old : null);
        if (frame.equals(tab.top())) {
          topUrls.put(tab, loading.url());
        }
      }
      case REQUESTED, MOVED, DOM_READY, LOADED -> {}
    }
  }

  synchronized void note(BrowserTab tab, BrowserFrame frame, Place place, boolean hasWorkers) {
    byFrame.put(frame, new Document(tab, frame, place, hasWorkers));
  }

  synchronized void noteServed(String origin, boolean hasServiceWorker) {
    served.merge(origin, hasServiceWorker, Boolean::logicalOr);
  }

  /** Whether the origin has had a service worker, if any of its documents has reported. */
  synchronized Optional<Boolean> isServed(String origin) {
    return Optional.ofNullable(served.get(origin));
  }

  synchronized void forget(BrowserTab tab) {
    topUrls.remove(tab);
    leaving.remove(tab.top());
    byFrame.values().removeIf(document -> document.tab().equals(tab));
  }

  synchronized Optional<String> topOrigin(BrowserTab tab) {
    return Optional.ofNullable(topUrls.get(tab)).flatMap(Place::originOf);
  }

  /** Whether this process has seen the browser load a document of the origin. */
  synchronized boolean wasVisited(String origin) {
    return visited.contains(origin);
  }

  /** A frame that can be asked about the place's storage. */
  synchronized Optional<BrowserFrame> at(Place place) {
    return answering().stream()
        .filter(document -> document.place().equals(place))
        .map(Document::frame)
        .findAny();
  }

  synchronized List<BrowserFrame> frames() {
    return answering().stream().map(Document::frame).toList();
  }

  synchronized Set<Place> places() {
    return byFrame.values().stream().map(Document::place).collect(Collectors.toSet());
  }

  synchronized Set<Place> placesWithWorkers() {
    return answering().stream()
        .filter(Document::hasWorkers)
        .map(Document::place)
        .collect(Collectors.toSet());
  }

  private List<Document> answering() {
    return byFrame.values().stream()
        .filter(each -> !each.frame().isDetached())
        .filter(each -> !leaving.contains(each.frame()) && !leaving.contains(each.tab().top()))
        .toList();
  }
}
