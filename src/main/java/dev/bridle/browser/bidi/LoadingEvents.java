package dev.bridle.browser.bidi;

import dev.bridle.browser.TabEvent;
import dev.bridle.browser.TabEvent.Resource;
import dev.bridle.browser.TabEvent.Stage;
import dev.bridle.browser.driver.NetworkErrors;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Translates the events of navigation and network, on the connection's thread.
 *
 * <p>Firefox is silent about most navigations that come to nothing, so that is read from the fate
 * of their requests.
 */
final class LoadingEvents {
  private static final Pattern ERROR_PAGE =
      Pattern.compile("about:(neterror|certerror|blocked|httpsonlyerror)\\b");

  /** An address for another program starts a navigation that never ends. */
  private static final Pattern LOADABLE =
      Pattern.compile("$|(https?|about|blob|data|file|view-source):");

  private record Navigation(String id, String url) {}

  private final BidiTab tab;
  private final Map<BidiFrame, Navigation> underWay = new HashMap<>();

  LoadingEvents(BidiTab tab) {
    this.tab = tab;
  }

  void on(BidiFrame frame, String method, JsonNode event) {
    String url = event.path("url").asString("");
    switch (method) {
      case "browsingContext.navigationStarted" -> {
        underWay.put(frame, new Navigation(event.path("navigation").asString(""), url));
        if (LOADABLE.matcher(url).lookingAt()) {
          emit(frame, Stage.STARTED, url);
        }
      }
      case "browsingContext.navigationCommitted" -> onCommitted(frame, url);
      case "browsingContext.navigationFailed", "browsingContext.navigationAborted" ->
          abandon(frame, event);
      case "browsingContext.fragmentNavigated", "browsingContext.historyUpdated" ->
          emit(frame, Stage.MOVED, url);
      // An error page has no load event.
      case "browsingContext.domContentLoaded" ->
          emit(frame, ERROR_PAGE.matcher(url).lookingAt() ? Stage.LOADED : Stage.DOM_READY, "");
      case "browsingContext.load" -> emit(frame, Stage.LOADED, "");
      case "network.beforeRequestSent" -> onRequest(frame, event);
      case "network.responseStarted" -> onResponse(frame, event);
      case "network.responseCompleted" -> {
        onResponse(frame, event);
        long bytes = event.path("response").path("bytesReceived").asLong(0);
        tab.emit(new TabEvent.RequestEnded(requestOf(event), null, bytes));
      }
      case "network.fetchError" -> onFailed(frame, event);
      default -> {}
    }
  }

  /** Ends the navigation that the event is about, if that is the one under way. */
  void abandon(BidiFrame frame, JsonNode event) {
    Navigation navigation = underWay.get(frame);
    if (navigation != null && navigation.id().equals(event.path("navigation").asString(""))) {
      underWay.remove(frame);
      emit(frame, Stage.ABANDONED, "");
    }
  }

  void forget(BidiFrame frame) {
    underWay.remove(frame);
  }

  private void onCommitted(BidiFrame frame, String url) {
    Navigation navigation = underWay.remove(frame);
    tab.context().browser().router().removeChildren(frame);
    if (url.startsWith("about:tabcrashed")) {
      var _ = tab.onCrashed();
    } else if (ERROR_PAGE.matcher(url).lookingAt()) {
      emit(frame, Stage.FAILED, navigation == null ? "" : navigation.url());
    } else {
      emit(frame, Stage.COMMITTED, url);
    }
  }

  private void onRequest(BidiFrame frame, JsonNode event) {
    JsonNode request = event.path("request");
    String url = request.path("url").asString("");
    boolean isDocument = event.path("navigation").isString();
    if (isDocument) {
      // After a redirect, this is the address that an error page stands for.
      underWay.computeIfPresent(frame, (_, navigation) -> new Navigation(navigation.id(), url));
    }
    tab.emit(
        new TabEvent.RequestSent(
            requestOf(event),
            frame,
            request.path("method").asString(""),
            url,
            isDocument ? Resource.DOCUMENT : resourceOf(request),
            () -> Heads.ofRequest(event)));
  }

  private static Resource resourceOf(JsonNode request) {
    return switch (request.path("destination").asString("")) {
      case "script", "style" -> Resource.CODE;
      case "" ->
          request.path("initiatorType").asString("").matches("beacon|ping")
              ? Resource.OTHER
              : Resource.DATA;
      default -> Resource.OTHER;
    };
  }

  private void onResponse(BidiFrame frame, JsonNode event) {
    JsonNode response = event.path("response");
    int status = response.path("status").asInt(0);
    String type = response.path("mimeType").asString("").split(";", -1)[0];
    tab.emit(
        new TabEvent.Responded(requestOf(event), status, type, () -> Heads.ofResponse(response)));
    if (response
        .path("headers")
        .valueStream()
        .anyMatch(header -> header.path("name").asString("").equalsIgnoreCase("clear-site-data"))) {
      tab.emit(new TabEvent.DataCleared(response.path("url").asString("")));
    }
    if (status == 204 || status == 205) {
      abandon(frame, event);
    }
  }

  private void onFailed(BidiFrame frame, JsonNode event) {
    String error = event.path("errorText").asString("");
    boolean aborted = error.equals(NetworkErrors.ABORTED);
    tab.emit(
        new TabEvent.RequestEnded(requestOf(event), aborted ? null : NetworkErrors.name(error), 0));
    if (aborted) {
      abandon(frame, event);
    }
  }

  private static String requestOf(JsonNode event) {
    return event.path("request").path("request").asString("");
  }

  private void emit(BidiFrame frame, Stage stage, String url) {
    tab.emit(new TabEvent.Loading(frame, stage, url));
  }
}
