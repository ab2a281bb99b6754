package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.RpcError.INVALID_PARAMS;
import static dev.bridle.server.mcp.RpcError.INVALID_REQUEST;

import dev.bridle.base.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A well-formed JSON-RPC request or, with no id, a notification. */
record Request(@Nullable JsonNode id, String method, ObjectNode params) {
  static final String META_PREFIX = "io.modelcontextprotocol/";
  private static final String VERSION = META_PREFIX + "protocolVersion";
  private static final String CAPABILITIES = META_PREFIX + "clientCapabilities";

  /** Empty for a message that must be neither acted on nor answered. */
  static Optional<Request> parse(JsonNode message) {
    if (!message.isObject()) {
      throw new RpcError(
          INVALID_REQUEST, "The message is not an object. Send a JSON-RPC 2.0 request.");
    }
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      return Optional.empty(); // A response.
    }
    if (!message.path("jsonrpc").stringValue("").equals("2.0")) {
      throw new RpcError(
          INVALID_REQUEST, "The message is not JSON-RPC 2.0. Set jsonrpc to \"2.0\".");
    }
    if (!message.path("method").isString()) {
      throw new RpcError(INVALID_REQUEST, "The message has no method. Give one as a string.");
    }
    JsonNode id = idOf(message);
    if (id == null && message.has("id")) {
      throw new RpcError(INVALID_REQUEST, "The id has the wrong type. Use a string or an integer.");
    }
    String method = message.path("method").stringValue();
    if (!message.hasNonNull("params")) {
      return Optional.of(new Request(id, method, Json.object()));
    }
    if (message.path("params") instanceof ObjectNode params) {
      return Optional.of(new Request(id, method, params));
    }
    if (id == null) {
      return Optional.empty();
    }
    throw new RpcError(INVALID_PARAMS, "The params have the wrong type. Send them as an object.");
  }

  static @Nullable JsonNode idOf(JsonNode message) {
    return asIdentifier(message.path("id"));
  }

  @Nullable JsonNode progressToken() {
    return asIdentifier(params.path("_meta").path("progressToken"));
  }

  /** The version that the request gives for itself, as those without a handshake do. */
  Optional<String> declaredVersion() {
    return params.path("_meta").path(VERSION).stringValueOpt();
  }

  /** What the client can do, as a request without a handshake gives it. */
  JsonNode capabilities() {
    return params.path("_meta").path(CAPABILITIES);
  }

  /** The client's name, as a request without a handshake gives it. */
  Optional<String> clientName() {
    return params.path("_meta").path(META_PREFIX + "clientInfo").path("name").stringValueOpt();
  }

  void requireFirstPage() {
    if (!params.path("cursor").asString("").isEmpty()) {
      throw new RpcError(INVALID_PARAMS, "The list has one page only. Ask without a cursor.");
    }
  }

  /** The revision to answer in, given the one that the connection has settled on. */
  Revision revision(Revision settled) {
    Optional<String> declared = declaredVersion();
    Revision revision = declared.map(Revision::require).orElse(settled);
    if (revision.hasHandshake() && !method.equals("server/discover")) {
      return revision;
    }
    if (declared.isEmpty() || !params.path("_meta").path(CAPABILITIES).isObject()) {
      throw new RpcError(
          INVALID_PARAMS,
          "The request does not describe itself. Put %s (a string) and %s (an object) in _meta."
              .formatted(VERSION, CAPABILITIES));
    }
    return revision;
  }

  ObjectNode response(ObjectNode result) {
    return Json.object().put("jsonrpc", "2.0").set("id", id).set("result", result);
  }

  private static @Nullable JsonNode asIdentifier(JsonNode value) {
    return value.isString() || value.isNumber() ? value : null;
  }
}
