package dev.bridle.workspace.logins;

import dev.bridle.base.Json;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.TabEvent;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** Enters what pages report of their storage, on the driver's thread. */
final class Reports {
  private final Inventory inventory;
  private final Documents documents;
  private final Reader reader;

  Reports(Inventory inventory, Documents documents, Reader reader) {
    this.inventory = inventory;
    this.documents = documents;
    this.reader = reader;
  }

  /** Whether the document has workers. */
  boolean enter(BrowserTab tab, TabEvent.Reported reported) {
    JsonNode report = Json.parse(reported.text());
    if (Place.originOf(report.path("origin").asString("")).isEmpty()) {
      return false;
    }
    Place place = Place.reported(report, documents.topOrigin(tab));
    boolean whole = report.path("whole").asBoolean(false);
    boolean served = report.path("served").asBoolean(false);
    boolean hasWorkers = served || report.path("workers").asBoolean(false);
    documents.noteServed(place.origin(), served);
    documents.note(tab, reported.frame(), place, hasWorkers);
    inventory.changeSession(tab, place, whole, change(whole, report.path("session")));
    List<String> written = Saved.texts(report.path("databases"));
    if (inventory.isWaiting(place.origin())) {
      // The document came without its saved storage. That stays until the site stores anew.
      if (report.path("local").isEmpty() && written.isEmpty()) {
        return hasWorkers;
      }
      inventory.setWaiting(place.origin(), false);
    }
    boolean overtakesTwin = overtakesDatabases(place);
    if (inventory.change(place, whole, change(whole, report.path("local"))) && overtakesTwin) {
      reader.want(place, Wanted.DATABASES);
    } else if (whole && !inventory.at(place).databases().isEmpty()) {
      reader.want(place, Wanted.NAMES);
    }
    if (overtakesTwin && !written.isEmpty()) {
      reader.want(place, Wanted.DATABASES);
    }
    reader.wantDatabases(place, written);
    return hasWorkers;
  }

  void onCleared(String url) {
    Place.originOf(url)
        .map(inventory::of)
        .orElse(List.of())
        .forEach(storage -> reader.want(storage.place(), Wanted.EVERYTHING));
  }

  /** Whether a change would have the place restored over a twin, and so need all its databases. */
  private boolean overtakesDatabases(Place place) {
    List<SiteStorage> twins = inventory.of(place.origin());
    return twins.stream().anyMatch(twin -> !twin.databases().isEmpty())
        && !twins.getLast().place().equals(place);
  }

  private static UnaryOperator<SiteStorage> change(boolean whole, JsonNode pairs) {
    return before ->
        !whole && pairs.isEmpty()
            ? before
            : before.withItems(Saved.changed(whole ? Map.of() : before.items(), pairs));
  }
}
