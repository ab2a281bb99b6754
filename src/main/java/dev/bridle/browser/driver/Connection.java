package dev.bridle.browser.driver;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Channel;
import dev.bridle.browser.Messages;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Matches answers to commands and routes events to sessions.
 *
 * <p>Any thread may send. Answers and events are handled on the channel's one thread, so their
 * order is kept and handlers must never wait. A command is registered before {@code closed} is
 * read, and {@code closed} is set before commands are failed, so none is left waiting.
 */
public final class Connection {
  private record Pending(String session, String method, CompletableFuture<JsonNode> answer) {}

  private final Channel channel;
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, Pending> pending = new ConcurrentHashMap<>();
  private final Map<String, BiConsumer<String, JsonNode>> handlers = new ConcurrentHashMap<>();
  private final AtomicLong received = new AtomicLong();
  private volatile boolean closed;

  public Connection(Channel channel) {
    this.channel = channel;
  }

  public void start(Runnable ended) {
    channel.listen(
        this::receive,
        () -> {
          close();
          ended.run();
        });
  }

  /** The browser's own session has the empty id. Some protocols have no other. */
  public void handle(String session, BiConsumer<String, JsonNode> handler) {
    handlers.put(session, handler);
  }

  /** The browser does not answer what was asked of a session that has ended. */
  public void forget(String session) {
    handlers.remove(session);
    pending.forEach((id, command) -> {
      if (command.session().equals(session) && pending.remove(id) != null) {
        command.answer().completeExceptionally(new Refusal(command.method(), "", "Session ended"));
      }
    });
  }

  public CompletableFuture<JsonNode> send(String session, String method, ObjectNode parameters) {
    long id = lastId.incrementAndGet();
    var answer = new CompletableFuture<JsonNode>();
    pending.put(id, new Pending(session, method, answer));
    if (closed) {
      failAll();
      return answer;
    }
    ObjectNode message = Json.object().put("id", id).put("method", method);
    message.set("params", parameters);
    channel.send(session.isEmpty() ? message : message.put("sessionId", session));
    return answer;
  }

  /** How many messages the browser has sent. */
  public long received() {
    return received.get();
  }

  public boolean isOpen() {
    return !closed;
  }

  public void close() {
    closed = true;
    channel.close();
    failAll();
  }

  public static Failure lost() {
    return new Failure(
        ErrorCode.BROWSER_LOST, "The browser crashed or closed.", "The next call opens a new one.");
  }

  private static Failure pastLimits() {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "The browser's answer is nested too deeply, or too long, to be read.",
        "Ask for a flatter or smaller value. What was asked for has been done.");
  }

  private void failAll() {
    pending.values().removeIf(command -> command.answer().completeExceptionally(lost()));
  }

  private void receive(JsonNode message) {
    received.incrementAndGet();
    if (message.has("id")) {
      Pending command = pending.remove(message.path("id").asLong());
      if (command == null) {
        return;
      }
      if (message.has("error")) {
        command.answer().completeExceptionally(Refusal.of(command.method(), message));
      } else if (message.has(Messages.PAST_LIMITS)) {
        command.answer().completeExceptionally(pastLimits());
      } else {
        command.answer().complete(message.path("result"));
      }
      return;
    }
    var handler = handlers.get(message.path("sessionId").asString(""));
    if (handler != null) {
      handler.accept(message.path("method").asString(""), message.path("params"));
    }
  }
}
