package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.ListedTab;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.settle.Act;
import dev.bridle.page.settle.Patience;
import dev.bridle.text.Cursors;
import dev.bridle.workspace.options.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A workspace's browser as actions see it: opened when needed, with a tab that works. */
public final class WorkspaceBrowser {
  private static final Duration BLOCKED_TIME = Duration.ofSeconds(1);

  private final Provision provision;
  private final BrowserLife life;
  private final Health health;
  private final LastPage lastPage;
  private final Cursors cursors;
  private final News news;

  WorkspaceBrowser(Provision provision, BrowserLife life, Cursors cursors, News news) {
    this.provision = provision;
    this.life = life;
    this.health = life.health();
    this.lastPage = life.lastPage();
    this.cursors = cursors;
    this.news = news;
  }

  public Choices choices() {
    return life.choices();
  }

  public BrowserOptions options() {
    return life.options();
  }

  public Patience patience() {
    return provision.patience();
  }

  public boolean isOpen() {
    return openTabs().isPresent();
  }

  /** The page that it is on, or would go back to. Opens nothing. */
  public Optional<String> page() {
    Optional<String> present = openTabs().flatMap(Tabs::current).map(Tab::url);
    return lastPage.due().or(() -> present);
  }

  /** The tabs, if the browser is open and has not been lost. Opens nothing. */
  public Optional<Tabs> openTabs() {
    return life.running();
  }

  /** The current tab as it was last known. Asks neither the browser nor the store. */
  public Optional<Tab> lastKnownTab() {
    return life.connected().flatMap(Tabs::current);
  }

  /** The tabs, in a browser that is opened now if there is none. */
  public Tabs tabs(Deadline deadline) {
    health.awaitCheck(deadline);
    return life.open(deadline);
  }

  /** The current tab, in working order, and back on its page if it had lost it. */
  public Tab tab(Deadline deadline) {
    Tab tab = workingTab(false, deadline);
    String due = lastPage.due().orElse(null);
    if (due == null) {
      return tab;
    }
    try {
      lastPage.reopen(new Act(tabs(deadline), tab, patience(), deadline));
    } catch (Failure e) {
      if (!tab.isGone() || !isOpen()) {
        throw e;
      }
      // What killed the old tab's process may have killed the spare one that this tab was given.
      tab = workingTab(false, deadline);
      lastPage.keep(due);
      lastPage.reopen(new Act(tabs(deadline), tab, patience(), deadline));
    }
    return tab;
  }

  /** The current tab, able to leave whatever page it is on. */
  public Tab tabToLeave(Deadline deadline) {
    Tab tab = workingTab(true, deadline);
    lastPage.clear();
    return tab;
  }

  /** A new blank tab, which is current. */
  public Tab newTab(Deadline deadline) {
    Tab tab = tabs(deadline).openNew(deadline);
    lastPage.clear();
    return tab;
  }

  /** One of a person's own tabs, which is current. No lost page is reopened in it. */
  public Tab adopt(String id, Deadline deadline) {
    Tab tab = tabs(deadline).adopt(id, deadline);
    lastPage.clear();
    return tab;
  }

  /** A call ran out of time. Finds out, meanwhile, whether the page or the browser has hung. */
  public void suspect() {
    life.connected().ifPresent(health::check);
  }

  /** Takes effect at once where it can; otherwise the browser is closed, to open anew. */
  public void configure(Choices chosen, Deadline deadline) {
    life.configure(chosen, deadline);
  }

  /** Closes the browser, and remembers its logins and its page for the next one. */
  public void close(Deadline deadline) {
    life.close(deadline);
    cursors.clear();
    life.configure(life.choices().withoutVideo(), deadline);
  }

  /** Closes the browser, and remembers nothing of it. */
  public void forget(Deadline deadline) {
    life.forget(deadline);
    cursors.clear();
  }

  /** The caller has heard all that the current tab has done so far. */
  public void noteHeard() {
    lastKnownTab().ifPresent(Tab::noteHeard);
  }

  /** Moves the downloads that have ended into the workspace's files. */
  public void collectDownloads() {
    life.upToDate().ifPresent(open -> open.downloads().takeEnded().forEach(news::add));
  }

  private Tab firstTab(Tabs open, Deadline deadline) {
    List<ListedTab> persons = options().activeTab() ? open.context().listTabs(deadline) : List.of();
    return persons.stream()
        .filter(ListedTab::active)
        .findAny()
        .map(active -> adopt(active.id(), deadline))
        .orElseGet(() -> open.openNew(deadline));
  }

  private Tab workingTab(boolean leaving, Deadline deadline) {
    Tabs open = tabs(deadline);
    Tab tab = open.current().orElse(null);
    if (tab == null) {
      return firstTab(open, deadline);
    }
    Optional<String> dialog = open.dialogElsewhere();
    if (dialog.isPresent() && !tab.isGone() && !tab.responds(deadline.atMost(BLOCKED_TIME))) {
      throw new Failure(
          ErrorCode.DIALOG_OPEN,
          dialog.get(),
          "It blocks this tab too. Answer it with the dialog tool.");
    }
    if (health.revives(tab, leaving, deadline)) {
      return tab;
    }
    // The whole browser may be what hangs, or it may be only the connection that broke.
    health.check(open);
    if (!tabs(deadline).equals(open)) {
      return workingTab(leaving, deadline);
    }
    lastPage.keep(tab.urlToReopen());
    news.add(
        "Tab %s had %s, and was replaced; its refs are stale."
            .formatted(tab.id(), tab.isGone() ? "crashed" : "frozen"));
    return open.replace(tab, deadline);
  }
}
