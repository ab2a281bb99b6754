package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.Cookie;
import dev.bridle.page.Tabs;
import java.time.Duration;
import java.util.List;

/** Carries cookies from a browser that is closed to the next. */
final class KeptCookies implements BrowserHook {
  private static final Duration COOKIE_TIME = Duration.ofSeconds(2);

  private final News news;
  private List<Cookie> cookies = List.of();

  KeptCookies(News news) {
    this.news = news;
  }

  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    if (!resumed && !cookies.isEmpty()) {
      tabs.context().addCookies(cookies, deadline);
    }
    // From here on the browser has the truth: a later log-out must not be undone.
    cookies = List.of();
  }

  @Override
  public void beforeClose(Tabs tabs, Deadline deadline) {
    try {
      cookies = tabs.context().cookies(deadline.atMost(COOKIE_TIME));
    } catch (Failure _) {
      news.add("The browser did not hand over its cookies, so its logins are lost.");
    }
  }

  @Override
  public void forget(Deadline deadline) {
    cookies = List.of();
  }
}
