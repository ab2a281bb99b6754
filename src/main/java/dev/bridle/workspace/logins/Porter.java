package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Cookie;
import dev.bridle.page.Tab;
import dev.bridle.workspace.logins.Transfer.Skipped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Moves cookies and web storage out of and into an open browser, all within one call, so that
 * nothing is left for a later call that another server may get.
 */
record Porter(Keeper keeper, Backstage backstage, Inventory inventory) {
  private static final Duration TIME_FOR_AN_ORIGIN = Duration.ofSeconds(20);

  /** Reads the cookies, these origins' localStorage, and the tab's sessionStorage. */
  Transfer collect(List<String> origins, Tab tab, Deadline deadline) {
    List<Cookie> cookies = keeper.readCookies(deadline);
    Optional<Place> present = Place.originOf(tab.url()).map(Place::of);
    if (present.isPresent()) {
      tab.port().top().call("reportStorage", Json.object().put("whole", true), deadline);
    }
    List<SiteStorage> lasting = new ArrayList<>();
    List<Skipped> skipped = new ArrayList<>();
    for (String origin : origins) {
      Place place = Place.of(origin);
      boolean known =
          present.equals(Optional.of(place))
              || inventory.isWaiting(origin)
              || !keeper.mayHaveStorage(origin);
      try {
        Map<String, String> items = known ? inventory.at(place).items() : read(place, deadline);
        if (!items.isEmpty()) {
          lasting.add(new SiteStorage(place, items, Map.of()));
        }
      } catch (Failure e) {
        skip(origin, e, skipped, deadline);
      }
    }
    List<SiteStorage> session =
        inventory.sessionOf(tab.port()).stream()
            .filter(each -> present.equals(Optional.of(each.place())) && !each.isEmpty())
            .toList();
    return new Transfer(new SiteData(cookies, lasting, session), skipped);
  }

  /**
   * Adds the cookies, and replaces the localStorage of the origins. Only a browser that {@code
   * isNew} gets the sessionStorage, in its first tab.
   */
  Transfer install(SiteData data, boolean isNew, Deadline deadline) {
    List<SiteStorage> session = isNew ? data.session() : List.of();
    if (isNew) {
      inventory.reset(new Saved(new SiteData(List.of(), List.of(), session), Set.of()));
    }
    List<Skipped> skipped = new ArrayList<>();
    List<Cookie> valid = Cookies.unexpired(data.cookies());
    Cookies.missing(data.cookies(), valid)
        .forEach(each -> skipped.add(Skipped.of(each, "expired")));
    List<Cookie> refused = keeper.add(new SiteData(valid, List.of(), List.of()), deadline);
    refused.forEach(each -> skipped.add(Skipped.of(each, "refused by the browser")));
    List<SiteStorage> lasting = new ArrayList<>();
    for (SiteStorage storage : data.lasting()) {
      try {
        // One that waits for its saved logins gets these items with them.
        if (!inventory.isWaiting(storage.place().origin())) {
          write(storage, deadline.atMost(TIME_FOR_AN_ORIGIN));
        }
        inventory.change(storage.place(), true, now -> now.withItems(storage.items()));
        lasting.add(storage);
      } catch (Failure e) {
        skip(storage.place().origin(), e, skipped, deadline);
      }
    }
    backstage.closeSpare();
    List<Cookie> taken = valid.stream().filter(each -> !refused.contains(each)).toList();
    return new Transfer(new SiteData(taken, lasting, session), skipped);
  }

  private Map<String, String> read(Place place, Deadline deadline) {
    ObjectNode question = Json.object().put("local", true).set("limits", Limits.forPages());
    question.putArray("wanted");
    JsonNode found =
        backstage.insist(place, "readStorage", question, deadline.atMost(TIME_FOR_AN_ORIGIN));
    if (!found.has("local")) {
      throw new Failure(ErrorCode.NAVIGATION_FAILED, "The browser went to another origin.", "");
    }
    return Saved.changed(Map.of(), found.path("local"));
  }

  private void write(SiteStorage storage, Deadline deadline) {
    ObjectNode content = Json.object().set("local", Saved.pairs(storage.items()));
    JsonNode faults =
        backstage.insist(storage.place(), "writeStorage", content, deadline).path("faults");
    if (!faults.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_APPLIED, "The browser refused " + faults.path(0).asString(""), "");
    }
  }

  /** A failure that is not this origin's alone ends the whole move. */
  private void skip(String origin, Failure failure, List<Skipped> skipped, Deadline deadline) {
    if (deadline.isOver() || !keeper.isConnected()) {
      throw failure;
    }
    skipped.add(Skipped.of(origin, failure.message()));
  }
}
