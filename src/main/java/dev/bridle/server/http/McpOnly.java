package dev.bridle.server.http;

import dev.bridle.server.SessionKeeper;
import dev.bridle.server.auth.Cors;
import org.jspecify.annotations.Nullable;

/**
 * Makes a server offer nothing but its health and MCP.
 *
 * @param sessions null if MCP sessions hold no state
 * @param cors null to admit only programs that call it by a loopback name
 */
public record McpOnly(@Nullable SessionKeeper sessions, @Nullable Cors cors) {
  public static final McpOnly LOCAL = new McpOnly(null, null);
}
