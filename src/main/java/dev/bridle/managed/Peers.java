package dev.bridle.managed;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Lazy;
import dev.bridle.base.Seal;
import dev.bridle.config.Settings;
import dev.bridle.store.Format;
import dev.bridle.store.Lease;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * This server among the others that share its store. It tells who is alive, and carries a request
 * to the server that has a session's browser or a client's stream, so servers need no way to each
 * other.
 *
 * <p>A server is alive while it heads a line of its own. Its address is a public key that is made
 * for this run: a request may hold typed text, and neither it nor its answer is readable in the
 * store.
 */
public final class Peers implements AutoCloseable {
  private static final Format REQUEST = new Format("peer-request", 1);
  private static final Format ANSWER = new Format("peer-answer", 1);
  private static final Duration STORE_TIME = Duration.ofSeconds(10);
  private static final Duration SHELF_LIFE = Duration.ofMinutes(1);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);
  private static final Duration BETWEEN_PULSES = Duration.ofSeconds(1);

  /** Ends a stay. */
  public interface Stay extends AutoCloseable {
    @Override
    void close();
  }

  private final Store store;
  private final Duration leaseTime;
  private final Lazy<PeerKey> key = new Lazy<>(PeerKey::generate);
  private final Map<String, UnaryOperator<JsonNode>> handlers = new ConcurrentHashMap<>();
  private final AtomicInteger stays = new AtomicInteger();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Object asking = new Object();
  private @Nullable Lease presence;

  Peers(Store store, Settings settings) {
    this.store = store;
    this.leaseTime = Seat.leaseTime(store, settings);
  }

  /** Letters, digits, dashes and underscores. */
  public String address() {
    return key.get().address();
  }

  /** Says how requests on a topic are answered. A handler may block, and may throw a failure. */
  public void answer(String topic, UnaryOperator<JsonNode> handler) {
    handlers.put(topic, handler);
  }

  /** This server has something that others may ask about, until the stay is closed. */
  public Stay stay() {
    appear();
    stays.incrementAndGet();
    return stays::decrementAndGet;
  }

  public boolean isAlive(String address, Deadline deadline) {
    if (address.equals(address()) || !PeerKey.isAddress(address)) {
      return address.equals(address());
    }
    // One at a time, or each would take the other for the server.
    synchronized (asking) {
      try (Lease behind = Lease.request(store.lines(), "server:" + address, leaseTime, deadline)) {
        return !behind.isHeld();
      }
    }
  }

  /**
   * Another server's answer, or its failure. Empty if it is gone. The request is never repeated.
   */
  public Optional<JsonNode> ask(String address, String topic, JsonNode request, Deadline deadline) {
    if (!isAlive(address, deadline)) {
      return Optional.empty();
    }
    PeerKey.Agreed agreed = PeerKey.agreeWith(address);
    String id = address + "/" + System.currentTimeMillis() + "-" + UUID.randomUUID();
    JsonNode sealed =
        agreed.seal().seal(Json.object().put("topic", topic).set("body", request), REQUEST.kind());
    store
        .records()
        .put(
            REQUEST,
            id,
            Json.object().put("capsule", agreed.capsule()).set("sealed", sealed),
            SHELF_LIFE,
            deadline);
    try {
      return await(address, id, deadline)
          .map(answer -> unpack(agreed.seal().open(answer, ANSWER.kind())));
    } catch (Deadline.Expired e) {
      store.records().delete(REQUEST, id, Deadline.in(STORE_TIME));
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    closed.complete(true);
    if (presence != null) {
      presence.close();
    }
  }

  private synchronized void appear() {
    if (closed.isDone() || (presence != null && !presence.isOver())) {
      return;
    }
    boolean first = presence == null;
    presence =
        Lease.request(store.lines(), "server:" + address(), leaseTime, Deadline.in(STORE_TIME));
    if (first && store.reach() != Store.Reach.PROCESS) {
      Thread.ofVirtual().name("peers").start(this::listen);
    }
  }

  private Optional<JsonNode> await(String address, String id, Deadline deadline) {
    Deadline pulse = Deadline.in(BETWEEN_PULSES);
    boolean alive = true;
    for (Duration pause = SHORTEST_PAUSE; ; pause = longer(pause)) {
      deadline.pause(pause);
      if (deadline.isOver()) {
        throw deadline.expired("the server that has the session");
      }
      if (pulse.isOver()) {
        alive = isAlive(address, deadline);
        pulse = Deadline.in(BETWEEN_PULSES);
      }
      Optional<Records.Stored> answer = store.records().get(ANSWER, id, deadline);
      if (answer.isPresent()) {
        store.records().prolong(ANSWER, id, Duration.ZERO, deadline);
      }
      if (answer.isPresent() || !alive) {
        return answer.map(Records.Stored::value);
      }
    }
  }

  private void listen() {
    Deadline due = Deadline.in(Duration.ZERO);
    for (Duration pause = SHORTEST_PAUSE;
        !Deadline.in(pause).finishes(closed);
        pause = longer(pause)) {
      try {
        if (stays.get() > 0 || due.isOver()) {
          due = Deadline.in(BETWEEN_PULSES);
          appear();
          pause = takeRequests() ? Duration.ZERO : pause;
        }
      } catch (Failure _) {
        // The store is away, and so are the requests.
      }
    }
  }

  private boolean takeRequests() {
    Deadline deadline = Deadline.in(STORE_TIME);
    List<Records.Stored> requests =
        store.records().list(REQUEST, address() + "/", null, 100, deadline);
    for (Records.Stored request : requests) {
      // Its sender may be taking it back.
      if (store.records().delete(REQUEST, request.key(), deadline)) {
        Thread.ofVirtual().name("peer-request").start(() -> serve(request));
      }
    }
    return !requests.isEmpty();
  }

  private void serve(Records.Stored stored) {
    Seal seal = key.get().open(stored.value().path("capsule").asString(""));
    JsonNode request = seal.open(stored.value().path("sealed"), REQUEST.kind());
    ObjectNode answer = Json.object();
    try {
      answer.set(
          "body",
          Objects.requireNonNull(handlers.get(request.path("topic").asString("")))
              .apply(request.path("body")));
    } catch (Failure e) {
      answer.put("code", e.code().name()).put("message", e.message());
    } catch (RuntimeException e) {
      System.getLogger("sessions").log(Level.ERROR, "Fault in another server's request", e);
      answer
          .put("code", ErrorCode.INTERNAL.name())
          .put("message", "The server that has the session failed. Its log has the details.");
    }
    try {
      store
          .records()
          .put(
              ANSWER,
              stored.key(),
              seal.seal(answer, ANSWER.kind()),
              SHELF_LIFE,
              Deadline.in(STORE_TIME));
    } catch (Failure e) {
      System.getLogger("sessions")
          .log(Level.WARNING, "Another server gets no answer. " + e.message());
    }
  }

  private static JsonNode unpack(JsonNode answer) {
    if (answer.has("code")) {
      throw new Failure(
          ErrorCode.valueOf(answer.path("code").asString()),
          answer.path("message").asString(""),
          "");
    }
    return answer.path("body");
  }

  private static Duration longer(Duration pause) {
    return pause.compareTo(LONGEST_PAUSE) < 0 ? pause.plusMillis(1) : pause;
  }
}
