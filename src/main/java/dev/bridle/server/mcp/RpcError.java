package dev.bridle.server.mcp;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A fault in the use of the protocol. A tool that fails is not one: it has a result. */
final class RpcError extends RuntimeException {
  static final int PARSE_ERROR = -32700;
  static final int INVALID_REQUEST = -32600;
  static final int METHOD_NOT_FOUND = -32601;
  static final int INVALID_PARAMS = -32602;
  static final int INTERNAL_ERROR = -32603;
  static final int RESOURCE_NOT_FOUND = -32002;
  static final int HEADER_MISMATCH = -32020;
  static final int UNSUPPORTED_VERSION = -32022;

  private static final long serialVersionUID = 1L;

  private final int code;
  private final @Nullable ObjectNode data;

  RpcError(int code, String message) {
    this(code, message, null);
  }

  private RpcError(int code, String message, @Nullable ObjectNode data) {
    super(message, null, false, false);
    this.code = code;
    this.data = data;
  }

  /** For a message that {@link dev.bridle.server.WireJson} would not read. */
  static RpcError unreadable(Failure failure) {
    boolean tooMuch = failure.code() == ErrorCode.LIMIT_EXCEEDED;
    return new RpcError(tooMuch ? INVALID_REQUEST : PARSE_ERROR, failure.text());
  }

  /** For a resource that could not be read. 2026-07-28 dropped the code for a missing one. */
  static RpcError unread(String uri, Failure failure, Revision revision) {
    int code =
        switch (failure.code()) {
          case NOT_FOUND -> revision.hasHandshake() ? RESOURCE_NOT_FOUND : INVALID_PARAMS;
          case INTERNAL, TIMEOUT, STORE_UNAVAILABLE, BROWSER_LOST -> INTERNAL_ERROR;
          default -> INVALID_PARAMS;
        };
    return new RpcError(code, failure.text(), Json.object().put("uri", uri));
  }

  static RpcError unsupportedVersion(String requested) {
    ObjectNode data = Json.object().put("requested", requested).set("supported", Revision.dates());
    return new RpcError(
        UNSUPPORTED_VERSION,
        "Unsupported protocol version " + Faults.quote(requested) + ". Use one of data.supported.",
        data);
  }

  /** The response to the request with this id. No revision allows a null one, so it is left out. */
  ObjectNode response(@Nullable JsonNode id) {
    ObjectNode response = Json.object().put("jsonrpc", "2.0");
    if (id != null) {
      response.set("id", id);
    }
    ObjectNode error = response.putObject("error").put("code", code).put("message", getMessage());
    if (data != null) {
      error.set("data", data);
    }
    return response;
  }
}
