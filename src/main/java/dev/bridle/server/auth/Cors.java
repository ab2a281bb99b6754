package dev.bridle.server.auth;

import dev.bridle.base.ErrorCode;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.List;

/**
 * Refuses every web page but those of the listed origins, the server's own included. It takes the
 * place of the {@link OriginGuard} on a server that is never open, where a name pointed at this
 * machine gains a page nothing.
 */
public record Cors(List<String> origins) {
  /** Takes origins in lower case. */
  public Cors {
    origins = origins.stream().map(Cors::asBrowsersSendIt).toList();
  }

  /**
   * Whether the request was a preflight, which is now answered.
   *
   * @throws Refusal with status 403
   */
  public boolean answers(Context http) {
    http.header("Vary", "Origin");
    String origin = http.header("Origin");
    if (origin == null) {
      return false;
    }
    if (!origins.contains(origin)) {
      throw new Refusal(
          403,
          ErrorCode.BLOCKED,
          "A web page at " + Faults.quote(origin) + " may not use this server.",
          "Call it from a program, or have the operator allow that origin.");
    }
    http.header("Access-Control-Allow-Origin", origin)
        .header("Access-Control-Expose-Headers", "Mcp-Session-Id, Retry-After, WWW-Authenticate");
    if (!http.method().equals(HandlerType.OPTIONS)
        || http.header("Access-Control-Request-Method") == null) {
      return false;
    }
    http.status(204)
        .header("Access-Control-Allow-Methods", "GET, POST, DELETE")
        .header(
            "Access-Control-Allow-Headers",
            "Authorization, Content-Type, Last-Event-ID, Mcp-Method, Mcp-Name,"
                + " MCP-Protocol-Version, Mcp-Session-Id")
        .header("Access-Control-Max-Age", "600");
    return true;
  }

  private static String asBrowsersSendIt(String origin) {
    return origin
        .replaceFirst("/$", "")
        .replaceFirst(origin.startsWith("https:") ? ":443$" : ":80$", "");
  }
}
