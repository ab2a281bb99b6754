package dev.bridle.server.http;

import dev.bridle.server.SessionKeeper;
import dev.bridle.server.auth.Cors;

/** Makes a server offer nothing but its health and MCP, whose sessions hold state. */
public record McpOnly(SessionKeeper sessions, Cors cors) {}
