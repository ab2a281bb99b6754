package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.Verdict;
import dev.bridle.page.Interceptors;
import dev.bridle.page.Tabs;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives a browser an origin's storage when it first asks for a document of that origin, and holds
 * the request meanwhile. So opening takes no longer with a hundred origins than with none.
 */
final class Restorer {
  private static final Duration TIME_FOR_AN_ORIGIN = Duration.ofSeconds(20);

  private final Tabs tabs;
  private final Backstage backstage;
  private final Inventory inventory;
  private final Notes notes;
  private final Runnable onRestored;
  private final BooleanSupplier inCharge;
  private final Map<String, CompletableFuture<Boolean>> underWay = new ConcurrentHashMap<>();
  private Interceptors.@Nullable Registration registration;
  private boolean stopped;

  Restorer(
      Tabs tabs,
      Backstage backstage,
      Inventory inventory,
      Notes notes,
      Runnable onRestored,
      BooleanSupplier inCharge) {
    this.inCharge = inCharge;
    this.tabs = tabs;
    this.backstage = backstage;
    this.inventory = inventory;
    this.notes = notes;
    this.onRestored = onRestored;
  }

  /** Looks out for the origins that wait now, and for no others. */
  synchronized void arm(Deadline deadline) {
    Set<String> origins = new HashSet<>();
    for (String origin : stopped ? Set.<String>of() : inventory.waiting()) {
      // With all the way there, the browser needs no new orders while it holds a request.
      inventory.of(origin).forEach(storage -> origins.addAll(backstage.wayTo(storage.place())));
    }
    Interceptors.Registration old = registration;
    registration =
        origins.isEmpty()
            ? null
            : tabs.interceptors().add(Interceptor.ofDocuments(origins, this::decide), deadline);
    if (old != null) {
      old.close();
    }
  }

  synchronized void stop() {
    stopped = true;
    arm(Deadline.in(Duration.ZERO));
  }

  /** Writes one place now, whatever is open there. */
  void write(SiteStorage storage, boolean withDatabases, Deadline deadline) {
    backstage.inSpareTab(deadline, tab -> writeLasting(tab, storage, withDatabases, deadline));
  }

  /** A blank tab that has this sessionStorage, unless the browser will not have it. */
  Optional<BrowserTab> tabWith(List<SiteStorage> session, Deadline deadline) {
    try {
      return Optional.of(
          backstage.prepareTab(
              deadline,
              tab -> {
                for (SiteStorage storage : session) {
                  ObjectNode content = Json.object().set("session", Saved.pairs(storage.items()));
                  write(tab, storage.place(), content, deadline);
                }
              }));
    } catch (Failure e) {
      if (e.code() == ErrorCode.TIMEOUT || !tabs.context().isConnected()) {
        throw e;
      }
      notes.add("The tab's sessionStorage could not be restored. " + e.message());
      return Optional.empty();
    }
  }

  private CompletableFuture<Verdict> decide(HeldRequest request) {
    return Place.originOf(request.url())
        .filter(origin -> inventory.isWaiting(origin) && !Backstage.isOwn(request.url()))
        .map(origin -> underWay.computeIfAbsent(origin, this::begin))
        .orElseGet(() -> CompletableFuture.completedFuture(true))
        .thenApply(_ -> new Verdict.Proceed());
  }

  private CompletableFuture<Boolean> begin(String origin) {
    var done = new CompletableFuture<Boolean>();
    Thread.startVirtualThread(() -> {
      try {
        restore(origin);
      } finally {
        done.complete(true);
      }
    });
    return done;
  }

  /** An origin that fails is not tried again, but stays saved until its pages store anew. */
  private void restore(String origin) {
    Deadline deadline = Deadline.in(TIME_FOR_AN_ORIGIN);
    try {
      // A server that is in charge holds this request too.
      List<SiteStorage> places = inCharge.getAsBoolean() ? inventory.of(origin) : List.of();
      boolean withDatabases = places.stream().anyMatch(each -> !each.databases().isEmpty());
      places.forEach(storage -> write(storage, withDatabases, deadline));
      inventory.setWaiting(origin, false);
      onRestored.run();
    } catch (Failure e) {
      if (tabs.context().isConnected()) {
        notes.add("The storage of " + origin + " could not be restored. " + e.message());
      }
    }
  }

  private boolean writeLasting(
      BrowserTab tab, SiteStorage storage, boolean withDatabases, Deadline deadline) {
    ObjectNode content = Json.object().set("local", Saved.pairs(storage.items()));
    if (withDatabases) {
      content.set("databases", Saved.pairs(storage.databases()));
    }
    write(tab, storage.place(), content, deadline);
    return true;
  }

  private void write(BrowserTab tab, Place place, ObjectNode content, Deadline deadline) {
    var answer = backstage.call(tab, place, "writeStorage", content, deadline);
    for (String fault : Saved.texts(answer.path("faults"))) {
      notes.add("Not all of %s was restored: %s.".formatted(place, Texts.quote(fault)));
    }
  }
}
