package dev.bridle.toolset.admin;

import static io.javalin.http.HandlerType.GET;

import dev.bridle.action.reading.ListSecrets;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Grant;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.config.Type.Kind;
import dev.bridle.file.Links;
import dev.bridle.server.console.Pages;
import dev.bridle.server.http.Route;
import dev.bridle.text.Concealed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What belongs to no workspace: the server itself, its secrets and its settings. */
record ServerRoutes(Office office) {
  List<Route> routes() {
    return List.of(
        Endpoints.of(GET, "/server", _ -> server()),
        Endpoints.of(
            GET,
            "/secrets",
            _ -> Shape.write(ListSecrets.of(office.engine().secrets(), Grant.ALL))),
        Endpoints.of(GET, "/settings", _ -> settings()));
  }

  private JsonNode server() {
    Settings settings = office.engine().settings();
    return Json.object()
        .put("version", Resources.version())
        .put("toolset", settings.get(Keys.TOOLSET))
        .put(
            "base_url",
            office
                .engine()
                .workspaces()
                .cabinet()
                .links()
                .map(Links::base)
                .filter(base -> base.contains("://"))
                .orElse(null))
        .put("grid_console", Pages.gridConsole(settings).orElse(null));
  }

  /** A key's first word is its section. */
  private JsonNode settings() {
    Map<String, ArrayNode> sections = new LinkedHashMap<>();
    for (Setting<?> setting : Keys.all()) {
      String[] words = setting.key().split("\\.", 2);
      sections
          .computeIfAbsent(words.length == 1 ? "general" : words[0], _ -> Json.array())
          .add(describe(setting, words[words.length - 1]));
    }
    ObjectNode all = Json.object();
    ArrayNode list = all.putArray("sections");
    sections.forEach(
        (name, settings) -> list.addObject().put("name", name).set("settings", settings));
    return all;
  }

  private ObjectNode describe(Setting<?> setting, String name) {
    Settings settings = office.engine().settings();
    ObjectNode json =
        Json.object()
            .put("key", setting.key())
            .put("name", name)
            .put("description", setting.doc())
            .put("source", settings.source(setting).orElse("default"));
    return setting.is(Kind.SECRET) || setting.is(Kind.FILE_ONLY)
        ? json.putNull("value")
            .put("sensitive", true)
            .put("set", settings.source(setting).isPresent())
        : json.put("value", settings.text(setting).map(Concealed::mask).orElse(null));
  }
}
