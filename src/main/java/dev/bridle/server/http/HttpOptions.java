package dev.bridle.server.http;

import dev.bridle.server.auth.Access;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to serve HTTP.
 *
 * @param port 0 for any free one
 * @param token the owner's, if there is one
 * @param allowedHosts names, besides localhost and {@code host}, by which the server may be reached
 * @param toolSelection the tools of MCP; see {@link dev.bridle.server.ToolSelection#of}
 * @param localKey admits the command line on this machine; null if none may connect
 * @param mcpOnly if given, there is no other door
 * @param moreRoutes served beside MCP and REST
 * @param prefix starts every path: empty, or such as "/tools/browser"
 */
public record HttpOptions(
    String host,
    int port,
    @Nullable String token,
    List<String> allowedHosts,
    List<String> toolSelection,
    @Nullable String localKey,
    Access access,
    @Nullable McpOnly mcpOnly,
    List<Route> moreRoutes,
    List<Facade> facades,
    String prefix) {

  public HttpOptions {
    allowedHosts = List.copyOf(allowedHosts);
    toolSelection = List.copyOf(toolSelection);
    moreRoutes = List.copyOf(moreRoutes);
  }

  /** MCP and REST, for the holder of the token or, without one, for everyone. */
  public HttpOptions(
      String host,
      int port,
      @Nullable String token,
      List<String> allowedHosts,
      List<String> toolSelection,
      @Nullable String localKey) {
    this(
        host,
        port,
        token,
        allowedHosts,
        toolSelection,
        localKey,
        Access.PLAIN,
        null,
        List.of(),
        List.of(),
        "");
  }

  public HttpOptions with(Access other) {
    return new HttpOptions(
        host,
        port,
        token,
        allowedHosts,
        toolSelection,
        localKey,
        other,
        mcpOnly,
        moreRoutes,
        facades,
        prefix);
  }

  public HttpOptions with(McpOnly only) {
    return new HttpOptions(
        host,
        port,
        token,
        allowedHosts,
        toolSelection,
        localKey,
        access,
        only,
        moreRoutes,
        facades,
        prefix);
  }

  public HttpOptions with(List<Route> routes) {
    return new HttpOptions(
        host,
        port,
        token,
        allowedHosts,
        toolSelection,
        localKey,
        access,
        mcpOnly,
        routes,
        facades,
        prefix);
  }

  public HttpOptions onPort(int other) {
    return new HttpOptions(
        host,
        other,
        token,
        allowedHosts,
        toolSelection,
        localKey,
        access,
        mcpOnly,
        moreRoutes,
        facades,
        prefix);
  }

  public HttpOptions beside(List<Facade> others) {
    return new HttpOptions(
        host,
        port,
        token,
        allowedHosts,
        toolSelection,
        localKey,
        access,
        mcpOnly,
        moreRoutes,
        others,
        prefix);
  }

  public HttpOptions under(String other) {
    return new HttpOptions(
        host,
        port,
        token,
        allowedHosts,
        toolSelection,
        localKey,
        access,
        mcpOnly,
        moreRoutes,
        facades,
        other);
  }

  /** The facade that has {@code /mcp}, if any has. */
  Optional<Facade> leader() {
    return facades.stream().filter(Facade::leads).findFirst();
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return "HttpOptions[" + host + ":" + port + "]";
  }
}
