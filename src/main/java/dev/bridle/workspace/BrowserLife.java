package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.workspace.WorkspaceRecord.Running;
import dev.bridle.workspace.options.Choices;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which browser a workspace has: none, one that this process is connected to, or one that runs
 * elsewhere and is resumed when needed. Whatever reads or changes that first takes in the record.
 */
final class BrowserLife {
  private final Provision provision;
  private final Custody custody;
  private final Opener opener;
  private final Health health;
  private final News news;
  private final LastPage lastPage;
  private Choices choices;
  private BrowserOptions options;
  private volatile @Nullable Tabs tabs;

  /** The browser, while it runs without this process. */
  private @Nullable Running away;

  /** Lasts no longer than the browser. */
  private volatile @Nullable Handoff handoff;

  /** The present call's. */
  private Deadline deadline = Deadline.in(Duration.ZERO);

  private boolean confirmed;

  BrowserLife(Provision provision, Custody custody, Opener opener, News news) {
    this.provision = provision;
    this.custody = custody;
    this.opener = opener;
    this.news = news;
    this.health = new Health(news);
    this.lastPage = new LastPage(provision, news);
    this.choices = Choices.none(provision.settings());
    this.options = choices.browserOptions();
  }

  void begin(Deadline ofCall) {
    deadline = ofCall;
    confirmed = false;
  }

  Health health() {
    return health;
  }

  LastPage lastPage() {
    return lastPage;
  }

  Choices choices() {
    recall();
    return choices;
  }

  BrowserOptions options() {
    recall();
    return options;
  }

  /** The browser that this process is connected to, as far as it knows. Needs no turn. */
  Optional<Tabs> connected() {
    return Optional.ofNullable(tabs);
  }

  /** As {@link #connected}, having caught up with other servers. */
  Optional<Tabs> upToDate() {
    if (tabs != null) {
      recall();
    }
    return connected();
  }

  /** Only a browser that outlives a process can have been handed over by another. */
  Optional<Handoff> handoff() {
    if (provision.hasGrid()) {
      recall();
    }
    if (handoff != null) {
      running();
    }
    return lastKnownHandoff();
  }

  /** Needs no turn. */
  Optional<Handoff> lastKnownHandoff() {
    return Optional.ofNullable(handoff);
  }

  void hand(@Nullable Handoff next) {
    handoff = next;
  }

  /** The browser, if there is one. Resumes it if need be, and opens none. */
  Optional<Tabs> running() {
    recall();
    Tabs open = tabs;
    if (open != null && !confirmed) {
      confirmed = true;
      open.context().confirm(deadline);
    }
    if (open != null && !open.context().isConnected()) {
      if (open.context().address().isPresent() && !health.gaveUp(open)) {
        // It may be only the connection that broke.
        detach();
      } else {
        discard();
        provision.tally().add(Tally.Event.BROWSERS_LOST);
        news.add("The browser had crashed, hung or been closed, so refs are stale.");
      }
    }
    if (away != null) {
      resume(away);
    }
    connected().ifPresent(now -> now.reconcile(handoff != null));
    return connected();
  }

  /** The browser, which is opened now if there is none. */
  Tabs open(Deadline time) {
    if (tabs == null && !provision.hasGrid() && custody.isSlow()) {
      openWhileRecalling(time);
    }
    Tabs open = running().orElseGet(() -> opener.open(options, time));
    if (tabs == null) {
      tabs = open;
      confirmed = true;
      if (open.context().address().isPresent()) {
        // Were this process killed now, nobody else would know of the browser.
        save();
      }
    }
    return open;
  }

  void configure(Choices chosen, Deadline time) {
    BrowserOptions wanted = chosen.browserOptions();
    if (running().isPresent() && options.needsNewBrowser(wanted)) {
      String lost = whatClosingLoses();
      close(time);
      news.add("The change needed a new browser. " + lost + ", and any other tabs are closed.");
    }
    choose(chosen);
    connected().ifPresent(open -> opener.configure(open, wanted, time));
  }

  /** A person's browser has no logins saved, and a container of it takes its cookies along. */
  String whatClosingLoses() {
    return connected().filter(open -> open.context().isBorrowed()).isPresent()
        ? "Refs are stale"
        : "Logins were kept; refs are stale";
  }

  /** False if there was no browser. */
  boolean close(Deadline time) {
    Optional<Tabs> open = running();
    open.ifPresent(closing -> opener.beforeClose(closing, time));
    discard();
    return open.isPresent();
  }

  /** Works even if the record cannot be opened or the Grid reached, since it is the way out. */
  void forget(Deadline time) {
    try {
      running();
    } catch (Failure e) {
      if (e.code() != ErrorCode.BLOCKED && away == null) {
        throw e;
      }
      if (away != null) {
        news.add("The browser could not be reached to close it, and is left for the Grid to reap.");
      }
    }
    away = null;
    handoff = null;
    discard();
    lastPage.clear();
    custody.erase(time);
    opener.forget(time);
  }

  /** This process is done with the browser. It is left running if another could find it. */
  void leave(Deadline time) {
    connected()
        .filter(open -> open.context().isConnected())
        .ifPresent(open -> opener.beforeClose(open, time));
    if (custody.canHandOver()) {
      detach();
    } else {
      discard();
    }
    custody.saveLast(record());
  }

  /** Drops the connection to a browser that goes on running. */
  void detach() {
    Tabs open = tabs;
    if (open != null) {
      WorkspaceRecord record = record();
      away = record.running();
      lastPage.keep(record.page());
      tabs = null;
      health.forgetBrowser();
      opener.detach(open);
    }
  }

  /** A call is over, but for its reply. */
  void conclude() {
    Tabs open = tabs;
    if (open != null && !custody.isUsedElsewhere()) {
      open.downloads().takeEnded().forEach(news::add);
      // A dialog that waits in a tab that is not current is mentioned for as long as it does.
      open.dialogElsewhere().ifPresent(news::add);
      opener.afterCall(open);
    }
    save();
  }

  private void save() {
    custody.save(record(), tabs != null).ifPresent(news::add);
  }

  private WorkspaceRecord record() {
    Tabs open = tabs;
    boolean onPage = !lastPage.isDue();
    String page = lastPage.toStore(onPage ? pageOf(open) : null);
    Running running = open == null ? away : opener.describe(open, onPage).orElse(null);
    return new WorkspaceRecord(choices.toJson(), page, running, running == null ? null : handoff);
  }

  /** A browser starts more slowly than the store opens, and most workspaces have no choices. */
  private void openWhileRecalling(Deadline time) {
    BrowserOptions guess = options;
    Tabs early =
        opener.openEarly(guess, time, () -> !guess.needsNewBrowser(options())).orElse(null);
    tabs = early;
    if (early != null && !guess.equals(options)) {
      opener.configure(early, options, time);
    }
  }

  private void recall() {
    WorkspaceRecord record = custody.unseen(deadline).orElse(null);
    if (record == null) {
      return;
    }
    Choices chosen = Choices.fromJson(provision.settings(), record.options());
    Tabs open = tabs;
    Running running = record.running();
    boolean followed =
        open != null
            && running != null
            && Objects.equals(running.address(), open.context().address().orElse(null))
            && chosen.browserOptions().equals(options)
            && opener.follow(open, running, deadline);
    if (!followed) {
      detach();
    }
    choose(chosen);
    away = followed ? null : record.running();
    handoff = record.handoff();
    lastPage.recall(record.page());
    if (followed && Objects.requireNonNull(record.running()).onPage()) {
      lastPage.clear();
    }
  }

  private void resume(Running running) {
    tabs = opener.resume(running, options, deadline).orElse(null);
    away = null;
    confirmed = true;
    if (tabs == null) {
      handoff = null;
      lastPage.explained();
    } else if (running.onPage()) {
      lastPage.clear();
    }
  }

  private void choose(Choices chosen) {
    choices = chosen;
    options = chosen.browserOptions();
  }

  private void discard() {
    Tabs open = tabs;
    if (open != null) {
      if (!lastPage.isDue()) {
        lastPage.keep(pageOf(open));
      }
      tabs = null;
      handoff = null;
      health.forgetBrowser();
      opener.close(open);
    }
  }

  private static @Nullable String pageOf(@Nullable Tabs open) {
    return Optional.ofNullable(open).flatMap(Tabs::current).map(Tab::url).orElse(null);
  }
}
