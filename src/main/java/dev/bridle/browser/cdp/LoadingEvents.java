package dev.bridle.browser.cdp;

import dev.bridle.browser.TabEvent;
import dev.bridle.browser.TabEvent.Resource;
import dev.bridle.browser.TabEvent.Stage;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * Translates the events of navigation and network, on the connection's thread.
 *
 * <p>Chromium has no one event for a navigation that comes to nothing. "Stopped loading" may be
 * about the document before, so it counts only while the navigation has sent no request; after
 * that, the request's own abortion does.
 */
final class LoadingEvents {
  private static final String CLEARED = "Clear-Site-Data header on '";

  private record Navigation(String loader, boolean sameDocument, boolean onNetwork) {}

  private final Frames frames;
  private final Consumer<TabEvent> listener;
  private final Map<String, Navigation> underWay = new HashMap<>();

  LoadingEvents(Frames frames, Consumer<TabEvent> listener) {
    this.frames = frames;
    this.listener = listener;
  }

  void onEvent(Session session, String method, JsonNode event) {
    String frame = event.path("frameId").asString("");
    String url = event.path("url").asString("");
    String request = event.path("requestId").asString("");
    Navigation navigation = underWay.get(frame);
    switch (method) {
      case "Page.frameAttached" ->
          frames.onAttached(session, frame, event.path("parentFrameId").asString(""));
      case "Page.frameDetached" -> {
        if (event.path("reason").asString("").equals("remove")) {
          underWay.remove(frame);
          frames.remove(frame);
        }
      }
      case "Page.frameRequestedNavigation" -> {
        switch (event.path("disposition").asString("")) {
          case "currentTab" -> emit(frame, Stage.REQUESTED, url);
          case "newTab", "newWindow" -> listener.accept(new TabEvent.PopupRequested());
          default -> {}
        }
      }
      case "Page.frameStartedNavigating" -> {
        String type = event.path("navigationType").asString("").toLowerCase(Locale.ROOT);
        String loader = event.path("loaderId").asString("");
        underWay.put(frame, new Navigation(loader, type.endsWith("samedocument"), false));
        emit(frame, Stage.STARTED, url);
      }
      case "Page.frameNavigated" -> onCommitted(session, event);
      case "Page.navigatedWithinDocument" -> {
        emit(frame, Stage.MOVED, url);
        if (navigation != null && navigation.sameDocument()) {
          abandon(frame);
        }
      }
      case "Page.frameStoppedLoading" -> {
        if (navigation == null) {
          emit(frame, Stage.LOADED, "");
        } else if (!navigation.onNetwork() && !navigation.sameDocument()) {
          abandon(frame);
        }
      }
      case "Page.lifecycleEvent" -> {
        switch (event.path("name").asString("")) {
          case "DOMContentLoaded" -> emit(frame, Stage.DOM_READY, "");
          case "load" -> emit(frame, Stage.LOADED, "");
          default -> {}
        }
      }
      case "Network.requestWillBeSent" -> onRequest(request, frame, event);
      case "Network.responseReceived" ->
          onResponse(request, event.path("response"), event.path("hasExtraInfo"));
      case "Network.loadingFinished" ->
          listener.accept(new TabEvent.RequestEnded(request, null, bytesOf(event)));
      case "Network.requestWillBeSentExtraInfo" ->
          listener.accept(new TabEvent.WireHeaders(request, false, () -> Heads.headers(event)));
      case "Network.responseReceivedExtraInfo" -> {
        // A challenge that the browser answers is no step of its own.
        int status = event.path("statusCode").asInt(0);
        if (status != 401 && status != 407) {
          listener.accept(new TabEvent.WireHeaders(request, true, () -> Heads.headers(event)));
        }
      }
      case "Network.loadingFailed" -> onFailed(request, event);
      default -> {}
    }
  }

  /** The header is kept out of a response's events, but what came of it is logged. */
  void onLogged(JsonNode entry) {
    String text = entry.path("text").asString("");
    int end = text.lastIndexOf("': Cleared");
    if (text.startsWith(CLEARED) && end > CLEARED.length()) {
      listener.accept(new TabEvent.DataCleared(text.substring(CLEARED.length(), end)));
    }
  }

  private void onCommitted(Session session, JsonNode event) {
    JsonNode frame = event.path("frame");
    String id = frame.path("id").asString("");
    underWay.remove(id);
    frames.onCommitted(session, id);
    if (frame.has("unreachableUrl")) {
      emit(id, Stage.FAILED, frame.path("unreachableUrl").asString(""));
      return;
    }
    emit(
        id,
        Stage.COMMITTED,
        frame.path("url").asString("") + frame.path("urlFragment").asString(""));
    if (event.path("type").asString("").equals("BackForwardCacheRestore")) {
      emit(id, Stage.LOADED, "");
    }
  }

  private void onRequest(String id, String frame, JsonNode event) {
    Navigation navigation = underWay.get(frame);
    if (navigation != null && navigation.loader().equals(id)) {
      underWay.put(frame, new Navigation(id, false, true));
    }
    if (event.has("redirectResponse")) {
      onResponse(id, event.path("redirectResponse"), event.path("redirectHasExtraInfo"));
      listener.accept(new TabEvent.RequestEnded(id, null, bytesOf(event.path("redirectResponse"))));
    }
    // A worker's script has no loader, and its end is reported to the worker alone.
    boolean forWorker = event.path("loaderId").asString("").isEmpty();
    Resource resource =
        switch (event.path("type").asString("")) {
          case "Document" -> Resource.DOCUMENT;
          case "Script", "Stylesheet" -> forWorker ? Resource.OTHER : Resource.CODE;
          case "Fetch", "XHR" -> Resource.DATA;
          default -> Resource.OTHER;
        };
    JsonNode request = event.path("request");
    listener.accept(
        new TabEvent.RequestSent(
            id,
            frame.isEmpty() ? frames.top() : frames.get(frame),
            request.path("method").asString(""),
            request.path("url").asString(""),
            resource,
            () -> Heads.ofRequest(event)));
  }

  private void onResponse(String id, JsonNode response, JsonNode wired) {
    int status = response.path("status").asInt(0);
    listener.accept(
        new TabEvent.Responded(
            id,
            status,
            response.path("mimeType").asString(""),
            () -> Heads.ofResponse(response, wired.asBoolean(false))));
  }

  private static long bytesOf(JsonNode event) {
    return (long) event.path("encodedDataLength").asDouble(0);
  }

  private void onFailed(String id, JsonNode event) {
    String error = event.path("errorText").asString("");
    boolean aborted = event.path("canceled").asBoolean(false) || error.equals("net::ERR_ABORTED");
    String reason =
        error.isEmpty() ? "blocked: " + event.path("blockedReason").asString("") : error;
    listener.accept(new TabEvent.RequestEnded(id, aborted ? null : reason, 0));
    if (aborted) {
      underWay.entrySet().stream()
          .filter(entry -> entry.getValue().loader().equals(id))
          .map(Map.Entry::getKey)
          .findAny()
          .ifPresent(this::abandon);
    }
  }

  private void abandon(String frame) {
    underWay.remove(frame);
    emit(frame, Stage.ABANDONED, "");
  }

  private void emit(String frame, Stage stage, String url) {
    if (frames.has(frame)) {
      listener.accept(new TabEvent.Loading(frames.get(frame), stage, url));
    }
  }
}
