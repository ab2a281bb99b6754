package dev.bridle.browser.bidi;

import dev.bridle.base.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Knows every frame of the browser, and hands each event to its tab on the connection's thread. */
final class Router {
  static final List<String> EVENTS =
      List.of("browsingContext", "network", "log", "input", "script.message");

  private static final int MOST_EARLY_EVENTS = 64;

  private record Event(String frame, String method, JsonNode parameters) {}

  private final Remote remote;
  private final Map<String, BidiContext> contexts = new ConcurrentHashMap<>();
  private final Map<String, BidiFrame> frames = new ConcurrentHashMap<>();

  /** A new tab may start loading before it is announced. */
  private final Deque<Event> early = new ArrayDeque<>();

  Router(Remote remote) {
    this.remote = remote;
  }

  void add(BidiContext context) {
    contexts.put(context.id(), context);
  }

  void add(BidiFrame frame) {
    frames.put(frame.id(), frame);
  }

  void forget(BidiContext context) {
    contexts.remove(context.id());
  }

  @Nullable BidiFrame frame(String id) {
    return frames.get(id);
  }

  @Nullable BidiContext context(String id) {
    return contexts.get(id);
  }

  /** The ids of a context's tabs. */
  List<String> tabsOf(String context) {
    return frames.values().stream()
        .filter(frame -> frame.isTop() && frame.tab().context().id().equals(context))
        .map(BidiFrame::id)
        .toList();
  }

  void onEvent(String method, JsonNode event) {
    route(method, event);
    if (method.equals("network.beforeRequestSent") && event.path("isBlocked").asBoolean(false)) {
      new HeldRequests(remote, this).onHeld(event);
    }
  }

  private void route(String method, JsonNode event) {
    String id = (event.has("source") ? event.path("source") : event).path("context").asString("");
    BidiFrame frame = frames.get(id);
    switch (method) {
      case "browsingContext.contextCreated" -> onCreated(id, event);
      case "browsingContext.contextDestroyed" -> {
        if (frame != null) {
          remove(frame);
        }
      }
      case "network.authRequired" -> onChallenge(frame, event);
      default -> {
        if (frame != null) {
          frame.tab().events().on(frame, method, event);
        } else {
          early.add(new Event(id, method, event));
          if (early.size() > MOST_EARLY_EVENTS) {
            early.removeFirst();
          }
        }
      }
    }
  }

  void onBrowserLost() {
    frames.values().stream().filter(BidiFrame::isTop).forEach(top -> top.tab().onBrowserLost());
  }

  /** A process that is left behind does not report the frames that go with it. */
  void removeChildren(BidiFrame parent) {
    List.copyOf(parent.children()).forEach(this::remove);
  }

  private void onCreated(String id, JsonNode info) {
    BidiContext context = contexts.get(info.path("userContext").asString(""));
    BidiFrame parent = frames.get(info.path("parent").asString(""));
    if (context == null || frames.containsKey(id)) {
      return;
    }
    if (parent != null) {
      frames.put(id, parent.addChild(id));
    } else if (!info.path("parent").isString()) {
      frames.put(id, context.adopt(info).top());
    }
    List<Event> missed = early.stream().filter(event -> event.frame().equals(id)).toList();
    early.removeIf(event -> event.frame().equals(id));
    missed.forEach(event -> route(event.method(), event.parameters()));
  }

  private void remove(BidiFrame frame) {
    removeChildren(frame);
    frames.remove(frame.id());
    if (frame.isTop()) {
      frame.tab().onClosed();
    } else {
      frame.tab().events().forget(frame);
      frame.detach();
    }
  }

  private void onChallenge(@Nullable BidiFrame frame, JsonNode event) {
    var answer = Json.object().put("action", "cancel");
    answer.set("request", event.path("request").path("request"));
    if (frame != null) {
      frame
          .tab()
          .context()
          .loginFor(event)
          .ifPresent(login ->
              answer
                  .put("action", "provideCredentials")
                  .putObject("credentials")
                  .put("type", "password")
                  .put("username", login.user())
                  .put("password", login.password()));
    }
    remote.tell("network.continueWithAuth", answer);
  }
}
