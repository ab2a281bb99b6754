package dev.bridle.server.mcp;

import dev.bridle.base.Json;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Requests to clients that await their response, in the revisions where a server may send any. */
final class Questions {
  /** A session's scope is signed for its subject, so nobody else can answer. */
  private record Key(String scope, String id) {}

  private final Map<Key, CompletableFuture<Boolean>> open = new ConcurrentHashMap<>();

  CompletableFuture<Boolean> ask(String question, Connection connection) {
    var key = new Key(connection.scope(), UUID.randomUUID().toString());
    var answer = new CompletableFuture<Boolean>();
    open.put(key, answer);
    connection.send(message().put("id", key.id).setAll(Elicitation.request(question)));
    var _ =
        answer.thenRun(() -> {
          if (open.remove(key) != null) {
            ObjectNode withdrawal = message().put("method", "notifications/cancelled");
            withdrawal.putObject("params").put("requestId", key.id);
            connection.send(withdrawal);
          }
        });
    return answer;
  }

  /** An error from the client counts as a no. */
  void hear(JsonNode response, Connection connection) {
    CompletableFuture<Boolean> answer =
        open.remove(new Key(connection.scope(), response.path("id").stringValue("")));
    if (answer != null) {
      answer.complete(Elicitation.isYes(response.path("result")));
    }
  }

  private static ObjectNode message() {
    return Json.object().put("jsonrpc", "2.0");
  }
}
