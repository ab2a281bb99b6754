package dev.bridle.server.library;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.server.ToolResult;
import java.util.List;

/** Draws a library's resources in a chat, for clients that render MCP Apps. */
public interface Viewer {
  String MIME_TYPE = "text/html;profile=mcp-app";

  /** The {@code ui://} address of the page that draws them. */
  String uri();

  /** The origins that the page may load pictures and video from. It reaches no others. */
  List<String> origins();

  /** One line for the model, and the fields {@code component}, {@code uri} and {@code data}. */
  ToolResult show(String uri, Caller caller, Cancellation cancellation);
}
