package dev.bridle.server.http;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to serve HTTP.
 *
 * @param port 0 for any free one
 * @param token what every request but {@code /health} must bear; null for an open server
 * @param allowedHosts names, besides localhost and {@code host}, by which the server may be reached
 * @param toolSelection the tools of MCP; see {@link dev.bridle.server.ToolSelection#of}
 * @param localKey admits the command line on this machine; null if none may connect
 */
public record HttpOptions(
    String host,
    int port,
    @Nullable String token,
    List<String> allowedHosts,
    List<String> toolSelection,
    @Nullable String localKey) {

  public HttpOptions {
    allowedHosts = List.copyOf(allowedHosts);
    toolSelection = List.copyOf(toolSelection);
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return "HttpOptions[" + host + ":" + port + "]";
  }
}
