package dev.bridle.server.mcp;

import dev.bridle.base.Caller;
import dev.bridle.server.ToolSelection;
import tools.jackson.databind.node.ObjectNode;

/** What a transport knows about where a message came from, and how to reach its sender. */
interface Connection {
  Caller caller();

  ToolSelection tools();

  /** The revision for a request that does not name its own. */
  Revision revision();

  /** Request ids are unique, and cancellations apply, among connections with the same scope. */
  String scope();

  /** When the message that is being dispatched came, by {@link System#nanoTime}. */
  default long arrivedNanos() {
    return System.nanoTime();
  }

  /** Throws {@link RpcError} if the request disagrees with what the transport said about it. */
  void check(Request request);

  /** Hears the outcome of {@code initialize}, before it is answered. */
  void begin(Session session);

  /**
   * Whether the handshake said that the client's user can be asked, and {@link #send} gets there.
   */
  boolean elicits();

  /** Whether the handshake said that the client renders MCP Apps. */
  default boolean rendersApps() {
    return false;
  }

  /** The name that the client gave in its handshake, or "". */
  String clientName();

  /** What the URL or a header says of the client's use of resources, such as "off"; or "". */
  default String resourceSupport() {
    return "";
  }

  /** Sends a notification or a request ahead of the answer. Called from any thread. */
  void send(ObjectNode notification);
}
