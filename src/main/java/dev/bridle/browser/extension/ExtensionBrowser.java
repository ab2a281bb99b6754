package dev.bridle.browser.extension;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.config.ExtensionKeys;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A person's own browser as a source. It is never started, and never ended. */
public final class ExtensionBrowser implements BrowserSource {
  private static final Duration TIME_TO_END = Duration.ofSeconds(3);

  private final int port;
  private final Path dataDirectory;
  private final Duration shortTimer;
  private final Set<ExtensionContext> open = ConcurrentHashMap.newKeySet();
  private @Nullable ExtensionSocket socket;
  private boolean closed;

  /** Takes no port until a context is wanted, or {@link #listen} is called. */
  public ExtensionBrowser(int port, Path dataDirectory, Duration shortTimer) {
    this.port = port;
    this.dataDirectory = dataDirectory;
    this.shortTimer = shortTimer;
  }

  /** Opens the socket now. Fails if its port is taken. */
  public void listen() {
    var _ = socket();
  }

  @Override
  public BrowserContext open(BrowserOptions options, Deadline deadline) {
    if (!options.kind().equals(ExtensionKeys.ATTACHED)) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "This server drives the attached browser, and starts no " + options.kind() + ".",
          "Use the browser attached, or start Bridle without --browser attached.");
    }
    ExtensionContext.requirePlain(options.context());
    ExtensionContext context = socket().link(deadline).newContext();
    open.add(context);
    var _ = context.left().thenRun(() -> open.remove(context));
    try {
      context.open(options.container(), shortTimer, deadline);
      return context;
    } catch (RuntimeException e) {
      context.close();
      throw e;
    }
  }

  @Override
  public void probe(Deadline deadline) {
    socket().link(deadline).ask("check", Json.object(), deadline);
  }

  @Override
  public void close() {
    Deadline deadline = Deadline.in(TIME_TO_END);
    open.forEach(ExtensionContext::close);
    open.forEach(context -> deadline.finishes(context.left()));
    synchronized (this) {
      closed = true;
      if (socket != null) {
        socket.close();
      }
    }
  }

  private synchronized ExtensionSocket socket() {
    if (closed) {
      throw new Failure(ErrorCode.BROWSER_LOST, "Bridle is shutting down.", "Start it again.");
    }
    if (socket == null) {
      socket = new ExtensionSocket(port, dataDirectory);
    }
    return socket;
  }
}
