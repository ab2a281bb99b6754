package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Act;
import dev.bridle.page.settle.Navigation;
import dev.bridle.page.settle.Patience;
import dev.bridle.workspace.options.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The life of a workspace's browser: opened when needed, and opened again when it is lost. */
public final class WorkspaceBrowser {
  private static final Duration BLOCKED_TIME = Duration.ofSeconds(1);

  private final Provision provision;
  private final News news;
  private final Opener opener;
  private final Health health;
  private Choices choices;
  private BrowserOptions options;
  private volatile @Nullable Tabs tabs;

  /** The page to go back to in the next blank tab. */
  private @Nullable String lostPage;

  WorkspaceBrowser(Provision provision, News news, List<BrowserHook> hooks) {
    this.provision = provision;
    this.news = news;
    this.opener = new Opener(provision, news, hooks);
    this.health = new Health(news);
    this.choices = Choices.none(provision.settings());
    this.options = choices.browserOptions();
  }

  public Choices choices() {
    return choices;
  }

  public BrowserOptions options() {
    return options;
  }

  public Patience patience() {
    return provision.patience();
  }

  public boolean isOpen() {
    return tabs != null;
  }

  /** The tabs, if the browser is open and has not been lost. Opens nothing. */
  public Optional<Tabs> openTabs() {
    Tabs open = tabs;
    if (open != null && !open.context().isConnected()) {
      discard(open);
      news.add(
          "The browser had crashed, hung or been closed. Its logins are lost, and refs are stale.");
    } else if (open != null) {
      open.reconcile(false);
    }
    return Optional.ofNullable(tabs);
  }

  /** The tabs, in a browser that is opened now if there is none. */
  public Tabs tabs(Deadline deadline) {
    health.awaitCheck(deadline);
    return openTabs().orElseGet(() -> open(deadline));
  }

  /** The current tab, in working order, and back on its page if it had lost it. */
  public Tab tab(Deadline deadline) {
    Tab tab = workingTab(false, deadline);
    String page = lostPage;
    lostPage = null;
    if (page != null && !page.equals("about:blank")) {
      news.add("Reopened " + Snapshot.shown(page) + ".");
      var act = new Act(tabs(deadline), tab, patience(), deadline);
      new Navigation(act).to(page);
      act.settle();
    }
    return tab;
  }

  /** The current tab, able to leave whatever page it is on. */
  public Tab tabToLeave(Deadline deadline) {
    Tab tab = workingTab(true, deadline);
    lostPage = null;
    return tab;
  }

  /** A new blank tab, which is current. */
  public Tab newTab(Deadline deadline) {
    Tab tab = tabs(deadline).openNew(deadline);
    lostPage = null;
    return tab;
  }

  /** A call ran out of time. Finds out, meanwhile, whether the page or the browser has hung. */
  public void suspect() {
    Tabs open = tabs;
    if (open != null) {
      health.check(open);
    }
  }

  /** Takes effect at once where it can; otherwise the browser is closed, to open anew. */
  public void configure(Choices chosen, Deadline deadline) {
    BrowserOptions wanted = chosen.browserOptions();
    if (options.needsNewBrowser(wanted) && openTabs().isPresent()) {
      close(deadline);
      news.add(
          "The change needed a new browser. Logins were kept; refs are stale, and any other tabs"
              + " are closed.");
    }
    choices = chosen;
    options = wanted;
    openTabs()
        .ifPresent(open ->
            open.context().configure(opener.effective(wanted, deadline).context(), deadline));
  }

  /** Closes the browser, and remembers its logins and its page for the next one. */
  public void close(Deadline deadline) {
    Tabs open = openTabs().orElse(null);
    if (open != null) {
      opener.hooks().forEach(hook -> hook.beforeClose(open, deadline));
      discard(open);
    }
  }

  /** Closes the browser, and remembers nothing of it. */
  public void forget(Deadline deadline) {
    openTabs().ifPresent(this::discard);
    lostPage = null;
    opener.hooks().forEach(hook -> hook.forget(deadline));
  }

  /** A call is over, but for its reply. */
  void conclude() {
    Tabs open = tabs;
    if (open != null) {
      collectDownloads();
      // A dialog that waits in a tab that is not current is mentioned for as long as it does.
      open.dialogElsewhere().ifPresent(news::add);
      opener.hooks().forEach(hook -> hook.afterCall(open));
    }
  }

  /** The caller has heard all that the current tab has done so far. */
  public void noteHeard() {
    Optional.ofNullable(tabs).flatMap(Tabs::current).ifPresent(Tab::noteHeard);
  }

  /** Moves the downloads that have ended into the workspace's files. */
  public void collectDownloads() {
    Tabs open = tabs;
    if (open != null) {
      open.downloads().takeEnded().forEach(news::add);
    }
  }

  private Tab workingTab(boolean leaving, Deadline deadline) {
    Tabs open = tabs(deadline);
    Tab tab = open.current().orElse(null);
    if (tab == null) {
      return open.openNew(deadline);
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
    lostPage = tab.url();
    // The whole browser may be what hangs.
    health.check(open);
    Tabs checked = tabs(deadline);
    if (!checked.equals(open)) {
      return checked.openNew(deadline);
    }
    news.add(
        "Tab %s had %s, and was replaced; its refs are stale."
            .formatted(tab.id(), tab.isGone() ? "crashed" : "frozen"));
    return open.replace(tab, deadline);
  }

  private Tabs open(Deadline deadline) {
    Tabs opened = opener.open(options, deadline);
    tabs = opened;
    return opened;
  }

  private void discard(Tabs open) {
    collectDownloads();
    lostPage = open.current().map(Tab::url).orElse(lostPage);
    tabs = null;
    opener.close(open);
  }
}
