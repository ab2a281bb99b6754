package dev.bridle.browser.cdp;

import dev.bridle.base.Json;
import dev.bridle.browser.Cookie;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cookies as the protocol writes them. */
final class Cookies {
  private Cookies() {}

  static Cookie read(JsonNode json) {
    JsonNode partition = json.path("partitionKey");
    return new Cookie(
        json.path("name").asString(""),
        json.path("value").asString(""),
        json.path("domain").asString(""),
        json.path("path").asString("/"),
        json.path("expires").asDouble(-1),
        json.path("httpOnly").asBoolean(false),
        json.path("secure").asBoolean(false),
        json.path("sameSite").asString(""),
        partition.isObject()
            ? new Cookie.Partition(
                partition.path("topLevelSite").asString(""),
                partition.path("hasCrossSiteAncestor").asBoolean(false))
            : null);
  }

  static ObjectNode write(Cookie cookie) {
    ObjectNode json =
        Json.object()
            .put("name", cookie.name())
            .put("value", cookie.value())
            .put("domain", cookie.domain())
            .put("path", cookie.path())
            .put("httpOnly", cookie.httpOnly())
            .put("secure", cookie.secure());
    if (cookie.expires() >= 0) {
      json.put("expires", cookie.expires());
    }
    Cookie.Partition partition = cookie.partition();
    if (partition != null) {
      json.putObject("partitionKey")
          .put("topLevelSite", partition.site())
          .put("hasCrossSiteAncestor", partition.crossSite());
    }
    return cookie.sameSite().isEmpty() ? json : json.put("sameSite", cookie.sameSite());
  }
}
