package dev.bridle.browser.extension;

import dev.bridle.base.Json;
import dev.bridle.browser.Header;
import dev.bridle.browser.Size;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.TabEvent.Stage;
import dev.bridle.browser.driver.ConsoleFormat;
import dev.bridle.browser.driver.NetworkErrors;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Translates what the extension reports of a tab, on the socket's thread. */
final class TabEvents {
  private TabEvents() {}

  static void translate(ExtensionTab tab, String name, JsonNode event) {
    ExtensionFrame frame = tab.frame(event.path("frame").asLong(0));
    switch (name) {
      case "loading" -> {
        Stage stage = Stage.valueOf(text(event, "stage"));
        if (stage == Stage.COMMITTED || stage == Stage.FAILED) {
          tab.detachBelow(frame);
        }
        tab.emit(new TabEvent.Loading(frame, stage, text(event, "url")));
      }
      case "detached" -> {
        tab.detach(frame);
        tab.emit(new TabEvent.Loading(frame, Stage.ABANDONED, ""));
      }
      case "request" -> tab.emit(request(frame, event));
      case "response" -> tab.emit(response(event));
      case "requestEnded" -> {
        String error = event.has("error") ? NetworkErrors.name(text(event, "error")) : null;
        tab.emit(
            new TabEvent.RequestEnded(text(event, "id"), error, event.path("bytes").asLong(0)));
      }
      case "dialog" -> {
        var dialog =
            new TabEvent.DialogOpened(
                text(event, "type"), text(event, "message"), text(event, "suggestion"));
        tab.emit(dialog);
        tab.gate().onDialogOpened(dialog);
      }
      case "dialogClosed" -> {
        tab.gate().onDialogClosed();
        tab.emit(new TabEvent.DialogClosed());
      }
      case "log" -> tab.emit(logged(event));
      case "size" ->
          tab.onResized(new Size(event.path("width").asInt(0), event.path("height").asInt(0)));
      case "reported" -> tab.emit(new TabEvent.Reported(frame, text(event, "text")));
      case "chooser" ->
          tab.emit(
              new TabEvent.ChooserOpened(
                  (files, deadline) -> frame.give(Json.object(), files, deadline)));
      case "popup" -> tab.emit(new TabEvent.PopupRequested());
      case "popupBlocked" -> tab.remark(Gap.GESTURES.remark());
      case "download" -> tab.remark("A download began. " + Gap.DOWNLOADS.instead());
      default -> {}
    }
  }

  private static TabEvent request(ExtensionFrame frame, JsonNode event) {
    String type = text(event, "type");
    return new TabEvent.RequestSent(
        text(event, "id"),
        frame,
        text(event, "method"),
        text(event, "url"),
        switch (type) {
          case "document" -> TabEvent.Resource.DOCUMENT;
          case "script", "stylesheet" -> TabEvent.Resource.CODE;
          case "fetch" -> TabEvent.Resource.DATA;
          default -> TabEvent.Resource.OTHER;
        },
        () -> new TabEvent.RequestHead(at(event), type, List.of()));
  }

  private static TabEvent response(JsonNode event) {
    return new TabEvent.Responded(
        text(event, "id"),
        event.path("status").asInt(0),
        text(event, "type"),
        () ->
            new TabEvent.ResponseHead(
                text(event, "statusText"),
                text(event, "protocol"),
                event
                    .path("headers")
                    .valueStream()
                    .map(header -> new Header(text(header, "name"), text(header, "value")))
                    .toList(),
                false));
  }

  private static TabEvent logged(JsonNode event) {
    List<String> values =
        event.path("values").valueStream().map(value -> value.asString("")).toList();
    return new TabEvent.Logged(
        text(event, "level"),
        ConsoleFormat.join(values),
        text(event, "source"),
        event.path("uncaught").asBoolean(false),
        event.path("type").asString(text(event, "level")),
        values,
        at(event));
  }

  private static long at(JsonNode event) {
    return event.path("at").asLong(0);
  }

  private static String text(JsonNode event, String name) {
    return event.path(name).asString("");
  }
}
