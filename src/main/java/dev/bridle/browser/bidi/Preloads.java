package dev.bridle.browser.bidi;

import dev.bridle.base.Json;
import dev.bridle.base.Linker;
import dev.bridle.browser.PageScripts;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What runs in every document: the page scripts, and this driver's own under {@code js/bidi}. */
final class Preloads {
  static final String SANDBOX = "bridle";

  private final String hooks;
  private final String isolated;

  Preloads(PageScripts scripts) {
    this.hooks = "()=>{" + scripts.hooks() + "}";
    // The driver's listeners go first, so that the page script hears only what the page does.
    this.isolated =
        "(report)=>{if(globalThis.bridle)return;%s.install(report);%s}"
            .formatted(Linker.link("bidi/main.js"), scripts.isolated());
  }

  /** The scripts run in the order in which they were added. */
  CompletableFuture<JsonNode> install(Remote remote) {
    String add = "script.addPreloadScript";
    return remote
        .ask(add, Json.object().put("functionDeclaration", hooks))
        .thenCompose(_ -> remote.ask(add, isolated().put("sandbox", SANDBOX)));
  }

  /** The function that sets up a sandbox, with the channel on which it reports. */
  ObjectNode isolated() {
    ObjectNode call = Json.object().put("functionDeclaration", isolated);
    ObjectNode channel = call.putArray("arguments").addObject().put("type", "channel");
    channel.putObject("value").put("channel", SANDBOX);
    return call;
  }
}
