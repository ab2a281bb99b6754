package dev.bridle.server.mcp;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import dev.bridle.server.SessionKeeper;
import dev.bridle.server.WireJson;
import io.javalin.http.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * MCP over HTTP for a toolset that holds state for each session. Every message but {@code
 * initialize} must belong to a live one, so only the revisions with a handshake are spoken.
 */
public record KeptSessions(StreamableHttp mcp, SessionKeeper keeper) {
  private static final String SESSION_ID = "Mcp-Session-Id";

  public void post(Context http, String subject, byte[] body) {
    JsonNode message;
    try {
      message = WireJson.read(body);
    } catch (Failure e) {
      new HttpReply(http)
          .deliver(Answer.of(RpcError.unreadable(e).response(null)), Revision.ASSUMED);
      return;
    }
    String method = message.path("method").stringValue("");
    requireHandshake(
        message
            .path("params")
            .path("_meta")
            .path(Request.META_PREFIX + "protocolVersion")
            .stringValue(null));
    if (method.equals("initialize")) {
      begin(http, subject, body);
      return;
    }
    requireHandshake(http.header(MirroredHeaders.VERSION));
    if (method.equals("server/discover")) {
      throw needsHandshake("This server has no server/discover.");
    }
    Caller caller = keeper.resume(id(http), subject).orElseThrow(KeptSessions::unknown);
    mcp.post(http, caller, List.of(), body);
  }

  public void delete(Context http, String subject) {
    if (!keeper.end(id(http), subject)) {
      throw unknown();
    }
    http.status(204);
  }

  /** The answer to {@code initialize} is not on its way yet, so a refusal can take its place. */
  private void begin(Context http, String subject, byte[] body) {
    mcp.post(http, Caller.remote(subject, null), List.of(), body);
    String id = http.res().getHeader(SESSION_ID);
    if (id != null) {
      http.removeHeader(SESSION_ID);
      keeper.open(id, subject);
      http.header(SESSION_ID, id);
    }
  }

  private static String id(Context http) {
    String id = http.header(SESSION_ID);
    if (id == null || id.isEmpty()) {
      throw needsHandshake("The request has no " + SESSION_ID + ".");
    }
    return id;
  }

  private static void requireHandshake(@Nullable String version) {
    if (version != null && Revision.find(version).filter(Revision::hasHandshake).isEmpty()) {
      throw needsHandshake("This server does not speak revision " + Faults.quote(version) + ".");
    }
  }

  /** Not an error of the newer revisions, so a client that knows both falls back. */
  private static Refusal needsHandshake(String cause) {
    return new Refusal(
        400,
        ErrorCode.INVALID_ARGUMENT,
        cause,
        "Send initialize, then repeat the " + SESSION_ID + " and the revision that it gave.");
  }

  /** The same for another subject's session, whose existence is not this one's affair. */
  private static Refusal unknown() {
    return new Refusal(
        404,
        ErrorCode.NOT_FOUND,
        "That session has ended or expired, or was never opened with this token.",
        "Send initialize again.");
  }
}
