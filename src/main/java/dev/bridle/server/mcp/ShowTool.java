package dev.bridle.server.mcp;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.library.Viewer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tool of the MCP Apps extension. Anyone may call it; only a client that renders apps has it
 * listed.
 */
record ShowTool(Viewer viewer) {
  private static final String NAME = "show";

  static boolean isCalledBy(Request request) {
    return request.params().path("name").stringValue("").equals(NAME);
  }

  /** Takes a client's capabilities. */
  static boolean isRenderedBy(JsonNode capabilities) {
    return capabilities
        .path("extensions")
        .path(Request.META_PREFIX + "ui")
        .path("mimeTypes")
        .valueStream()
        .anyMatch(type -> type.asString("").equals(Viewer.MIME_TYPE));
  }

  /** As {@code tools/list} has it. */
  ObjectNode entry(Revision revision) {
    ObjectNode entry =
        Json.object()
            .put("name", NAME)
            .put(
                "description",
                "Draw a resource in the chat for the user, such as workspace://current, workspace://files, a file's"
                    + " address, flow://flows or workspace://network. To read it yourself, read the resource.");
    ObjectNode input = entry.putObject("inputSchema").put("type", "object");
    input.putObject("properties").putObject("uri").put("type", "string");
    input.putArray("required").add("uri");
    if (revision.hasAnnotations()) {
      entry.putObject("annotations").put("readOnlyHint", true).put("destructiveHint", false);
    }
    // Older hosts know only the flat key.
    entry
        .putObject("_meta")
        .put("ui/resourceUri", viewer.uri())
        .putObject("ui")
        .put("resourceUri", viewer.uri());
    return entry;
  }

  /** What the host needs to know of the page, beside its text. */
  ObjectNode pageMeta() {
    ObjectNode meta = Json.object();
    ObjectNode csp = meta.putObject("ui").put("prefersBorder", true).putObject("csp");
    viewer.origins().forEach(csp.putArray("resourceDomains")::add);
    return meta;
  }

  Answer call(Request request, Revision revision, Caller caller) {
    JsonNode uri = request.params().path("arguments").path("uri");
    return Answer.later(cancellation -> {
      try {
        if (!uri.isString()) {
          throw new Failure(
              ErrorCode.INVALID_ARGUMENT,
              "show needs a uri.",
              "Give a resource's, such as workspace://files.");
        }
        return request.response(
            Results.success(viewer.show(uri.stringValue(), caller, cancellation), revision));
      } catch (RuntimeException | Error e) {
        return request.response(Results.failure(Faults.explain(e, NAME), revision));
      }
    });
  }
}
