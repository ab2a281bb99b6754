package dev.bridle.workspace.logins;

import dev.bridle.base.Json;
import dev.bridle.browser.Cookie;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the store holds, and its JSON.
 *
 * @param waiting the origins that the browser has yet to be given, for a server that resumes it
 */
record Saved(SiteData data, Set<String> waiting) {
  static final Saved NOTHING = new Saved(SiteData.NONE, Set.of());

  static Saved read(JsonNode json) {
    return new Saved(
        new SiteData(
            json.path("cookies").valueStream().map(Saved::readCookie).toList(),
            json.path("lasting").valueStream().map(Saved::readStorage).toList(),
            json.path("session").valueStream().map(Saved::readStorage).toList()),
        Set.copyOf(texts(json.path("waiting"))));
  }

  ObjectNode write() {
    ObjectNode json = Json.object();
    json.putArray("cookies").addAll(data.cookies().stream().map(Saved::write).toList());
    json.putArray("lasting").addAll(data.lasting().stream().map(Saved::write).toList());
    json.putArray("session").addAll(data.session().stream().map(Saved::write).toList());
    waiting.forEach(json.putArray("waiting")::add);
    return json;
  }

  /** Pairs, not an object: a site's names may be longer than a parser allows. */
  static ArrayNode pairs(Map<String, String> items) {
    ArrayNode pairs = Json.array();
    items.forEach((name, value) -> pairs.addArray().add(name).add(value));
    return pairs;
  }

  /** The items with these pairs put in. A pair whose value is null removes its item. */
  static Map<String, String> changed(Map<String, String> items, JsonNode pairs) {
    Map<String, String> changed = new LinkedHashMap<>(items);
    for (JsonNode pair : pairs) {
      if (pair.path(1).isString()) {
        changed.put(pair.path(0).asString(""), pair.path(1).asString());
      } else {
        changed.remove(pair.path(0).asString(""));
      }
    }
    return changed;
  }

  static List<String> texts(JsonNode array) {
    return array.valueStream().map(text -> text.asString("")).toList();
  }

  private static SiteStorage readStorage(JsonNode json) {
    return new SiteStorage(
        new Place(json.path("origin").asString(""), texts(json.path("around"))),
        changed(Map.of(), json.path("items")),
        changed(Map.of(), json.path("databases")));
  }

  private static ObjectNode write(SiteStorage storage) {
    ObjectNode json = Json.object().put("origin", storage.place().origin());
    storage.place().around().forEach(json.putArray("around")::add);
    return json.set("items", pairs(storage.items())).set("databases", pairs(storage.databases()));
  }

  private static Cookie readCookie(JsonNode json) {
    return new Cookie(
        json.path("name").asString(""),
        json.path("value").asString(""),
        json.path("domain").asString(""),
        json.path("path").asString("/"),
        json.path("expires").asDouble(-1),
        json.path("httpOnly").asBoolean(false),
        json.path("secure").asBoolean(false),
        json.path("sameSite").asString(""),
        json.has("site")
            ? new Cookie.Partition(
                json.path("site").asString(""), json.path("crossSite").asBoolean(false))
            : null);
  }

  private static ObjectNode write(Cookie cookie) {
    ObjectNode json =
        Json.object()
            .put("name", cookie.name())
            .put("value", cookie.value())
            .put("domain", cookie.domain())
            .put("path", cookie.path())
            .put("expires", cookie.expires())
            .put("httpOnly", cookie.httpOnly())
            .put("secure", cookie.secure())
            .put("sameSite", cookie.sameSite());
    Cookie.Partition partition = cookie.partition();
    return partition == null
        ? json
        : json.put("site", partition.site()).put("crossSite", partition.crossSite());
  }
}
