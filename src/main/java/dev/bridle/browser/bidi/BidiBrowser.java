package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.driver.Connection;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Firefox browser.
 *
 * <p>A command about the whole session waits for every page, a frozen one too. So subscriptions and
 * scripts are set up once, for all contexts, before there is any page.
 */
public final class BidiBrowser implements Browser {
  private static final int LARGEST_KEPT_BODY = 10_000_000;

  private final Connection connection;
  private final Remote remote;
  private final Preloads preloads;
  private final Path downloadFolder;
  private final boolean headed;
  private final Windows windows;
  private final Router router;
  private final CompletableFuture<String> product = new CompletableFuture<>();
  private volatile boolean lasting;

  private BidiBrowser(Channel channel, PageScripts scripts, Path downloadFolder, boolean headed) {
    this.connection = new Connection(channel);
    this.remote = new Remote(connection);
    this.preloads = new Preloads(scripts);
    this.downloadFolder = downloadFolder;
    this.headed = headed;
    this.windows = new Windows(remote, headed);
    this.router = new Router(remote);
    connection.handle("", router::onEvent);
    connection.start(router::onBrowserLost);
  }

  /** Starts a session. Returns at once: commands queue until the browser has started. */
  public static BidiBrowser start(
      Channel channel, PageScripts scripts, Path downloadFolder, boolean headed) {
    var browser = new BidiBrowser(channel, scripts, downloadFolder, headed);
    ObjectNode wishes = Json.object();
    wishes.putObject("capabilities").set("alwaysMatch", capabilities());
    browser.announce(
        browser
            .remote
            .ask("session.new", wishes)
            .thenCompose(made -> browser.setUp().thenApply(_ -> made.path("capabilities"))));
    return browser;
  }

  /**
   * Takes up a session that something else made, with {@link #capabilities} and the preferences of
   * a local Firefox. Closing the browser leaves the session as it is.
   *
   * @param downloadFolder if it is empty, downloads are refused
   * @param prepared whether an earlier connection has set the session up
   */
  public static BidiBrowser join(
      Channel channel,
      String version,
      boolean prepared,
      PageScripts scripts,
      Path downloadFolder,
      boolean headed) {
    var browser = new BidiBrowser(channel, scripts, downloadFolder, headed);
    browser.lasting = true;
    JsonNode capabilities = Json.object().put("browserVersion", version);
    browser.announce(
        (prepared
                ? browser.windows.survey()
                : CompletableFuture.allOf(browser.setUp(), Resumption.prepare(browser.remote)))
            .thenApply(_ -> capabilities));
    return browser;
  }

  /** What a session must ask for: dialogs wait for an answer, and no file chooser opens. */
  public static ObjectNode capabilities() {
    ObjectNode capabilities = Json.object();
    capabilities
        .putObject("unhandledPromptBehavior")
        .put("default", "ignore")
        .put("beforeUnload", "ignore")
        .put("file", "dismiss");
    return capabilities;
  }

  @Override
  public BrowserContext newContext(ContextOptions options, Deadline deadline) {
    ObjectNode parameters = Proxies.forUserContext(options.network().proxy(), lasting);
    parameters.put("acceptInsecureCerts", options.network().ignoreCertificateErrors());
    String name = deadline.await(product, "the browser to start");
    JsonNode created =
        deadline.await(remote.ask("browser.createUserContext", parameters), "a browser context");
    var context = new BidiContext(this, created.path("userContext").asString(""), options, name);
    router.add(context);
    try {
      context.configure(options, deadline);
    } catch (RuntimeException e) {
      context.close();
      throw e;
    }
    return context;
  }

  /** The context hears nothing until it is asked for its tabs. */
  @Override
  public Optional<BrowserContext> resumeContext(
      String id, ContextOptions options, Deadline deadline) {
    String name = deadline.await(product, "the browser to answer");
    return Resumption.exists(remote, id, deadline)
        ? Optional.of(new BidiContext(this, id, options, name))
        : Optional.empty();
  }

  @Override
  public boolean isConnected() {
    return connection.isOpen();
  }

  @Override
  public boolean responds(Deadline deadline) {
    long before = connection.received();
    deadline.finishes(remote.ask("session.status", Json.object()));
    // A browser that is merely overworked says other things in the meantime.
    return connection.received() > before;
  }

  @Override
  public void close() {
    connection.close();
  }

  /** Whether the session outlives this connection. */
  boolean isLasting() {
    return lasting;
  }

  Remote remote() {
    return remote;
  }

  Preloads preloads() {
    return preloads;
  }

  Windows windows() {
    return windows;
  }

  Router router() {
    return router;
  }

  boolean isHeaded() {
    return headed;
  }

  /** A browser that refuses any of this is of no use, and is given up. */
  private void announce(CompletableFuture<JsonNode> session) {
    var _ =
        session.whenComplete((capabilities, failure) -> {
          if (failure == null) {
            product.complete("Firefox/" + capabilities.path("browserVersion").asString(""));
          } else {
            product.completeExceptionally(failure);
            close();
          }
        });
  }

  private CompletableFuture<Void> setUp() {
    ObjectNode events = Json.object();
    Router.EVENTS.forEach(events.putArray("events")::add);
    ObjectNode bodies = Json.object().put("maxEncodedDataSize", LARGEST_KEPT_BODY);
    bodies.putArray("dataTypes").add("response");
    // Left to the browser, a challenge would open a dialog that the protocol does not report.
    ObjectNode challenges = Json.object();
    challenges.putArray("phases").add("authRequired");
    ObjectNode downloads = Json.object();
    downloads
        .putObject("downloadBehavior")
        .put("type", "allowed")
        .put("destinationFolder", downloadFolder.toString());
    if (downloadFolder.toString().isEmpty()) {
      downloads.putObject("downloadBehavior").put("type", "denied");
    }
    return CompletableFuture.allOf(
        remote.ask("session.subscribe", events),
        remote.ask("network.addDataCollector", bodies),
        remote.ask("network.addIntercept", challenges),
        remote.ask("browser.setDownloadBehavior", downloads),
        preloads.install(remote),
        windows.survey());
  }
}
