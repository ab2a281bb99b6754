package dev.bridle.server.http;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.server.Toolset;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinLogger;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** A running server: MCP at {@code /mcp} and REST under {@code /v1}, a virtual thread a request. */
public final class HttpServer implements AutoCloseable {
  private final Javalin javalin;
  private final int port;
  private final List<Route> routes;
  private final CountDownLatch stop;
  private final Drain drain;

  private HttpServer(
      Javalin javalin, int port, List<Route> routes, CountDownLatch stop, Drain drain) {
    this.drain = drain;
    this.javalin = javalin;
    this.port = port;
    this.routes = routes;
    this.stop = stop;
  }

  /**
   * Returns once requests are being answered.
   *
   * @throws Failure if an option is wrong or the address cannot be had
   */
  public static HttpServer start(Toolset toolset, HttpOptions options) {
    var stop = new CountDownLatch(1);
    var gate = new Gate(options);
    return start(new Routes(toolset, options, gate, stop::countDown).all(), options, gate, stop);
  }

  /** Serves these routes and no others, on a free port. */
  public static HttpServer onLoopback(List<Route> routes) {
    var options = new HttpOptions("127.0.0.1", 0, null, List.of(), List.of(), null);
    return start(routes, options, new Gate(options), new CountDownLatch(1));
  }

  private static HttpServer start(
      List<Route> routes, HttpOptions options, Gate gate, CountDownLatch stop) {
    var drain = new Drain();
    var router = new Router(options, gate, drain);
    ServerSocketChannel socket = Listener.bind(options.host(), options.port());
    for (Route route : routes) {
      if (route.handler() instanceof Listening curious) {
        curious.listensAt(address(socket, options));
      }
    }
    JavalinLogger.startupInfo = false;
    Javalin javalin =
        Javalin.create(config -> {
          configure(config, socket);
          router.mount(routes, config.routes);
        });
    return new HttpServer(javalin.start(), socket.socket().getLocalPort(), routes, stop, drain);
  }

  public int port() {
    return port;
  }

  public List<Route> routes() {
    return routes;
  }

  /** Waits until the server is closed, asked to shut down, or this thread is interrupted. */
  public void awaitStop() {
    try {
      stop.await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Refuses new requests, and waits until those that are running have their replies. */
  public void drain(Duration longest) {
    drain.await(Deadline.in(longest));
  }

  /** Frees the port and drops open connections. The toolset stays open. */
  @Override
  public synchronized void close() {
    javalin.stop();
    stop.countDown();
  }

  private static String address(ServerSocketChannel socket, HttpOptions options) {
    String host =
        socket.socket().getInetAddress().isAnyLocalAddress() ? "localhost" : options.host();
    return "http://%s:%d%s"
        .formatted(
            host.contains(":") ? "[" + host + "]" : host,
            socket.socket().getLocalPort(),
            options.prefix());
  }

  private static void configure(JavalinConfig config, ServerSocketChannel socket) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.concurrency.useVirtualThreads = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.modifyServer(server -> server.setErrorHandler(ErrorReplies::sendJettyError));
    config.jetty.addConnector((server, http) -> connector(server, http, socket));
  }

  private static ServerConnector connector(
      Server server, HttpConfiguration http, ServerSocketChannel socket) {
    http.setSendServerVersion(false);
    // Else a token that differs only in case from an earlier one is swapped for the earlier one.
    http.setHeaderCacheCaseSensitive(true);
    var connector = new ServerConnector(server, new HttpConnectionFactory(http));
    try {
      connector.open(socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }
}
