package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.config.Keys;
import dev.bridle.page.Refs;
import dev.bridle.page.Tabs;
import java.util.List;

/** Opens and closes one workspace's contexts, within the limits, and runs the hooks around that. */
final class Opener {
  private final Provision provision;
  private final News news;
  private final List<BrowserHook> hooks;
  private final Refs refs = new Refs();

  Opener(Provision provision, News news, List<BrowserHook> hooks) {
    this.provision = provision;
    this.news = news;
    this.hooks = hooks;
  }

  List<BrowserHook> hooks() {
    return hooks;
  }

  Tabs open(BrowserOptions options, Deadline deadline) {
    if (!provision.places().tryAcquire()) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "%d workspaces have a browser open already."
              .formatted(provision.settings().get(Keys.MAX_WORKSPACES)),
          "Close one with session, or raise limits.workspaces.");
    }
    BrowserContext context;
    try {
      context = provision.source().open(effective(options, deadline), deadline);
    } catch (RuntimeException e) {
      release();
      throw e;
    }
    var tabs = new Tabs(context, refs, provision.settings().get(Keys.MAX_TABS), news::add);
    try {
      hooks.forEach(hook -> hook.afterOpen(tabs, false, deadline));
    } catch (RuntimeException e) {
      close(tabs);
      throw e;
    }
    if (options.headed() && !context.isHeaded()) {
      news.add("There is no display, so the browser runs headless.");
    }
    return tabs;
  }

  /** The options that a context really gets. */
  BrowserOptions effective(BrowserOptions wanted, Deadline deadline) {
    BrowserOptions options = wanted;
    for (BrowserHook hook : hooks) {
      options = hook.beforeOpen(options, deadline);
    }
    return options;
  }

  void close(Tabs tabs) {
    tabs.closeAll();
    release();
  }

  private void release() {
    provision.places().release();
    hooks.forEach(BrowserHook::afterClose);
  }
}
