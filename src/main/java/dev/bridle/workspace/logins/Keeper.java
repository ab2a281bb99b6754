package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.Cookie;
import dev.bridle.browser.TabEvent;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.TabsAide;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link Inventory} of one open browser true. Only what the browser reports sets it to
 * work, and on threads of its own, so it needs no turn and is silent while the pages are.
 */
final class Keeper implements TabsAide {
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(1);

  private final Tabs tabs;
  private final BrowserContext context;
  private final Notes notes;
  private final Runnable onChange;
  private final Inventory inventory = new Inventory();
  private final Documents documents = new Documents();
  private final Backstage backstage;
  private final Restorer restorer;
  private final Reader reader;
  private final Reports reports;
  private final WorkerWatch workers;

  /** So that an earlier reading of the cookies is never entered after a later one. */
  private final ReentrantLock cookieLock = new ReentrantLock();

  /** Whether the browser may have been to sites without this process hearing of it. */
  private volatile boolean hasPast;

  private volatile boolean stopped;

  /**
   * @param onChange must not block
   * @param inCharge whether this server is the one to act, of those that may watch the browser
   */
  Keeper(Tabs tabs, Notes notes, Runnable onChange, BooleanSupplier inCharge) {
    this.tabs = tabs;
    this.context = tabs.context();
    this.notes = notes;
    this.onChange = onChange;
    this.backstage = new Backstage(tabs, this::mayBeServed);
    this.restorer = new Restorer(tabs, backstage, inventory, notes, this::onRestored, inCharge);
    this.reader = new Reader(backstage, documents, inventory, notes, onChange, inCharge);
    this.reports = new Reports(inventory, documents, reader);
    this.workers =
        new WorkerWatch(documents, inventory, reader, onChange, context.address().isPresent());
  }

  /** Gives a new browser its cookies, and has the rest follow as it is needed. */
  void restore(SiteData data, Deadline deadline) {
    Set<String> origins =
        data.lasting().stream().map(each -> each.place().origin()).collect(Collectors.toSet());
    inventory.reset(new Saved(data, origins));
    Cookies.add(context, Cookies.unexpired(data.cookies()), deadline);
    restorer.arm(deadline);
  }

  /** Goes on where another process left this browser. */
  void resume(Saved saved, Deadline deadline) {
    inventory.reset(saved);
    tabs.current().ifPresent(tab -> inventory.give(tab.port(), saved.data().session()));
    tabs.all().stream().filter(tab -> Backstage.isOwn(tab.url())).forEach(tabs::close);
    restorer.arm(deadline);
    List<BrowserFrame> tops = tops();
    Thread.startVirtualThread(() -> lookAfresh(tops, Deadline.in(TIME_TO_REPORT)));
  }

  /** Takes in what another server has done to this browser, out of the sight of its pages. */
  void follow(Vault.Taken taken, Deadline deadline) {
    inventory.follow(taken.before(), taken.now());
    restorer.arm(deadline);
    reader.unread().forEach(place -> reader.want(place, Wanted.NAMES));
  }

  @Override
  public boolean hides(String url) {
    return Backstage.isOwn(url);
  }

  /** From now on it reads what has changed by itself. */
  void readUnasked() {
    reader.setUnasked(true);
  }

  @Override
  public void on(BrowserTab tab, TabEvent event) {
    if (stopped || backstage.takes(tab, event)) {
      return;
    }
    switch (event) {
      case TabEvent.Reported reported -> {
        if (reports.enter(tab, reported)) {
          workers.onWorkers();
        }
        onChange.run();
      }
      case TabEvent.Loading loading -> documents.on(tab, loading);
      case TabEvent.DataCleared(String url) -> reports.onCleared(url);
      // Any answer may have set a cookie.
      case TabEvent.Responded _, TabEvent.RequestEnded _ -> onChange.run();
      case TabEvent.Crashed _ -> documents.forget(tab);
      case TabEvent.Closed _ -> {
        documents.forget(tab);
        inventory.forget(tab);
      }
      default -> {}
    }
  }

  @Override
  public Optional<BrowserTab> nextTab(@Nullable BrowserTab replaced, Deadline deadline) {
    List<SiteStorage> session = inventory.sessionOf(replaced);
    Optional<BrowserTab> tab =
        session.isEmpty() ? Optional.empty() : restorer.tabWith(session, deadline);
    tab.ifPresent(prepared -> inventory.give(prepared, session));
    return tab;
  }

  void afterCall() {
    tabs.current().map(Tab::port).ifPresent(inventory::select);
    workers.afterCall();
  }

  List<Cookie> readCookies(Deadline deadline) {
    return Locks.holding(
        cookieLock,
        deadline,
        "the cookies",
        () -> {
          List<Cookie> cookies = Cookies.read(context, deadline);
          // A context that is being closed may answer that it has none.
          if (!stopped && context.isConnected()) {
            inventory.setCookies(cookies);
          }
          return cookies;
        });
  }

  /**
   * Learns all that has not been reported or read yet. With the turn.
   *
   * @throws Failure if the browser does not give its cookies
   */
  void catchUp(Deadline deadline) {
    readCookies(deadline);
    if (context.isBorrowed()) {
      lookAfresh(tops(), deadline.atMost(TIME_TO_REPORT));
    }
    askToReport(
        documents.frames(), false, deadline.reserving(TIME_TO_REPORT).atMost(TIME_TO_REPORT));
    documents.placesWithWorkers().forEach(place -> reader.want(place, Wanted.DATABASES_IF_THERE));
    reader.catchUp(deadline);
    backstage.closeSpare();
    for (Place place : reader.unread()) {
      notes.add("The latest IndexedDB data of " + place + " could not be read in time.");
    }
  }

  /** Has a page's storage read again if a frame of its origin, which may share it, is newer. */
  void doubtOvertakenPages() {
    for (SiteStorage storage : snapshot().data().lasting()) {
      Place place = storage.place();
      if (!place.isFramed() && inventory.of(place.origin()).getLast().place().isFramed()) {
        reader.want(place, Wanted.EVERYTHING);
      }
    }
  }

  Saved snapshot() {
    Saved saved = inventory.snapshot(documents.places(), this::onLeftOut);
    return context.address().isPresent() ? saved : new Saved(saved.data(), Set.of());
  }

  /** Adds cookies, and replaces the storage of places. Gives the cookies that were refused. */
  List<Cookie> add(SiteData data, Deadline deadline) {
    Cookies.add(context, data.cookies(), deadline);
    Set<String> later = new HashSet<>();
    for (SiteStorage given : data.lasting()) {
      String origin = given.place().origin();
      boolean withDatabases = !given.databases().isEmpty();
      if (hasPast || context.isBorrowed() || documents.wasVisited(origin)) {
        if (!inventory.isWaiting(origin) || documents.wasVisited(origin)) {
          restorer.write(given, withDatabases, deadline);
          inventory.setWaiting(origin, false);
        }
      } else {
        later.add(origin);
      }
      inventory.change(
          given.place(), true, now -> withDatabases ? given : now.withItems(given.items()));
    }
    later.forEach(origin -> inventory.setWaiting(origin, true));
    restorer.arm(deadline);
    return Cookies.missing(data.cookies(), readCookies(deadline));
  }

  Porter porter() {
    return new Porter(this, backstage, inventory);
  }

  /** The browser was running before this process came to it. */
  void notePast() {
    hasPast = true;
  }

  boolean mayHaveStorage(String origin) {
    return hasPast
        || context.isBorrowed()
        || documents.wasVisited(origin)
        || !inventory.of(origin).isEmpty();
  }

  boolean isConnected() {
    return context.isConnected();
  }

  /** It asks the browser nothing more. */
  void stop() {
    stopped = true;
    reader.stop();
    workers.stop();
    restorer.stop();
    backstage.closeSpare();
  }

  private boolean mayBeServed(String origin) {
    boolean unknown = (hasPast || context.isBorrowed()) && !inventory.isWaiting(origin);
    return documents.isServed(origin).orElse(unknown);
  }

  private void onRestored() {
    onChange.run();
    // After the request that is held has gone on.
    Pacer.later(
        TIME_TO_REPORT,
        () -> {
          try {
            restorer.arm(Deadline.in(TIME_TO_REPORT));
          } catch (Failure _) {
            // The old orders hold, and cover more than they need to.
          }
        });
  }

  private void onLeftOut(Place place) {
    if (!place.isFramed()) {
      notes.add(
          "The storage of %s is not saved: a workspace keeps its latest %s, and %,d characters."
              .formatted(place, Texts.count(Limits.PLACES, "origin"), Limits.SIZE));
    }
  }

  private List<BrowserFrame> tops() {
    return tabs.all().stream().map(tab -> tab.port().top()).toList();
  }

  private void lookAfresh(List<BrowserFrame> frames, Deadline deadline) {
    askToReport(frames, true, deadline);
    documents.places().forEach(place -> reader.want(place, Wanted.DATABASES_IF_THERE));
  }

  /** A page that is frozen or shows a dialog has stored nothing since its last report. */
  private static void askToReport(List<BrowserFrame> frames, boolean whole, Deadline deadline) {
    frames.stream()
        .map(frame ->
            CompletableFuture.runAsync(
                () -> frame.call("reportStorage", Json.object().put("whole", whole), deadline),
                Thread::startVirtualThread))
        .toList()
        .forEach(deadline::finishes);
  }
}
