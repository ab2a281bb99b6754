package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Connection;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Chromium browser. Routes what the browser reports about its targets to contexts and tabs. */
public sealed class CdpBrowser implements Browser
    permits LastingBrowser, BorrowedBrowser, ProfileBrowser {
  /** Stands for the id of a context that wants to hear of every target. */
  static final String EVERY_CONTEXT = "*";

  private final Connection connection;
  private final Session root;
  private final PageScripts scripts;
  private final Path downloadFolder;
  private final boolean headed;
  private final CompletableFuture<JsonNode> version;
  private final Map<String, CdpContext> contexts = new ConcurrentHashMap<>();
  private final Map<String, CdpTab> tabsBySession = new ConcurrentHashMap<>();
  private final Map<String, CdpTab> tabsByDownload = new ConcurrentHashMap<>();

  /** Returns at once: commands queue until the browser has started. */
  public CdpBrowser(Channel channel, PageScripts scripts, Path downloadFolder, boolean headed) {
    this.connection = new Connection(channel);
    this.root = new Session(connection, "");
    this.scripts = scripts;
    this.downloadFolder = downloadFolder;
    this.headed = headed;
    this.version = root.ask("Browser.getVersion");
    connection.handle("", this::onEvent);
    connection.start(() -> tabsBySession.values().forEach(CdpTab::onBrowserLost));
    root.holdNewTargets();
  }

  @Override
  public BrowserContext newContext(ContextOptions options, Deadline deadline) {
    String id = createContext(Json.object().put("disposeOnDetach", true), options, deadline);
    var context = new CdpContext(this, root, id, options, product(deadline));
    route(id, context);
    directDownloads(id, true);
    context.grantPermissions(options, deadline);
    return context;
  }

  @Override
  public boolean isConnected() {
    return connection.isOpen();
  }

  @Override
  public boolean responds(Deadline deadline) {
    long before = connection.received();
    deadline.finishes(root.ask("Browser.getVersion"));
    // A browser that is merely overworked says other things in the meantime.
    return connection.received() > before;
  }

  @Override
  public void close() {
    connection.close();
  }

  /** Gives its id. */
  String createContext(ObjectNode creation, ContextOptions options, Deadline deadline) {
    ContextOptions.Proxy proxy = options.network().proxy();
    if (proxy != null) {
      ProxySettings.addTo(creation, proxy);
    }
    var created = root.ask("Target.createBrowserContext", creation);
    return deadline.await(created, "the browser to start").path("browserContextId").asString("");
  }

  void directDownloads(String context, boolean allowed) {
    String folder = downloadFolder.toString();
    root.tell(
        "Browser.setDownloadBehavior",
        Json.object()
            .put("behavior", allowed && !folder.isEmpty() ? "allowAndName" : "deny")
            .put("browserContextId", context)
            .put("downloadPath", folder)
            .put("eventsEnabled", true));
  }

  /** Where a finished download is, on the browser's disk. */
  Path fileOf(JsonNode download) {
    return downloadFolder.resolve(download.path("guid").asString(""));
  }

  String product(Deadline deadline) {
    return deadline.await(version, "the browser to start").path("product").asString("");
  }

  Session root() {
    return root;
  }

  void route(String id, CdpContext context) {
    contexts.put(id, context);
  }

  PageScripts scripts() {
    return scripts;
  }

  boolean isHeaded() {
    return headed;
  }

  void forget(String context) {
    contexts.remove(context);
  }

  private void onEvent(String method, JsonNode event) {
    switch (method) {
      case "Target.attachedToTarget" -> onAttached(root.named(event), event.path("targetInfo"));
      case "Target.detachedFromTarget" -> {
        CdpTab tab = tabsBySession.remove(root.named(event).id());
        if (tab != null) {
          tab.onClosed();
        }
        contexts.values().forEach(context -> context.onDetached(root.named(event)));
        connection.forget(root.named(event).id());
      }
      case "Browser.downloadWillBegin" -> onDownloadStarted(event);
      case "Browser.downloadProgress" -> onDownloadProgress(event);
      default -> {}
    }
  }

  private void onAttached(Session session, JsonNode target) {
    String id = target.path("browserContextId").asString("");
    CdpContext context = contexts.getOrDefault(id, contexts.get(EVERY_CONTEXT));
    if (context == null) {
      root.release(session);
      return;
    }
    CdpTab tab = context.take(session, target);
    if (tab != null) {
      tabsBySession.put(session.id(), tab);
    }
  }

  private void onDownloadStarted(JsonNode event) {
    String id = event.path("guid").asString("");
    for (CdpTab tab : tabsBySession.values()) {
      if (tab.frames().has(event.path("frameId").asString(""))) {
        tabsByDownload.put(id, tab);
        tab.emit(new TabEvent.DownloadStarted(id, event.path("suggestedFilename").asString("")));
      }
    }
  }

  private void onDownloadProgress(JsonNode event) {
    String id = event.path("guid").asString("");
    String state = event.path("state").asString("");
    CdpTab tab = state.equals("inProgress") ? null : tabsByDownload.remove(id);
    if (tab != null) {
      Path file = state.equals("completed") ? fileOf(event) : null;
      tab.emit(new TabEvent.DownloadEnded(id, file));
    }
  }
}
