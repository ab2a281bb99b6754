package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.Challenges;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Cookie;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Connection;
import dev.bridle.browser.driver.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Firefox user context, and the window that holds its tabs. */
final class BidiContext implements BrowserContext {
  private final BidiBrowser browser;
  private final Remote remote;
  private final String id;
  private final String product;
  private final Emulation emulation;
  private final Traffic traffic;
  private final Challenges challenges = new Challenges();
  private final AtomicInteger tabsOrdered = new AtomicInteger();
  private volatile ContextOptions options;
  private volatile @Nullable CompletableFuture<String> anchor;
  private volatile BiConsumer<BrowserTab, TabEvent> listener = (_, _) -> {};

  BidiContext(BidiBrowser browser, String id, ContextOptions options, String product) {
    this.browser = browser;
    this.remote = browser.remote();
    this.id = id;
    this.product = product;
    this.options = options;
    this.emulation = new Emulation(remote, id);
    this.traffic = new Traffic(remote, id, options, () -> browser.router().tabsOf(id));
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    this.listener = listener;
  }

  @Override
  public BrowserTab newTab(Deadline deadline) {
    try {
      return newTabInWindow(deadline);
    } catch (Refusal _) {
      // A person has closed the window.
      anchor = null;
      return newTabInWindow(deadline);
    }
  }

  /** A tab that opens in front waits for the one that it hides, which may be frozen. */
  private BidiTab newTabInWindow(Deadline deadline) {
    CompletableFuture<String> window = anchor;
    if (window == null) {
      window = browser.windows().take();
      anchor = window;
    }
    ObjectNode parameters =
        Json.object()
            .put("type", "tab")
            .put("userContext", id)
            .put("referenceContext", deadline.await(window, "a window"))
            .put("background", true);
    tabsOrdered.incrementAndGet();
    CompletableFuture<JsonNode> created = remote.ask("browsingContext.create", parameters);
    if (!deadline.finishes(created)) {
      var _ = created.thenAccept(late -> remote.tell("browsingContext.close", (ObjectNode) late));
    } else if (created.isCompletedExceptionally()) {
      tabsOrdered.decrementAndGet();
    }
    // The browser announces the tab before it answers.
    BidiFrame top =
        browser.router().frame(deadline.await(created, "a new tab").path("context").asString(""));
    if (top == null) {
      throw Connection.lost();
    }
    return top.tab();
  }

  @Override
  public void configure(ContextOptions options, Deadline deadline) {
    emulation.apply(options, deadline);
    traffic.configure(options, deadline);
    this.options = options;
  }

  @Override
  public void intercept(@Nullable Interceptor interceptor, Deadline deadline) {
    traffic.intercept(interceptor, deadline);
  }

  @Override
  public void refuseDownloads(Deadline deadline) {
    ObjectNode parameters = Json.object();
    parameters.putObject("downloadBehavior").put("type", "denied");
    parameters.putArray("userContexts").add(id);
    deadline.await(remote.ask("browser.setDownloadBehavior", parameters), "downloads to be closed");
  }

  @Override
  public List<Cookie> cookies(Deadline deadline) {
    return deadline
        .await(remote.ask("storage.getCookies", inPartition()), "the cookies")
        .path("cookies")
        .valueStream()
        .map(Cookies::read)
        .toList();
  }

  @Override
  public void addCookies(List<Cookie> cookies, Deadline deadline) {
    cookies.stream()
        .map(
            one -> remote.ask("storage.setCookie", inPartition().set("cookie", Cookies.write(one))))
        .toList()
        .forEach(answer -> deadline.await(answer, "the cookies to be set"));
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
  public Optional<String> address() {
    return browser.isLasting() ? Optional.of(id) : Optional.empty();
  }

  @Override
  public List<BrowserTab> existingTabs(Deadline deadline) {
    if (!browser.isLasting()) {
      return List.of();
    }
    List<BrowserTab> tabs = Resumption.tabsOf(this, deadline);
    configure(options, deadline);
    return tabs;
  }

  /** The session would go on holding requests, with nobody to let them go. */
  @Override
  public void detach() {
    if (browser.isLasting()) {
      traffic.close();
    } else {
      close();
    }
  }

  @Override
  public void close() {
    browser.router().forget(this);
    traffic.close();
    remote.tell("browser.removeUserContext", Json.object().put("userContext", id));
    CompletableFuture<String> window = anchor;
    anchor = null;
    if (window != null) {
      var _ = window.thenAccept(browser.windows()::giveBack);
    }
  }

  String id() {
    return id;
  }

  Traffic traffic() {
    return traffic;
  }

  BidiBrowser browser() {
    return browser;
  }

  /** The answer to a server or a proxy that asks for a password. */
  Optional<ContextOptions.Login> loginFor(JsonNode challenge) {
    JsonNode request = challenge.path("request");
    return challenges.answer(
        options.network(),
        request.path("request").asString(""),
        request.path("url").asString(""),
        challenge.path("response").path("status").asInt(0) == 407);
  }

  /** A tab with no opener is announced only once its process runs, but is listed at once. */
  boolean hasUnannouncedTab(Deadline deadline) {
    var tree = remote.ask("browsingContext.getTree", Json.object().put("maxDepth", 0));
    return deadline.finishes(tree)
        && !tree.isCompletedExceptionally()
        && tabsOrdered.get() == 0
        && tree.join()
            .path("contexts")
            .valueStream()
            .filter(tab -> tab.path("userContext").asString("").equals(id))
            .anyMatch(tab -> browser.router().frame(tab.path("context").asString("")) == null);
  }

  /** Takes in a tab that the browser has announced. */
  BidiTab adopt(JsonNode info) {
    var tab = new BidiTab(this, info.path("context").asString(""));
    traffic.onNewTab(tab.id());
    boolean ours =
        !info.path("originalOpener").isString()
            && tabsOrdered.getAndUpdate(count -> Math.max(0, count - 1)) > 0;
    if (!ours) {
      browser.windows().noteFocusMoved();
      tab.emit(new TabEvent.Opened());
    }
    return tab;
  }

  void emit(BrowserTab tab, TabEvent event) {
    listener.accept(tab, event);
  }

  private ObjectNode inPartition() {
    ObjectNode parameters = Json.object();
    parameters.putObject("partition").put("type", "storageKey").put("userContext", id);
    return parameters;
  }
}
