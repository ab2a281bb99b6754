package dev.bridle.workspace.logins.exchange;

import dev.bridle.base.Json;
import dev.bridle.browser.Cookie;
import dev.bridle.workspace.logins.Place;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A cookie as Playwright writes it, and as Puppeteer, Selenium and extensions vary that. */
final class JsonCookies {
  private static final String PARTITION = "partitionKey";
  private static final String CROSS_SITE = "_crHasCrossSiteAncestor";
  private static final List<String> EXPIRY = List.of("expires", "expirationDate", "expiry");

  private JsonCookies() {}

  static Cookie read(Part part) {
    String name = part.text("name");
    Optional<String> origin = Place.originOf(part.text("url", "").strip());
    String host =
        part.text("domain", origin.map(each -> each.replaceFirst(".*//", "")).orElse("")).strip();
    boolean subdomains = part.has("hostOnly") ? !part.flag("hostOnly") : host.startsWith(".");
    String path = part.text("path", "/").strip();
    if (!path.isEmpty() && !path.startsWith("/")) {
      throw part.wrong("path", "a path that starts with /");
    }
    String expiry = EXPIRY.stream().filter(part::has).findFirst().orElse("expires");
    boolean secure =
        part.has("secure") ? part.flag("secure") : origin.orElse("").startsWith("https:");
    String sameSite = sameSite(part);
    return new Cookie(
        name,
        part.text("value"),
        CookieFields.domain(host, subdomains)
            .orElseThrow(() -> part.wrong("domain", "a host name")),
        path.isEmpty() ? "/" : path,
        CookieFields.expiry(part.number(expiry, -1)),
        part.flag("httpOnly"),
        secure,
        // Firefox says None where a site said nothing. Chrome would refuse that, unless secure.
        sameSite.equals("None") && !secure ? "" : sameSite,
        partition(part));
  }

  static ObjectNode write(Cookie cookie) {
    ObjectNode json =
        Json.object()
            .put("name", cookie.name())
            .put("value", cookie.value())
            .put("domain", cookie.domain())
            .put("path", cookie.path())
            .put("expires", cookie.expires() < 0 ? -1 : (long) cookie.expires())
            .put("httpOnly", cookie.httpOnly())
            .put("secure", cookie.secure())
            .put("sameSite", cookie.sameSite().isEmpty() ? "Lax" : cookie.sameSite());
    Cookie.Partition partition = cookie.partition();
    return partition == null
        ? json
        : json.put(PARTITION, partition.site()).put(CROSS_SITE, partition.crossSite());
  }

  private static String sameSite(Part part) {
    return switch (part.text("sameSite", "").strip().toLowerCase(Locale.ROOT)) {
      case "strict" -> "Strict";
      case "lax" -> "Lax";
      case "none", "no_restriction" -> "None";
      case "", "unspecified", "default" -> "";
      default -> throw part.wrong("sameSite", "Strict, Lax or None");
    };
  }

  private static Cookie.@Nullable Partition partition(Part part) {
    boolean nested = part.json().path(PARTITION).isObject();
    Part holder = nested ? part.part(PARTITION) : part;
    String field = nested ? "topLevelSite" : PARTITION;
    String crossSite = nested ? "hasCrossSiteAncestor" : CROSS_SITE;
    String site = holder.text(field, "").strip();
    return site.isEmpty()
        ? null
        : new Cookie.Partition(
            Place.originOf(site).orElseThrow(() -> holder.wrong(field, "an http or https site")),
            !holder.has(crossSite) || holder.flag(crossSite));
  }
}
