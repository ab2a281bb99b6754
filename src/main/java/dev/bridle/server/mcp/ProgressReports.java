package dev.bridle.server.mcp;

import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One call's progress notifications: only if asked for, always rising, none after its end. */
final class ProgressReports implements Progress {
  private final Connection connection;
  private @Nullable JsonNode token;
  private int last = -1;

  ProgressReports(@Nullable JsonNode token, Connection connection) {
    this.token = token;
    this.connection = connection;
  }

  @Override
  public synchronized void report(int done, int total, String message) {
    if (token == null || done <= last) {
      return;
    }
    last = done;
    ObjectNode notification =
        Json.object().put("jsonrpc", "2.0").put("method", "notifications/progress");
    ObjectNode params =
        notification.putObject("params").set("progressToken", token).put("progress", done);
    if (total > 0) {
      params.put("total", total);
    }
    if (!message.isEmpty()) {
      params.put("message", message);
    }
    connection.send(notification);
  }

  synchronized void stop() {
    token = null;
  }
}
