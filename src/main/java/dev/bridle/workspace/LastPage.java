package dev.bridle.workspace;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.Keys;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Act;
import dev.bridle.page.settle.Navigation;
import dev.bridle.policy.Urls;
import dev.bridle.text.Concealed;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The page that a workspace has lost, and goes back to in its next blank tab. */
final class LastPage {
  /** A {@code data:} address can be megabytes, and the record is written often. */
  private static final int LONGEST_STORED = 16_384;

  private final Provision provision;
  private final News news;
  private @Nullable String page;

  /** Whether it comes from another process, so that the caller has yet to hear why it is lost. */
  private boolean inherited;

  LastPage(Provision provision, News news) {
    this.provision = provision;
    this.news = news;
  }

  boolean isDue() {
    return page != null;
  }

  Optional<String> due() {
    return Optional.ofNullable(page);
  }

  void keep(@Nullable String url) {
    page = "about:blank".equals(url) ? null : url;
    inherited = false;
  }

  void recall(@Nullable String url) {
    keep(url);
    inherited = true;
  }

  /** The caller has been told why the page is lost. */
  void explained() {
    inherited = false;
  }

  void clear() {
    keep(null);
  }

  /** What the record holds: the page that is due, or else the present one. */
  @Nullable String toStore(@Nullable String present) {
    String url = page != null ? page : present;
    return url == null || url.equals("about:blank") || url.length() > LONGEST_STORED
        ? null
        : Concealed.storable(url);
  }

  /** Goes there, once. A site that is down, or forbidden by now, does not fail the call. */
  void reopen(Act act) {
    String url = page;
    if (url == null) {
      return;
    }
    boolean checks = inherited;
    if (inherited) {
      news.add(
          "This is a new browser, as the last one was closed or its server ended. Refs are stale.");
    }
    clear();
    try {
      new Navigation(act)
          .to(checks ? new Urls(provision.settings().get(Keys.ALLOW_LOCAL_PAGES)).check(url) : url);
    } catch (Failure e) {
      if (e.code() == ErrorCode.TIMEOUT || e.code() == ErrorCode.BROWSER_LOST) {
        throw e;
      }
      news.add("Could not reopen " + Snapshot.shown(url) + ". " + e.text());
      return;
    }
    news.add("Reopened " + Snapshot.shown(url) + ".");
    act.settle();
  }
}
