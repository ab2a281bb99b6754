package dev.bridle.browser.cdp;

import dev.bridle.browser.Header;
import dev.bridle.browser.TabEvent.RequestHead;
import dev.bridle.browser.TabEvent.ResponseHead;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the heads of requests and responses out of network events. */
final class Heads {
  private Heads() {}

  static RequestHead ofRequest(JsonNode event) {
    return new RequestHead(
        (long) (event.path("wallTime").asDouble(0) * 1000),
        event.path("type").asString("other").toLowerCase(Locale.ROOT),
        headers(event.path("request")));
  }

  static ResponseHead ofResponse(JsonNode response, boolean wired) {
    return new ResponseHead(
        response.path("statusText").asString(""),
        response.path("protocol").asString(""),
        headers(response),
        wired);
  }

  /** A header that came several times has a line for each value. */
  static List<Header> headers(JsonNode holder) {
    return holder
        .path("headers")
        .propertyStream()
        .filter(header -> !header.getKey().startsWith(":"))
        .flatMap(header ->
            Stream.of(header.getValue().asString("").split("\n", -1))
                .map(value -> new Header(header.getKey(), value)))
        .toList();
  }
}
