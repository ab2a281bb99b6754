package dev.bridle.browser.extension;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.TabEvent;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One connection to a paired extension: matches answers to commands, and routes events to tabs.
 *
 * <p>Any thread may send. Answers and events are handled on the socket's thread, in order. A
 * command is registered before {@code ending} is read, and that is set before commands are failed,
 * so none is left waiting.
 */
final class Link {
  private static final Duration TIME_TO_START = Duration.ofMinutes(1);

  private final Consumer<JsonNode> wire;
  private final Runnable hangUp;
  private final String product;
  private final AtomicInteger lastId = new AtomicInteger();
  private final Map<Integer, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();
  private final Map<Integer, ExtensionContext> contexts = new ConcurrentHashMap<>();
  private final Map<Integer, ExtensionTab> tabs = new ConcurrentHashMap<>();
  private volatile @Nullable Failure ending;

  Link(Consumer<JsonNode> wire, Runnable hangUp, String product) {
    this.wire = wire;
    this.hangUp = hangUp;
    this.product = product;
  }

  String product() {
    return product;
  }

  boolean isOpen() {
    return ending == null;
  }

  void welcome() {
    wire.accept(Json.object().put("welcome", true));
  }

  /** The extension dials again. */
  void drop() {
    hangUp.run();
  }

  ExtensionContext newContext() {
    var context = new ExtensionContext(this, lastId.incrementAndGet());
    contexts.put(context.id(), context);
    return context;
  }

  void forget(ExtensionContext context) {
    contexts.remove(context.id());
  }

  /** Empty if it has closed, or been let go. */
  Optional<ExtensionTab> tab(int id) {
    return Optional.ofNullable(tabs.get(id));
  }

  /** Cancelling the answer keeps the command from starting, if it has yet to. */
  CompletableFuture<JsonNode> send(String command, ObjectNode arguments, Deadline deadline) {
    int id = lastId.incrementAndGet();
    var answer = new CompletableFuture<JsonNode>();
    pending.put(id, answer);
    Failure ended = ending;
    if (ended != null) {
      pending.remove(id);
      return CompletableFuture.failedFuture(ended);
    }
    ObjectNode message = Json.object().put("correlationId", id).put("cmd", command);
    message.put("deadline", System.currentTimeMillis() + deadline.remainingMillis());
    wire.accept(message.set("args", arguments));
    var _ =
        answer.whenComplete((_, _) -> {
          if (pending.remove(id) != null && answer.isCancelled()) {
            wire.accept(Json.object().put("correlationId", id).put("cancel", true));
          }
        });
    return answer;
  }

  JsonNode ask(String command, ObjectNode arguments, Deadline deadline) {
    CompletableFuture<JsonNode> answer = send(command, arguments, deadline);
    try {
      return deadline.await(answer, "the extension to answer");
    } finally {
      answer.cancel(false);
    }
  }

  /** For a command whose answer nobody needs. */
  CompletableFuture<JsonNode> tell(String command, ObjectNode arguments) {
    return send(command, arguments, Deadline.in(TIME_TO_START));
  }

  void receive(JsonNode message) {
    if (message.has("event")) {
      onEvent(message.path("event").asString(""), message);
      return;
    }
    CompletableFuture<JsonNode> answer = pending.get(message.path("correlationId").asInt(0));
    if (answer != null && message.has("error")) {
      answer.completeExceptionally(Refusals.of(message.path("error")));
    } else if (answer != null) {
      answer.complete(message.path("data"));
    }
  }

  void end(Failure why) {
    ending = why;
    pending.values().forEach(answer -> answer.completeExceptionally(why));
    tabs.values().forEach(tab -> tab.onLost(why));
  }

  private void onEvent(String name, JsonNode event) {
    int id = event.path("tab").asInt(-1);
    if (name.equals("joined")) {
      ExtensionContext context = contexts.get(event.path("context").asInt(0));
      if (context != null) {
        var tab = new ExtensionTab(context, id, !event.path("made").asBoolean(false));
        tabs.put(id, tab);
        if (event.has("opener")) {
          tab.emit(new TabEvent.Opened());
        }
      }
    } else if (name.equals("left")) {
      Optional.ofNullable(tabs.remove(id)).ifPresent(ExtensionTab::onClosed);
    } else {
      tab(id).ifPresent(tab -> TabEvents.translate(tab, name, event));
    }
  }
}
