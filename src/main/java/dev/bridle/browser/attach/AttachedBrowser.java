package dev.bridle.browser.attach;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.config.Endpoint;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A running Chromium as a source. Each workspace has a connection and tabs of its own in it. */
public final class AttachedBrowser implements BrowserSource {
  private static final Duration TIME_TO_END = Duration.ofSeconds(3);

  private final Function<Channel, Browser> driver;
  private final DebuggingPort port;
  private final Set<AttachedContext> open = ConcurrentHashMap.newKeySet();

  /** The driver's contexts must be {@link BrowserContext#isBorrowed borrowed} ones. */
  public AttachedBrowser(Function<Channel, Browser> driver, Endpoint endpoint) {
    this.driver = driver;
    this.port = new DebuggingPort(endpoint);
  }

  @Override
  public BrowserContext open(BrowserOptions options, Deadline deadline) {
    refuseWhatItCannotGive(options);
    Browser browser = driver.apply(port.connect(deadline));
    try {
      BrowserContext context = browser.newContext(options.context(), deadline);
      var attached = new AttachedContext(context, browser, port.isOnThisMachine());
      open.add(attached);
      var _ = attached.left().thenRun(() -> open.remove(attached));
      return attached;
    } catch (RuntimeException e) {
      browser.close();
      throw e;
    }
  }

  @Override
  public void probe(Deadline deadline) {
    Channel channel = port.connect(deadline);
    channel.listen(_ -> {}, () -> {});
    channel.close();
  }

  @Override
  public void close() {
    Deadline deadline = Deadline.in(TIME_TO_END);
    open.forEach(AttachedContext::close);
    open.forEach(context -> deadline.finishes(context.left()));
  }

  private static void refuseWhatItCannotGive(BrowserOptions options) {
    if (!options.kind().equals("chrome")) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "cdp.url leads to a Chromium, not to " + options.kind() + ".",
          "Use chrome, or start Bridle without cdp.url.");
    }
    ContextOptions.Proxy proxy = options.context().network().proxy();
    if (proxy != null && proxy.sealed()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "A network policy cannot be enforced in a browser that Bridle did not start.",
          "Start Bridle without cdp.url.");
    }
    if (proxy != null) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "An attached browser keeps the proxy that it was started with.",
          "Give it --proxy-server, or start Bridle without cdp.url.");
    }
  }
}
