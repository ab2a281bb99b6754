package dev.bridle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.WebSocketChannel;
import dev.bridle.config.Endpoint;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/** A real Selenium Grid on loopback, behind a password and under a sub-path. */
public final class TestGrid implements AutoCloseable {
  /** It needs escaping in an address. */
  public static final String PASSWORD = "s3cret@grid/pw";

  private static final String USER = "agent";
  private static final String SUB_PATH = "/selenium";
  private static final Duration SILENCE = Duration.ofMillis(600);
  private static final Duration START_TIME = Duration.ofMinutes(2);

  /**
   * What a node offers.
   *
   * @param idleSeconds after which it reaps a session; 10 at least
   * @param name for pinning; empty for none
   */
  public record Node(int chromes, int firefoxes, int idleSeconds, boolean downloads, String name) {
    public Node(int chromes, int firefoxes, int idleSeconds, boolean downloads) {
      this(chromes, firefoxes, idleSeconds, downloads, "");
    }
  }

  private final int port = freePort();
  private final List<GridProcess> processes = new ArrayList<>();

  private TestGrid() {}

  /** The standalone Grid that tests share. Close the workspaces that you open on it. */
  public static TestGrid shared() {
    return Shared.GRID;
  }

  public static TestGrid standalone(Node node) {
    var grid = new TestGrid();
    grid.start("standalone", grid.router() + grid.node(node));
    return grid.ready(1);
  }

  public static TestGrid hub(Node... nodes) {
    var grid = new TestGrid();
    String events =
        """
        [events]
        publish = "tcp://127.0.0.1:%d"
        subscribe = "tcp://127.0.0.1:%d"
        """
            .formatted(freePort(), freePort());
    grid.start("hub", grid.router() + events);
    for (Node node : nodes) {
      grid.start("node", server(freePort()) + events + grid.node(node));
    }
    return grid.ready(nodes.length);
  }

  /** For {@code --grid-url}, with the password. */
  public String url() {
    return url(PASSWORD);
  }

  public String url(String password) {
    String escaped = password.replace("@", "%40").replace("/", "%2F");
    return "http://%s:%s@127.0.0.1:%d%s".formatted(USER, escaped, port, SUB_PATH);
  }

  /** These settings, with browsers of this kind from this Grid. */
  public Settings in(Settings settings, String kind) {
    Endpoint grid = Endpoint.parse(url(), List.of("http")).orElseThrow();
    return settings.with(GridKeys.URL, grid).with(Keys.BROWSER, kind);
  }

  /** The ids of the sessions that hold a slot. */
  public List<String> sessions() {
    return nodes().stream()
        .flatMap(node -> node.path("slots").valueStream())
        .map(slot -> slot.path("session").path("sessionId").asString(""))
        .filter(id -> !id.isEmpty())
        .toList();
  }

  /** The running sessions whose capabilities have this value, by id. */
  public List<String> sessionsWith(String capability, String value) {
    return nodes().stream()
        .flatMap(node -> node.path("slots").valueStream())
        .map(slot -> slot.path("session"))
        .filter(session -> session.path("capabilities").path(capability).asString("").equals(value))
        .map(session -> session.path("sessionId").asString())
        .toList();
  }

  /** The name of the node of each slot that is held. */
  public List<String> busyNodes() {
    return nodes().stream()
        .flatMap(node -> node.path("slots").valueStream())
        .filter(slot -> slot.hasNonNull("session"))
        .map(slot -> slot.path("stereotype").path("bridle:node").asString(""))
        .toList();
  }

  /** Ends a session behind Bridle's back, as reaping does: only after a silence. */
  public void end(String session) {
    send("DELETE", "/session/" + session);
    Eventually.holds(() -> !sessions().contains(session));
    Deadline.in(SILENCE).pause(SILENCE);
  }

  /** How many requests wait for a slot. */
  public int queued() {
    return send("GET", "/se/grid/newsessionqueue/queue").path("value").size();
  }

  /** How many sessions the nodes have ended so far. */
  public int sessionsEnded() {
    return processes.stream()
        .mapToInt(process -> process.log().split("Session stopped successfully", -1).length - 1)
        .sum();
  }

  /** Makes a hub's nodes slow: they answer nothing until this has run. */
  public void whileNodesAreStopped(Runnable meanwhile) {
    List<GridProcess> nodes = processes.subList(1, processes.size());
    try {
      nodes.forEach(node -> node.signal("STOP"));
      meanwhile.run();
    } finally {
      nodes.forEach(node -> node.signal("CONT"));
    }
  }

  /** Crashes (KILL) or hangs (STOP) its browsers, after a silence. Their sessions stay. */
  public void signalBrowsers(String signal) {
    processes.forEach(process -> process.signalBrowsers(signal));
    Deadline.in(SILENCE).pause(SILENCE);
  }

  /** False if the session has ended. */
  boolean emptyDownloads(String session) {
    return !send("DELETE", "/session/" + session + "/se/files").path("value").has("error");
  }

  @Override
  public void close() {
    processes.forEach(GridProcess::close);
    processes.clear();
  }

  private List<JsonNode> nodes() {
    return send("GET", "/status").path("value").path("nodes").valueStream().toList();
  }

  private JsonNode send(String method, String path) {
    String login = Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + SUB_PATH + path))
            .header("Authorization", "Basic " + login)
            .timeout(Duration.ofSeconds(30))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build();
    try {
      return Json.parse(
          WebSocketChannel.client().send(request, HttpResponse.BodyHandlers.ofString()).body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void start(String role, String configuration) {
    processes.add(new GridProcess(role, configuration, port + "-" + processes.size()));
  }

  private TestGrid ready(int nodes) {
    long end = System.nanoTime() + START_TIME.toNanos();
    while (nodesUp() < nodes) {
      if (System.nanoTime() - end > 0 || !processes.stream().allMatch(GridProcess::isAlive)) {
        List<String> logs = processes.stream().map(GridProcess::log).toList();
        close();
        throw new AssertionError("The Grid did not start:\n" + String.join("\n", logs));
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
    return this;
  }

  private long nodesUp() {
    try {
      return nodes().stream().filter(n -> n.path("availability").asString().equals("UP")).count();
    } catch (UncheckedIOException _) {
      return 0;
    }
  }

  private String router() {
    return server(port)
        + """
        [router]
        username = "%s"
        password = "%s"
        disable-ui = true
        [network]
        sub-path = "%s"
        """
            .formatted(USER, PASSWORD, SUB_PATH);
  }

  private static String server(int port) {
    return "[server]\nhost = \"127.0.0.1\"\nport = " + port + "\n";
  }

  /** The address that the node advertises leads nowhere, as those of Grids in containers do. */
  private String node(Node node) {
    var chrome = Json.object().put("browserName", "chrome");
    var options = chrome.putObject("goog:chromeOptions");
    options.put("binary", GridProcess.program("chromium", "google-chrome").toString());
    if (new UnixSystem().getUid() == 0) {
      options.putArray("args").add("--no-sandbox");
    }
    var firefox = Json.object().put("browserName", "firefox");
    firefox
        .putObject("moz:firefoxOptions")
        .put("binary", GridProcess.program("firefox-esr", "firefox").toString());
    if (!node.name().isEmpty()) {
      List.of(chrome, firefox).forEach(stereotype -> stereotype.put("bridle:node", node.name()));
    }
    return """
    [node]
    detect-drivers = false
    selenium-manager = false
    grid-url = "http://127.0.0.1:9"
    register-cycle = 1
    override-max-sessions = true
    max-sessions = %d
    session-timeout = %d
    enable-managed-downloads = %b
    """
            .formatted(node.chromes() + node.firefoxes(), node.idleSeconds(), node.downloads())
        + slots("chromedriver", node.chromes(), chrome)
        + slots("geckodriver", node.firefoxes(), firefox);
  }

  private static String slots(String driver, int count, JsonNode stereotype) {
    if (count == 0) {
      return "";
    }
    return """
    [[node.driver-configuration]]
    display-name = "%s"
    webdriver-executable = '%s'
    max-sessions = %d
    stereotype = '%s'
    """
        .formatted(driver, GridProcess.program(driver), count, Json.text(stereotype));
  }

  /** One on loopback that nothing listens on. */
  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Shared {
    static final TestGrid GRID = standalone(new Node(8, 8, 300, true));
  }
}
