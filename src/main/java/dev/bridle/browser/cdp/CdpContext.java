package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Cookie;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Connection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A Chromium browser context. */
final class CdpContext implements BrowserContext {
  private static final String BLANK = "about:blank";

  private final CdpBrowser browser;
  private final Session root;
  private final String id;
  private final String product;
  private final Map<String, CdpTab> tabs = new ConcurrentHashMap<>();
  private final AtomicInteger tabsOrdered = new AtomicInteger();
  private final Targets targets;
  private volatile BiConsumer<BrowserTab, TabEvent> listener = (_, _) -> {};

  CdpContext(CdpBrowser browser, Session root, String id, ContextOptions options, String product) {
    this.browser = browser;
    this.root = root;
    this.id = id;
    this.targets = new Targets(root, id, options);
    this.product = product;
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    this.listener = listener;
  }

  @Override
  public BrowserTab newTab(Deadline deadline) {
    tabsOrdered.incrementAndGet();
    var created =
        root.ask(
            "Target.createTarget", Json.object().put("url", BLANK).put("browserContextId", id));
    // The browser reports the attachment before it answers.
    CdpTab tab = tabs.get(deadline.await(created, "a new tab").path("targetId").asString(""));
    if (tab == null) {
      throw Connection.lost();
    }
    try {
      tab.awaitReady(deadline);
    } catch (Failure e) {
      tab.close();
      throw e;
    }
    return tab;
  }

  @Override
  public void configure(ContextOptions options, Deadline deadline) {
    targets.configure(options, deadline);
  }

  @Override
  public void intercept(@Nullable Interceptor interceptor, Deadline deadline) {
    targets.intercept(interceptor, deadline);
  }

  @Override
  public List<Cookie> cookies(Deadline deadline) {
    var answer = root.ask("Storage.getCookies", Json.object().put("browserContextId", id));
    return deadline
        .await(answer, "the cookies")
        .path("cookies")
        .valueStream()
        .map(Cookies::read)
        .toList();
  }

  @Override
  public void addCookies(List<Cookie> cookies, Deadline deadline) {
    var parameters = Json.object().put("browserContextId", id);
    parameters.putArray("cookies").addAll(cookies.stream().map(Cookies::write).toList());
    deadline.await(root.ask("Storage.setCookies", parameters), "the cookies to be set");
  }

  @Override
  public String product() {
    return product;
  }

  @Override
  public boolean isHeaded() {
    return browser.isHeaded();
  }

  @Override
  public boolean isConnected() {
    return browser.isConnected();
  }

  @Override
  public boolean checkHealth(Deadline deadline) {
    if (!browser.responds(deadline) && !deadline.isCancelled()) {
      browser.close();
    }
    return isConnected();
  }

  @Override
  public void close() {
    browser.forget(id);
    root.tell("Target.disposeBrowserContext", Json.object().put("browserContextId", id));
  }

  /** Sets up a new target of this context, and lets it run. */
  CdpTab adopt(Session session, JsonNode target) {
    String targetId = target.path("targetId").asString("");
    var tab = new CdpTab(this, root, session, targetId, browser.scripts());
    tabs.put(targetId, tab);
    boolean ours =
        !target.has("openerId") && tabsOrdered.getAndUpdate(count -> Math.max(0, count - 1)) > 0;
    if (!ours) {
      tab.emit(new TabEvent.Opened());
    }
    tab.start();
    return tab;
  }

  Targets targets() {
    return targets;
  }

  /** For a new context, which is closed if it cannot have them. */
  void grantPermissions(ContextOptions options, Deadline deadline) {
    try {
      if (!options.persona().permissions().isEmpty()) {
        Permissions.grant(root, id, options.persona().permissions(), deadline);
      }
    } catch (Failure e) {
      close();
      throw e;
    }
  }

  void forget(String targetId) {
    tabs.remove(targetId);
  }

  void emit(BrowserTab tab, TabEvent event) {
    listener.accept(tab, event);
  }
}
