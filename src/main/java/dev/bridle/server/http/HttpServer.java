package dev.bridle.server.http;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.server.Toolset;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinLogger;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;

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
    return start(routes, new HttpOptions("127.0.0.1", 0, null, List.of(), List.of(), null));
  }

  static HttpServer start(List<Route> routes, HttpOptions options) {
    return start(routes, options, new Gate(options), new CountDownLatch(1));
  }

  private static HttpServer start(
      List<Route> routes, HttpOptions options, Gate gate, CountDownLatch stop) {
    var drain = new Drain();
    var router = new Router(options, gate, drain);
    JavalinLogger.startupInfo = false;
    Javalin javalin =
        Javalin.create(
                config -> {
                  configure(config);
                  router.mount(routes, config.routes);
                })
            .start();
    try {
      int port = Listener.open(javalin.jettyServer().server(), options, routes);
      return new HttpServer(javalin, port, routes, stop, drain);
    } catch (RuntimeException e) {
      javalin.stop();
      throw e;
    }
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

  private static void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.concurrency.useVirtualThreads = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.modifyServer(server -> server.setErrorHandler(ErrorReplies::sendJettyError));
    config.jetty.addConnector(Listener::inMemory);
  }
}
