package dev.bridle.browser.extension;

import dev.bridle.base.Json;
import dev.bridle.browser.Cookie;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cookies as the WebExtension API writes them. */
final class Cookies {
  private Cookies() {}

  static Cookie read(JsonNode cookie) {
    JsonNode partition = cookie.path("partitionKey");
    return new Cookie(
        cookie.path("name").asString(""),
        cookie.path("value").asString(""),
        cookie.path("domain").asString(""),
        cookie.path("path").asString("/"),
        cookie.path("expirationDate").asDouble(-1),
        cookie.path("httpOnly").asBoolean(false),
        cookie.path("secure").asBoolean(false),
        switch (cookie.path("sameSite").asString("")) {
          case "strict" -> "Strict";
          case "lax" -> "Lax";
          case "no_restriction" -> "None";
          default -> "";
        },
        partition.isObject()
            ? new Cookie.Partition(
                partition.path("topLevelSite").asString(""),
                partition.path("hasCrossSiteAncestor").asBoolean(false))
            : null);
  }

  static ObjectNode write(Cookie cookie) {
    String host = cookie.domain().replaceFirst("^\\.", "");
    ObjectNode json = Json.object().put("name", cookie.name()).put("value", cookie.value());
    json.put("url", (cookie.secure() ? "https://" : "http://") + host + "/");
    json.put("path", cookie.path())
        .put("httpOnly", cookie.httpOnly())
        .put("secure", cookie.secure());
    if (!host.equals(cookie.domain())) {
      json.put("domain", host);
    }
    if (cookie.expires() >= 0) {
      json.put("expirationDate", cookie.expires());
    }
    if (!cookie.sameSite().isEmpty()) {
      json.put(
          "sameSite", cookie.sameSite().toLowerCase(Locale.ROOT).replace("none", "no_restriction"));
    }
    if (cookie.partition() != null) {
      ObjectNode key =
          json.putObject("partitionKey").put("topLevelSite", cookie.partition().site());
      // Left out, Firefox works it out from the two sites.
      if (cookie.partition().crossSite()) {
        key.put("hasCrossSiteAncestor", true);
      }
    }
    return json;
  }
}
