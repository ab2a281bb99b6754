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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Chromium browser context. */
sealed class CdpContext implements BrowserContext permits LastingContext, BorrowedContext {
  /** The id of the browser's own context, which commands mean by naming none. */
  static final String USUAL_CONTEXT = "";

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
    // The browser reports the attachment before it answers.
    CdpTab tab = tabs.get(createTab(deadline));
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
  public void refuseDownloads(Deadline deadline) {
    var parameters = in(id).put("behavior", "deny").put("eventsEnabled", true);
    deadline.await(root.ask("Browser.setDownloadBehavior", parameters), "downloads to be closed");
  }

  @Override
  public List<Cookie> cookies(Deadline deadline) {
    var answer = root.ask("Storage.getCookies", in(id));
    return deadline
        .await(answer, "the cookies")
        .path("cookies")
        .valueStream()
        .map(Cookies::read)
        .toList();
  }

  @Override
  public void addCookies(List<Cookie> cookies, Deadline deadline) {
    var parameters = in(id);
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

  /** The start of a command about a context. */
  static ObjectNode in(String id) {
    return id.equals(USUAL_CONTEXT) ? Json.object() : Json.object().put("browserContextId", id);
  }

  static boolean isPage(JsonNode target) {
    return target.path("type").asString("").equals("page");
  }

  /** Gives its id. */
  String createTab(Deadline deadline) {
    tabsOrdered.incrementAndGet();
    var created = root.ask("Target.createTarget", in(id).put("url", BLANK));
    // Else the next tab that a person opens would pass for this one.
    var _ =
        created.exceptionally(_ -> {
          takeOrder();
          return Json.object();
        });
    return deadline.await(created, "a new tab").path("targetId").asString("");
  }

  /** Sets up a target that has been attached, and lets it run. Null unless it is a tab of ours. */
  @Nullable CdpTab take(Session session, JsonNode target) {
    if (!isPage(target)) {
      targets.addOther(root, session, target);
      return null;
    }
    String targetId = target.path("targetId").asString("");
    var tab = new CdpTab(this, session, targetId, browser.scripts());
    tabs.put(targetId, tab);
    if (!isExpected(target)) {
      tab.emit(new TabEvent.Opened());
    }
    tab.start(!List.of("", BLANK).contains(target.path("url").asString("")));
    return tab;
  }

  /** Whether we asked for this tab, so that it is no news. Asked once for each. */
  boolean isExpected(JsonNode target) {
    return !target.has("openerId") && takeOrder();
  }

  private boolean takeOrder() {
    return tabsOrdered.getAndUpdate(count -> Math.max(0, count - 1)) > 0;
  }

  void onDetached(Session session) {
    targets.remove(session);
  }

  void closeTabs(List<String> ids) {
    ids.forEach(each -> root.tell("Target.closeTarget", Json.object().put("targetId", each)));
  }

  /** Answers a dialog that opened before this connection did. False if there is none. */
  boolean answerOlderDialog(String tab, ObjectNode answer, Deadline deadline) {
    return false;
  }

  Optional<CdpTab> tab(String targetId) {
    return Optional.ofNullable(tabs.get(targetId));
  }

  Set<String> tabIds() {
    return tabs.keySet();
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
