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

/** A Chromium browser. Routes what the browser reports about its targets to contexts and tabs. */
public final class CdpBrowser implements Browser {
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
    var creation = Json.object().put("disposeOnDetach", true);
    ContextOptions.Proxy proxy = options.network().proxy();
    if (proxy != null) {
      ProxySettings.addTo(creation, proxy);
    }
    var created = root.ask("Target.createBrowserContext", creation);
    String product = deadline.await(version, "the browser to start").path("product").asString("");
    String id = deadline.await(created, "a browser context").path("browserContextId").asString("");
    var context = new CdpContext(this, root, id, options, product);
    contexts.put(id, context);
    root.tell(
        "Browser.setDownloadBehavior",
        Json.object()
            .put("behavior", "allowAndName")
            .put("browserContextId", id)
            .put("downloadPath", downloadFolder.toString())
            .put("eventsEnabled", true));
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
        contexts.values().forEach(context -> context.targets().remove(root.named(event)));
        connection.forget(root.named(event).id());
      }
      case "Browser.downloadWillBegin" -> onDownloadStarted(event);
      case "Browser.downloadProgress" -> onDownloadProgress(event);
      default -> {}
    }
  }

  private void onAttached(Session session, JsonNode target) {
    CdpContext context = contexts.get(target.path("browserContextId").asString(""));
    if (context == null) {
      root.release(session);
    } else if (!target.path("type").asString("").equals("page")) {
      context.targets().addOther(root, session, target);
    } else {
      tabsBySession.put(session.id(), context.adopt(session, target));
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
      Path file = state.equals("completed") ? downloadFolder.resolve(id) : null;
      tab.emit(new TabEvent.DownloadEnded(id, file));
    }
  }
}
