package dev.bridle.browser.extension;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinLogger;
import io.javalin.websocket.WsConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The loopback socket that the extension dials. It admits one extension at a time, which must have
 * an extension's origin, the pairing code and this build's scripts. Until a caller has proved all
 * that it holds no place, so it cannot keep the real extension out.
 */
final class ExtensionSocket implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
  private static final int POLICY_VIOLATION = 1008;
  private static final int LONGEST_MESSAGE = 32 << 20;
  private static final int LONGEST_GREETING = 1000;
  private static final Duration GREETING_TIME = Duration.ofSeconds(10);

  /** The extension dials every two seconds. */
  private static final Duration DIALLING_TIME = Duration.ofSeconds(5);

  private final int port;
  private final Path dataDirectory;
  private final Map<String, Visitor> visitors = new ConcurrentHashMap<>();
  private final Javalin server;
  private CompletableFuture<Link> link = new CompletableFuture<>();
  private Deadline expected = Deadline.in(DIALLING_TIME);
  private Absence absence = Absence.UNHEARD;

  ExtensionSocket(int port, Path dataDirectory) {
    this.port = port;
    this.dataDirectory = dataDirectory;
    ServerSocketChannel socket = bind(port);
    server = Javalin.create(config -> configure(config, socket)).start();
    expected = Deadline.in(DIALLING_TIME);
  }

  /** The connected extension. Waits only if one may be just about to dial. */
  Link link(Deadline deadline) {
    CompletableFuture<Link> coming;
    Duration wait;
    synchronized (this) {
      coming = link;
      wait = Duration.ofMillis(expected.remainingMillis());
    }
    if (deadline.reserving(Duration.ofMillis(100)).atMost(wait).finishes(coming)) {
      return coming.join();
    }
    synchronized (this) {
      throw absence.failure(port);
    }
  }

  @Override
  public void close() {
    server.stop();
  }

  private static ServerSocketChannel bind(int port) {
    try {
      ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.INET);
      try {
        return socket.bind(new InetSocketAddress(LOOPBACK, port));
      } catch (IOException e) {
        socket.close();
        throw e;
      }
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "Cannot listen for the extension on port %d: %s.".formatted(port, e.getMessage()),
          "Only one Bridle can have it. Stop the other, or set extension.port here and in the"
              + " extension's options.",
          e);
    }
  }

  private void configure(JavalinConfig config, ServerSocketChannel socket) {
    JavalinLogger.startupInfo = false;
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.concurrency.useVirtualThreads = true;
    config.jetty.addConnector((jetty, http) -> {
      var connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(http));
      try {
        connector.open(socket);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return connector;
    });
    // The extension asks whether anybody is here before it dials.
    config.routes.get("/", request -> request.status(204));
    config.routes.ws("/", this::serve);
  }

  private void serve(WsConfig socket) {
    socket.onConnect(caller -> {
      var visitor = new Visitor(caller.session);
      String origin = Objects.requireNonNullElse(caller.header("Origin"), "");
      if (origin.matches("moz-extension://[0-9a-fA-F-]+")) {
        visitors.put(caller.sessionId(), visitor);
      } else {
        visitor.turnAway("origin");
      }
    });
    socket.onMessage(message -> {
      Visitor visitor = visitors.get(message.sessionId());
      if (visitor != null) {
        visitor.hear(message.message());
      }
    });
    socket.onClose(caller -> leave(caller.sessionId(), caller.reason()));
    socket.onError(caller -> leave(caller.sessionId(), null));
  }

  private void leave(String id, @Nullable String reason) {
    Visitor visitor = visitors.remove(id);
    Link gone = visitor == null ? null : visitor.admitted;
    Absence why = "stopped".equals(reason) ? Absence.STOPPED : Absence.DISCONNECTED;
    if (gone != null) {
      synchronized (this) {
        link = new CompletableFuture<>();
        absence = why;
        expected = Deadline.in(why == Absence.STOPPED ? Duration.ZERO : DIALLING_TIME);
      }
      gone.end(why.failure(port));
    } else if (visitor != null && "unpaired".equals(reason)) {
      note(Absence.UNPAIRED);
    }
  }

  private synchronized void note(Absence why) {
    absence = why;
  }

  private synchronized boolean admit(Link candidate) {
    if (link.isDone()) {
      return false;
    }
    // The welcome must be on its way before any command.
    candidate.welcome();
    return link.complete(candidate);
  }

  /** One connection. Its messages come one at a time. */
  private final class Visitor {
    private final Session session;
    private @Nullable String awaitedProof;
    private volatile @Nullable Link admitted;
    private boolean refused;

    Visitor(Session session) {
      this.session = session;
      session.setIdleTimeout(GREETING_TIME);
      session.setMaxTextMessageSize(LONGEST_GREETING);
    }

    void hear(String text) {
      Link known = admitted;
      if (known != null) {
        known.receive(Json.parse(text));
      } else if (!refused) {
        try {
          if (awaitedProof == null) {
            answer(Json.parse(text));
          } else {
            judge(Json.parse(text), awaitedProof);
          }
        } catch (JacksonException _) {
          turnAway("greeting");
        }
      }
    }

    private void answer(JsonNode greeting) {
      String theirs = greeting.path("nonce").stringValue("");
      Pairing pairing = Pairing.find(dataDirectory).orElse(null);
      if (!Pairing.isWord(theirs)) {
        turnAway("greeting");
      } else if (pairing == null) {
        note(Absence.UNPAIRED);
        turnAway("unpaired");
      } else {
        String ours = Pairing.randomWord();
        awaitedProof = pairing.proof("extension", port, theirs, ours);
        String proof = pairing.proof("server", port, theirs, ours);
        send(Json.object().put("nonce", ours).put("proof", proof));
      }
    }

    private void judge(JsonNode reply, String awaited) {
      byte[] given = reply.path("proof").stringValue("").getBytes(UTF_8);
      if (!MessageDigest.isEqual(given, awaited.getBytes(UTF_8))) {
        turnAway("unpaired");
      } else if (!reply.path("build").stringValue("").equals(AddOn.built().build())) {
        note(Absence.OUTDATED);
        turnAway("outdated");
      } else {
        session.setIdleTimeout(Duration.ZERO);
        session.setMaxTextMessageSize(LONGEST_MESSAGE);
        var candidate =
            new Link(this::send, session::disconnect, reply.path("product").stringValue(""));
        admitted = candidate;
        if (!admit(candidate)) {
          admitted = null;
          turnAway("taken");
        }
      }
    }

    private void send(JsonNode message) {
      session.sendText(Json.text(message), Callback.NOOP);
    }

    void turnAway(String reason) {
      refused = true;
      session.close(POLICY_VIOLATION, reason, Callback.NOOP);
    }
  }
}
