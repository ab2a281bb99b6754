package dev.bridle.workspace;

import dev.bridle.base.Json;
import dev.bridle.page.Layout;
import dev.bridle.store.Format;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the next process needs to go on with a workspace.
 *
 * @param options the workspace's own choices
 * @param page where its current tab is, or last was
 * @param running its browser, if that outlives a process
 * @param handoff of that browser
 */
record WorkspaceRecord(
    JsonNode options, @Nullable String page, @Nullable Running running, @Nullable Handoff handoff) {
  static final Format FORMAT = new Format("workspace", 1);
  static final WorkspaceRecord EMPTY = new WorkspaceRecord(Json.object(), null, null, null);

  /**
   * A browser that another process can connect to.
   *
   * @param reserved the number below which refs are spoken for, should the store lose its count
   * @param downloads the ids of the latest that a reply has told of; every server sees each
   * @param onPage false while the browser has yet to go back to the record's page
   * @param confinement stands for the way out that it was opened with; empty if it has no rules
   */
  record Running(
      String address,
      Layout layout,
      JsonNode refs,
      int reserved,
      List<String> downloads,
      boolean onPage,
      String confinement) {}

  static WorkspaceRecord fromJson(JsonNode json) {
    JsonNode browser = json.path("browser");
    return new WorkspaceRecord(
        json.has("options") ? json.path("options") : Json.object(),
        json.path("page").stringValue(null),
        browser.isObject()
            ? new Running(
                browser.path("address").asString(""),
                Layout.fromJson(browser.path("tabs")),
                browser.path("refs"),
                browser.path("reserved").asInt(1),
                browser.path("downloads").valueStream().map(id -> id.asString("")).toList(),
                browser.path("on_page").asBoolean(true),
                browser.path("confinement").asString(""))
            : null,
        Handoff.fromJson(json.path("handoff")));
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().set("options", options).put("page", page);
    if (running != null) {
      ObjectNode browser = json.putObject("browser");
      running.downloads().forEach(browser.putArray("downloads")::add);
      browser
          .put("reserved", running.reserved())
          .put("address", running.address())
          .put("on_page", running.onPage())
          .put("confinement", running.confinement())
          .set("tabs", running.layout().toJson())
          .set("refs", running.refs());
    }
    return handoff == null ? json : json.set("handoff", handoff.toJson());
  }

  @Nullable String address() {
    return running == null ? null : running.address();
  }

  /** For a process that must keep off the page and the browser of another. */
  WorkspaceRecord optionsOnly() {
    return new WorkspaceRecord(options, null, null, null);
  }
}
