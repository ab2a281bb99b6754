package dev.bridle.browser.bidi;

import dev.bridle.browser.Header;
import dev.bridle.browser.TabEvent.RequestHead;
import dev.bridle.browser.TabEvent.ResponseHead;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Reads the heads of requests and responses out of network events. */
final class Heads {
  private Heads() {}

  static RequestHead ofRequest(JsonNode event) {
    JsonNode request = event.path("request");
    return new RequestHead(
        event.path("timestamp").asLong(0),
        event.path("navigation").isString() ? "document" : typeOf(request),
        headers(request));
  }

  static ResponseHead ofResponse(JsonNode response) {
    return new ResponseHead(
        response.path("statusText").asString(""),
        response.path("protocol").asString(""),
        headers(response),
        false);
  }

  private static String typeOf(JsonNode request) {
    String destination = request.path("destination").asString("");
    return switch (destination) {
      case "document", "frame", "iframe" -> "document";
      case "style" -> "stylesheet";
      case "script", "worker", "sharedworker", "serviceworker" -> "script";
      case "audio", "video", "track" -> "media";
      case "image", "font", "manifest" -> destination;
      case "" ->
          switch (request.path("initiatorType").asString("")) {
            case "xmlhttprequest" -> "xhr";
            case "fetch" -> "fetch";
            case "beacon", "ping" -> "ping";
            default -> "other";
          };
      default -> "other";
    };
  }

  private static List<Header> headers(JsonNode holder) {
    return holder
        .path("headers")
        .valueStream()
        .map(header ->
            new Header(
                header.path("name").asString(""), header.path("value").path("value").asString("")))
        .toList();
  }
}
