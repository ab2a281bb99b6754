package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.RpcError.INVALID_PARAMS;
import static java.util.Objects.requireNonNull;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolSelection;
import dev.bridle.server.Toolset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tool calls in flight, each on a virtual thread of its own.
 *
 * <p>A call is accepted on the dispatching thread, so calls keep the order of their messages. It is
 * in {@code running} from before then until just before its response, and whoever removes it
 * decides its end: its own thread answers it, while a cancellation leaves it unanswered.
 */
final class ToolCalls {
  private final Toolset toolset;
  private final Map<Key, Running> running = new ConcurrentHashMap<>();

  ToolCalls(Toolset toolset) {
    this.toolset = toolset;
  }

  Answer start(Request request, Revision revision, Connection connection) {
    String tool = toolName(request, connection.tools());
    ObjectNode arguments = arguments(request);
    var key = new Key(connection.scope(), requireNonNull(request.id()));
    var call =
        new Running(
            new Cancellation(),
            new ProgressReports(request.progressToken(), connection),
            new CompletableFuture<>());
    if (running.putIfAbsent(key, call) != null) {
      throw new RpcError(
          RpcError.INVALID_REQUEST, "A call with this id is still running. Use a new id.");
    }
    Toolset.Accepted accepted =
        accept(
            new ToolCall(tool, arguments, connection.caller(), call.cancellation, call.progress));
    Thread.ofVirtual()
        .name("mcp-call")
        .start(() -> {
          ObjectNode result = run(accepted, tool, revision);
          if (running.remove(key, call)) {
            call.end(Optional.of(request.response(result)));
          }
        });
    return new Answer(call.response, List.of(call.cancellation));
  }

  /** Cancels a call and leaves it unanswered. An unknown id is a call that has just ended. */
  void withdraw(JsonNode id, Connection connection) {
    Running call = running.remove(new Key(connection.scope(), id));
    if (call != null) {
      call.end(Optional.empty());
      call.cancellation.cancel();
    }
  }

  /** A toolset that throws here, against its contract, must not leave the id taken for ever. */
  private Toolset.Accepted accept(ToolCall call) {
    try {
      return toolset.accept(call);
    } catch (RuntimeException e) {
      return () -> {
        throw e;
      };
    }
  }

  private static ObjectNode run(Toolset.Accepted accepted, String tool, Revision revision) {
    try {
      return Results.success(accepted.run(), revision);
    } catch (RuntimeException | Error e) {
      return Results.failure(Faults.explain(e, tool), revision);
    }
  }

  private static String toolName(Request request, ToolSelection tools) {
    JsonNode name = request.params().path("name");
    if (!name.isString()) {
      throw new RpcError(INVALID_PARAMS, "The call names no tool. Give params.name as a string.");
    }
    if (tools.find(name.stringValue()).isEmpty()) {
      throw new RpcError(INVALID_PARAMS, tools.unknown(name.stringValue()).text());
    }
    return name.stringValue();
  }

  private static ObjectNode arguments(Request request) {
    if (!request.params().hasNonNull("arguments")) {
      return Json.object();
    }
    if (request.params().path("arguments") instanceof ObjectNode arguments) {
      return arguments;
    }
    throw new RpcError(
        INVALID_PARAMS, "The arguments have the wrong type. Give params.arguments as an object.");
  }

  private record Key(String scope, JsonNode id) {}

  private record Running(
      Cancellation cancellation,
      ProgressReports progress,
      CompletableFuture<Optional<JsonNode>> response) {

    void end(Optional<JsonNode> last) {
      progress.stop();
      response.complete(last);
    }
  }
}
