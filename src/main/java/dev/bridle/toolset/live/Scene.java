package dev.bridle.toolset.live;

import dev.bridle.base.Json;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.workspace.Handoff;
import dev.bridle.workspace.Workspace;
import dev.bridle.workspace.view.Screen;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a viewer needs beside the picture. The browser is asked nothing for it. */
final class Scene {
  private static final int LONGEST = 2000;

  private Scene() {}

  static ObjectNode closed() {
    return Json.object().put("open", false);
  }

  static ObjectNode of(Workspace workspace, Optional<Handoff> handoff) {
    Screen screen = workspace.screen();
    Tab tab = screen.tab().orElse(null);
    ObjectNode scene = closed();
    if (tab != null) {
      scene.put("open", true).put("tab", tab.id()).put("url", shown(tab.url()));
      scene.put("loading", tab.loads().destination().isPresent());
      scene.put("recording", workspace.recorder().isRecording());
      ArrayNode tabs = scene.putArray("tabs");
      screen.tabs().map(Tabs::all).stream()
          .flatMap(all -> all.stream())
          .forEach(each -> tabs.addObject().put("id", each.id()).put("url", shown(each.url())));
      tab.dialog()
          .ifPresent(dialog ->
              scene
                  .putObject("dialog")
                  .put("type", dialog.type())
                  .put("message", shown(dialog.message()))
                  .put("suggestion", shown(dialog.suggestion())));
    }
    handoff.ifPresent(on ->
        scene
            .putObject("handoff")
            .put("reason", on.reason())
            .put("until", on.until().toEpochMilli()));
    return scene;
  }

  private static String shown(String text) {
    return Texts.shorten(Concealed.mask(text), LONGEST);
  }
}
