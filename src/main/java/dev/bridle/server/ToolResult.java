package dev.bridle.server;

import dev.bridle.base.Image;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a tool answered.
 *
 * @param text for a model or a person
 * @param fields the same facts for a program; under /v1, never holds "text", "image" or "error"
 * @param structured whether MCP clients get the fields too
 * @param failed whether it tells of a failure, for a toolset whose failures have fields too
 */
public record ToolResult(
    String text, ObjectNode fields, @Nullable Image image, boolean structured, boolean failed) {
  public ToolResult(String text, ObjectNode fields, @Nullable Image image, boolean structured) {
    this(text, fields, image, structured, false);
  }

  public ToolResult(String text, ObjectNode fields, @Nullable Image image) {
    this(text, fields, image, false);
  }
}
