package dev.bridle.server;

import dev.bridle.base.Image;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a tool answered.
 *
 * @param text for a model or a person
 * @param fields the same facts for a program; never holds "text", "image" or "error"
 */
public record ToolResult(String text, ObjectNode fields, @Nullable Image image) {}
