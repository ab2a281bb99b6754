package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.base.Linker;
import dev.bridle.browser.driver.Refusal;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tab in which {@code keeper/main.js} looks after dialogs. It is outside the context that pages
 * load in, so that none of them can reach it.
 */
final class Keeper {
  private static final String PORT = "browserPort";

  private final Session root;
  private final String targetId;
  private volatile CompletableFuture<Session> session = new CompletableFuture<>();
  private volatile boolean wanted;

  Keeper(Session root, String targetId) {
    this.root = root;
    this.targetId = targetId;
  }

  static Keeper create(Session root, Deadline deadline) {
    ObjectNode blank = Json.object().put("url", "about:blank").put("background", true);
    JsonNode created = deadline.await(root.ask("Target.createTarget", blank), "a new tab");
    return new Keeper(root, created.path("targetId").asString(""));
  }

  String targetId() {
    return targetId;
  }

  /** Whether a target that was attached is this one. */
  boolean is(String other) {
    return wanted && targetId.equals(other);
  }

  void attach() {
    wanted = true;
    session =
        root.ask("Target.attachToTarget", about().put("flatten", true)).thenApply(root::named);
  }

  void install(Deadline deadline) {
    String script = Linker.link("keeper/main.js");
    var exposed = root.ask("Target.exposeDevToolsProtocol", about().put("bindingName", PORT));
    try {
      deadline.await(exposed, "a new tab");
      JsonNode answer = deadline.await(evaluate(script + ".install(" + PORT + ")"), "a new tab");
      if (answer.has("exceptionDetails")) {
        throw new IllegalStateException("The keeper threw " + answer.path("exceptionDetails"));
      }
    } catch (Refusal _) {
      // A browser that forbids this still works, short of dialogs that outlast a connection.
    }
  }

  /** The open dialogs' events, by tab. None if the keeper has gone. */
  CompletableFuture<JsonNode> dialogs() {
    return valueOf("keeper.dialogs()").exceptionally(_ -> Json.object());
  }

  /** Whether the tab had a dialog. */
  boolean answer(String tab, ObjectNode answer, Deadline deadline) {
    String call = "keeper.answer(" + Json.quote(tab) + "," + Json.text(answer) + ")";
    return deadline.await(valueOf(call), "the dialog to close").asBoolean(false);
  }

  void close() {
    root.tell("Target.closeTarget", about());
  }

  private CompletableFuture<JsonNode> valueOf(String expression) {
    return evaluate(expression).thenApply(answer -> answer.path("result").path("value"));
  }

  private CompletableFuture<JsonNode> evaluate(String expression) {
    return session.thenCompose(tab -> tab.ask("Runtime.evaluate", CdpFrame.evaluation(expression)));
  }

  private ObjectNode about() {
    return Json.object().put("targetId", targetId);
  }
}
