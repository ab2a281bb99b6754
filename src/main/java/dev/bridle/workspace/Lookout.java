package dev.bridle.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.workspace.options.Choices;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Notes where a workspace's browser is, so that onlookers need not queue behind its calls. Whoever
 * has the turn writes, and any thread reads.
 */
final class Lookout implements BrowserHook {
  /** The longest that a call can be held up by an onlooker. */
  private static final Duration TIME_TO_ASK = Duration.ofMillis(100);

  private record Titled(String url, String title) {}

  private final Caller owner;
  private final String name;

  private final Provision provision;

  private volatile @Nullable BrowserOptions options;
  private volatile @Nullable Instant started;
  private volatile @Nullable Tab tab;
  private volatile Titled last = new Titled("", "");
  private volatile boolean called;

  Lookout(Caller owner, String name, Provision provision) {
    this.owner = owner;
    this.name = name;
    this.provision = provision;
  }

  @Override
  public BrowserOptions beforeOpen(BrowserOptions wanted, Deadline deadline) {
    options = wanted;
    return wanted;
  }

  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    started = Instant.now();
    afterCall(tabs);
  }

  @Override
  public void afterCall(Tabs tabs) {
    tab = tabs.current().orElse(null);
    called = true;
  }

  @Override
  public void afterClose() {
    started = null;
    tab = null;
  }

  /** Asks the page for its title. Needs the turn. */
  void refresh() {
    Tab now = tab;
    // A question would keep a Grid from reaping the browser, so there one is asked only after news.
    if (now != null
        && !now.isGone()
        && (called || !provision.hasGrid() || !now.url().equals(last.url()))) {
      called = false;
      last = new Titled(now.url(), now.title(Deadline.in(TIME_TO_ASK)));
    }
  }

  /** What is known here. Without a browser, the workspace's record may know more. */
  Glance glance(
      boolean live, boolean busy, boolean recording, boolean handedOver, @Nullable Instant used) {
    Tab now = live ? tab : null;
    String url = now == null ? null : now.url();
    Titled known = last;
    BrowserOptions chosen = options;
    BrowserOptions shown =
        chosen != null ? chosen : Choices.none(provision.settings()).browserOptions();
    return new Glance(
        owner.subject(),
        name,
        shown.kind(),
        shown.viewport(),
        url,
        known.url().equals(url) ? known.title() : null,
        live,
        busy,
        recording,
        handedOver,
        live ? started : null,
        used);
  }
}
