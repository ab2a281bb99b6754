package dev.bridle.workspace.logins.exchange;

import dev.bridle.base.Json;
import dev.bridle.base.JsonTrees;
import dev.bridle.text.Texts;
import dev.bridle.workspace.logins.Place;
import dev.bridle.workspace.logins.SiteData;
import dev.bridle.workspace.logins.SiteStorage;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Playwright's storageState JSON. A bare list of cookies, as extensions export, is read too. */
public final class StorageState {
  /** A site's text may hold half a surrogate pair, which only an escape can carry. */
  private static final JsonFactory ASCII =
      JsonFactory.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES)
          .build();

  private StorageState() {}

  static SiteData read(String text) {
    JsonNode json = parse(text);
    var root = new Part(json.isArray() ? Json.object().set("cookies", json) : json, "");
    if (!root.has("cookies") && !root.has("origins")) {
      throw LoginFile.invalid(
          "This JSON has neither cookies nor origins.", "Give a Playwright storageState file.");
    }
    return new SiteData(
        root.list("cookies").stream().map(JsonCookies::read).toList(),
        root.list("origins").stream().map(StorageState::storage).toList(),
        List.of());
  }

  /** The format knows no frames: an origin has its page's storage, or else its newest frame's. */
  public static List<SiteStorage> held(SiteData data) {
    Map<String, SiteStorage> byOrigin = new LinkedHashMap<>();
    for (SiteStorage storage : data.lasting()) {
      byOrigin.merge(
          storage.place().origin(), storage, (old, next) -> old.place().isFramed() ? next : old);
    }
    return byOrigin.values().stream().filter(storage -> !storage.isEmpty()).toList();
  }

  public static String write(SiteData data) {
    ObjectNode json = Json.object();
    json.putArray("cookies").addAll(data.cookies().stream().map(JsonCookies::write).toList());
    json.putArray("origins").addAll(held(data).stream().map(StorageState::write).toList());
    return ascii(json) + "\n";
  }

  private static JsonNode parse(String text) {
    try {
      return Json.parse(text);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw LoginFile.invalid(
          "The JSON is broken" + where + ".", "Correct it, or export it again.");
    }
  }

  private static SiteStorage storage(Part part) {
    String origin =
        Place.originOf(part.text("origin").strip())
            .orElseThrow(() -> part.wrong("origin", "an http or https origin"));
    Map<String, String> items = new LinkedHashMap<>();
    for (Part item : part.list("localStorage")) {
      items.put(pack(item.text("name")), pack(item.text("value")));
    }
    Map<String, String> databases = new LinkedHashMap<>();
    for (Part database : part.list("indexedDB")) {
      if (database.number("version", 0) < 1) {
        throw database.wrong("version", "1 or more");
      }
      if (!database.has("stores")) {
        throw database.wrong("stores", "a list");
      }
      for (Part store : database.list("stores")) {
        var _ = store.text("name");
        var _ = store.list("records");
      }
      databases.put(database.text("name"), ascii(database.json()));
    }
    return new SiteStorage(Place.of(origin), items, databases);
  }

  private static ObjectNode write(SiteStorage storage) {
    ObjectNode json = Json.object().put("origin", storage.place().origin());
    var items = json.putArray("localStorage");
    storage
        .items()
        .forEach((name, value) ->
            items.addObject().put("name", unpack(name)).put("value", unpack(value)));
    if (!storage.databases().isEmpty()) {
      json.putArray("indexedDB")
          .addAll(storage.databases().values().stream().map(Json::parse).toList());
    }
    return json;
  }

  /** See {@link SiteStorage#items}. */
  private static String pack(String text) {
    return Texts.wellFormed(text).equals(text) && !text.startsWith(SiteStorage.QUOTED)
        ? text
        : SiteStorage.QUOTED + ascii(Json.array().add(text).get(0));
  }

  private static String unpack(String text) {
    return text.startsWith(SiteStorage.QUOTED) ? Json.parse(text.substring(1)).asString() : text;
  }

  private static String ascii(JsonNode json) {
    var text = new StringWriter();
    try (JsonGenerator generator = ASCII.createGenerator(ObjectWriteContext.empty(), text)) {
      JsonTrees.write(generator, json, UnaryOperator.identity());
    }
    return text.toString();
  }
}
