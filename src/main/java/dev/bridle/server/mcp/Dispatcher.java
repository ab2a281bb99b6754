package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.RpcError.INTERNAL_ERROR;
import static dev.bridle.server.mcp.RpcError.INVALID_REQUEST;
import static dev.bridle.server.mcp.RpcError.METHOD_NOT_FOUND;

import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import dev.bridle.server.library.Viewer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns messages into answers, the same on every transport. It never waits for a tool. */
final class Dispatcher {
  private static final int MAX_BATCH_SIZE = 100;

  private final Toolset toolset;
  private final ToolCalls calls;

  Dispatcher(Toolset toolset) {
    this.toolset = toolset;
    this.calls = new ToolCalls(toolset);
  }

  /** Takes any JSON value, and does not throw. */
  Answer dispatch(JsonNode message, Connection connection) {
    return message.isArray() ? batch(message, connection) : single(message, connection, false);
  }

  private Answer batch(JsonNode messages, Connection connection) {
    if (!connection.revision().hasBatches()) {
      return refuseBatch("Revision " + connection.revision().date() + " has no batches.");
    }
    if (messages.isEmpty() || messages.size() > MAX_BATCH_SIZE) {
      return refuseBatch("A batch holds 1 to " + MAX_BATCH_SIZE + " messages.");
    }
    List<Answer> parts = new ArrayList<>();
    for (JsonNode message : messages) {
      parts.add(single(message, connection, true));
    }
    return Answer.allOf(parts);
  }

  private static Answer refuseBatch(String cause) {
    return Answer.of(
        new RpcError(INVALID_REQUEST, cause + " Send each message on its own.").response(null));
  }

  private Answer single(JsonNode message, Connection connection, boolean inBatch) {
    try {
      Request request = Request.parse(message).orElse(null);
      if (request == null) {
        calls.hear(message, connection);
        return Answer.none();
      }
      if (request.id() == null) {
        if (request.method().equals("notifications/cancelled")) {
          calls.withdraw(request.params().path("requestId"), connection);
        }
        return Answer.none();
      }
      if (inBatch
          && (request.method().equals("initialize") || request.declaredVersion().isPresent())) {
        throw new RpcError(
            INVALID_REQUEST, "This request cannot be part of a batch. Send it on its own.");
      }
      connection.check(request);
      return answer(request, connection);
    } catch (RpcError e) {
      return Answer.of(e.response(Request.idOf(message)));
    } catch (RuntimeException e) {
      String text = Faults.explain(e, "an MCP request").text();
      return Answer.of(new RpcError(INTERNAL_ERROR, text).response(Request.idOf(message)));
    }
  }

  private Answer answer(Request request, Connection connection) {
    Revision revision = request.revision(connection.revision());
    if (request.method().equals("tools/call")) {
      Viewer viewer = ShowTool.isCalledBy(request) ? toolset.library().viewer() : null;
      if (viewer != null) {
        return new ShowTool(viewer).call(request, revision, connection.caller());
      }
      return ResourceTools.isCalledBy(request) && toolset.library().hasResources()
          ? calls.follow(
              request,
              connection,
              new ResourceTools(toolset.library()).call(request, revision, connection.caller()))
          : calls.start(request, revision, connection);
    }
    Optional<Answer> fromLibrary =
        new LibraryMethods(toolset.library(), request, revision).answer(connection.caller());
    if (fromLibrary.isPresent()) {
      return calls.follow(request, connection, fromLibrary.get());
    }
    ObjectNode result =
        switch (request.method()) {
          case "tools/list" -> list(request, revision, connection);
          case "server/discover" -> Results.discover(toolset.instructions(), toolset.library());
          case "initialize" -> {
            requireHandshake(request, revision);
            Session session = Session.negotiate(request.params());
            connection.begin(session);
            yield Results.initialize(session.revision(), toolset.instructions(), toolset.library());
          }
          case "ping" -> {
            requireHandshake(request, revision);
            yield Json.object();
          }
          default ->
              throw new RpcError(
                  METHOD_NOT_FOUND,
                  "Method not found: %s. Use tools/list, tools/call or a declared capability."
                      .formatted(Faults.quote(request.method())));
        };
    return Answer.of(request.response(result));
  }

  private ObjectNode list(Request request, Revision revision, Connection connection) {
    request.requireFirstPage();
    List<Tool> tools =
        new ArrayList<>(toolset.offer(connection.tools().listed(), connection.caller()));
    tools.addAll(new ResourceTools(toolset.library()).listedFor(request, revision, connection));
    ObjectNode list = Results.list(tools, revision);
    Viewer viewer = toolset.library().viewer();
    // A request that describes itself owes nothing to an earlier handshake on its connection.
    boolean saidBefore = revision.hasHandshake() && connection.rendersApps();
    if (viewer != null && (saidBefore || ShowTool.isRenderedBy(request.capabilities()))) {
      list.withArrayProperty("tools").add(new ShowTool(viewer).entry(revision));
    }
    return list;
  }

  private static void requireHandshake(Request request, Revision revision) {
    if (!revision.hasHandshake()) {
      throw new RpcError(
          METHOD_NOT_FOUND,
          "Method not found: revision %s has no %s. Use server/discover."
              .formatted(revision.date(), request.method()));
    }
  }
}
