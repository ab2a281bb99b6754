package dev.bridle.server.mcp;

import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolResult;
import dev.bridle.server.library.Library;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The result of each method, in the form that a revision gives it. */
final class Results {
  /** Lists are fixed while a server runs; this only bounds how long they outlive an upgrade. */
  private static final int CACHE_MILLIS = 300_000;

  private static final String VERSION = Resources.version();

  private Results() {}

  static ObjectNode initialize(Revision revision, String instructions, Library library) {
    return Json.object()
        .put("protocolVersion", revision.date())
        .set("capabilities", capabilities(library))
        .set("serverInfo", serverInfo())
        .put("instructions", instructions);
  }

  static ObjectNode discover(String instructions, Library library) {
    ObjectNode result =
        Json.object()
            .set("supportedVersions", Revision.dates())
            .set("capabilities", capabilities(library))
            .put("instructions", instructions);
    return cacheable(result, Revision.JULY_2026);
  }

  static ObjectNode list(List<Tool> tools, Revision revision) {
    ObjectNode result = Json.object();
    ArrayNode entries = result.putArray("tools");
    for (Tool tool : tools) {
      ObjectNode entry =
          entries
              .addObject()
              .put("name", tool.name())
              .put("description", tool.description())
              .set("inputSchema", tool.brief());
      if (revision.hasAnnotations()) {
        entry
            .putObject("annotations")
            .put("readOnlyHint", tool.is(Tool.Trait.READ_ONLY))
            .put("destructiveHint", tool.is(Tool.Trait.DESTRUCTIVE));
      }
    }
    return cacheable(result, revision);
  }

  /** As a rule the typed fields stay out: clients would show the model the same facts twice. */
  static ObjectNode success(ToolResult outcome, Revision revision) {
    ObjectNode result = text(outcome.text());
    if (outcome.structured()) {
      result.put("isError", outcome.failed()).set("structuredContent", outcome.fields());
    }
    Image image = outcome.image();
    if (image != null) {
      result
          .withArrayProperty("content")
          .addObject()
          .put("type", "image")
          .put("mimeType", image.mimeType())
          .put("data", image.base64());
    }
    return complete(result, revision);
  }

  static ObjectNode failure(Failure failure, Revision revision) {
    return complete(text(failure.text()).put("isError", true), revision);
  }

  /** Ends a request that the client is to send again, with its response to {@code request}. */
  static ObjectNode inputRequired(String name, ObjectNode request, String state) {
    return complete(Json.object(), Revision.JULY_2026)
        .put("resultType", "input_required")
        .set("inputRequests", Json.object().set(name, request))
        .put("requestState", state);
  }

  private static ObjectNode text(String text) {
    ObjectNode result = Json.object();
    result.putArray("content").addObject().put("type", "text").put("text", text);
    return result;
  }

  /** For what may have changed by the next request. */
  static ObjectNode fleeting(ObjectNode result, Revision revision) {
    cacheable(result, revision);
    return revision.hasHandshake() ? result : result.put("ttlMs", 0);
  }

  static ObjectNode cacheable(ObjectNode result, Revision revision) {
    if (!revision.hasHandshake()) {
      result.put("ttlMs", CACHE_MILLIS).put("cacheScope", "private");
    }
    return complete(result, revision);
  }

  static ObjectNode complete(ObjectNode result, Revision revision) {
    if (!revision.hasHandshake()) {
      result.put("resultType", "complete");
      result.putObject("_meta").set(Request.META_PREFIX + "serverInfo", serverInfo());
    }
    return result;
  }

  private static ObjectNode capabilities(Library library) {
    ObjectNode capabilities = Json.object().set("tools", Json.object());
    if (library.hasResources()) {
      capabilities.putObject("resources");
    }
    if (!library.prompts().isEmpty()) {
      capabilities.putObject("prompts");
    }
    if (!library.skills().isEmpty()) {
      capabilities.putObject("extensions").putObject(Request.META_PREFIX + "skills");
    }
    if (library.viewer() != null) {
      capabilities.withObjectProperty("extensions").putObject(Request.META_PREFIX + "ui");
    }
    return capabilities;
  }

  private static ObjectNode serverInfo() {
    return Json.object().put("name", "bridle").put("version", VERSION);
  }
}
