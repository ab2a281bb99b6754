package dev.bridle.browser.cdp;

import dev.bridle.base.Json;
import dev.bridle.browser.driver.Connection;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The address of one target: the browser, a tab, or a frame in a process of its own. */
record Session(Connection connection, String id) {
  CompletableFuture<JsonNode> ask(String method, ObjectNode parameters) {
    return connection.send(id, method, parameters);
  }

  CompletableFuture<JsonNode> ask(String method) {
    return ask(method, Json.object());
  }

  /** For a command whose failure can only mean that its target is gone, which events report. */
  void tell(String method, ObjectNode parameters) {
    var _ = ask(method, parameters);
  }

  void tell(String method) {
    tell(method, Json.object());
  }

  /** The session that a {@code Target.attachedToTarget} or {@code detached…} event is about. */
  Session named(JsonNode event) {
    return new Session(connection, event.path("sessionId").asString(""));
  }

  /**
   * Has each new target wait, before it runs anything, until it is told to. There is no filter,
   * because a worker that a filter excludes waits all the same, with nobody to tell it.
   */
  void holdNewTargets() {
    ObjectNode parameters =
        Json.object().put("autoAttach", true).put("waitForDebuggerOnStart", true);
    tell("Target.setAutoAttach", parameters.put("flatten", true));
  }

  /** Lets a held target that is of no interest run, and stops hearing from it. */
  void release(Session held) {
    var _ =
        held.ask("Runtime.runIfWaitingForDebugger")
            .thenRun(
                () -> tell("Target.detachFromTarget", Json.object().put("sessionId", held.id())));
  }
}
