package dev.bridle.browser.bidi;

import dev.bridle.base.Json;
import dev.bridle.browser.Cookie;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cookies as the protocol writes them. */
final class Cookies {
  private Cookies() {}

  static Cookie read(JsonNode json) {
    return new Cookie(
        json.path("name").asString(""),
        json.path("value").path("value").asString(""),
        json.path("domain").asString(""),
        json.path("path").asString("/"),
        json.path("expiry").asDouble(-1),
        json.path("httpOnly").asBoolean(false),
        json.path("secure").asBoolean(false),
        switch (json.path("sameSite").asString("")) {
          case "strict" -> "Strict";
          case "lax" -> "Lax";
          case "none" -> "None";
          default -> "";
        });
  }

  static ObjectNode write(Cookie cookie) {
    ObjectNode json =
        Json.object()
            .put("name", cookie.name())
            .put("domain", cookie.domain())
            .put("path", cookie.path())
            .put("httpOnly", cookie.httpOnly())
            .put("secure", cookie.secure());
    json.putObject("value").put("type", "string").put("value", cookie.value());
    if (cookie.expires() >= 0) {
      json.put("expiry", (long) cookie.expires());
    }
    return cookie.sameSite().isEmpty()
        ? json
        : json.put("sameSite", cookie.sameSite().toLowerCase(Locale.ROOT));
  }
}
