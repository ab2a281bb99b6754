package dev.bridle.server.rest;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.ToolSelection;
import dev.bridle.server.Toolset;
import dev.bridle.server.WireJson;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What is under {@code /v1}: every tool of a toolset, opt-in or not. */
public final class RestApi {
  private final Toolset toolset;
  private final ToolSelection tools;

  public RestApi(Toolset toolset) {
    this.toolset = toolset;
    this.tools = ToolSelection.of(toolset, List.of());
  }

  public ObjectNode list(Caller caller) {
    ObjectNode reply = Json.object();
    ArrayNode entries = reply.putArray("tools");
    for (Tool tool : toolset.offer(tools.callable(), caller)) {
      ObjectNode entry =
          entries.addObject().put("name", tool.name()).put("description", tool.description());
      ArrayNode traits = entry.putArray("traits");
      tool.traits().stream()
          .sorted()
          .forEach(trait -> traits.add(trait.name().toLowerCase(Locale.ROOT)));
      entry.set("input", tool.input()).set("output", tool.output());
    }
    return reply;
  }

  /** Throws {@code NOT_FOUND} unless there is such a tool. */
  public Tool tool(String name, Caller caller) {
    return tools.find(name, toolset, caller).orElseThrow(() -> tools.unknown(name));
  }

  /** The body is JSON whatever its content type claims, since curl's default claims a form. */
  public ObjectNode call(Tool tool, byte[] body, Caller caller, long arrivedNanos) {
    ToolResult result =
        toolset.call(
            new ToolCall(
                tool.name(),
                arguments(body),
                caller,
                new Cancellation(),
                Progress.IGNORED,
                Consent.UNREACHABLE,
                arrivedNanos));
    ObjectNode reply = Json.object().put("text", result.text()).setAll(result.fields());
    Image image = result.image();
    if (image != null) {
      reply.putObject("image").put("mime_type", image.mimeType()).put("base64", image.base64());
    }
    return reply;
  }

  /** An empty body counts as no arguments. */
  public static ObjectNode arguments(byte[] body) {
    if (WireJson.isBlank(body)) {
      return Json.object();
    }
    if (WireJson.read(body) instanceof ObjectNode arguments) {
      return arguments;
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "The body is not a JSON object.",
        "Send the arguments as {\"name\": value}.");
  }
}
