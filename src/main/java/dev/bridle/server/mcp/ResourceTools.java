package dev.bridle.server.mcp;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolResult;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Resource;
import dev.bridle.text.Texts;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Two tools that stand in for resources, where a client keeps those from its model. Anyone may call
 * them; only such a client has them listed.
 */
record ResourceTools(Library library) {
  private static final String LIST = "list_resources";
  private static final String READ = "read_resource";
  private static final Set<String> OFF = Set.of("off", "false", "0", "no", "none");

  private static final int LONGEST_TEXT_FILE = 100_000;

  /** What model APIs take as a picture. */
  private static final Set<String> PICTURES =
      Set.of("image/png", "image/jpeg", "image/gif", "image/webp");

  static boolean isCalledBy(Request request) {
    String name = request.params().path("name").stringValue("");
    return name.equals(LIST) || name.equals(READ);
  }

  /** Both tools, or neither. What the client says of itself beats what its name suggests. */
  List<Tool> listedFor(Request request, Revision revision, Connection connection) {
    String said = connection.resourceSupport().strip().toLowerCase(Locale.ROOT);
    String client =
        request.clientName().orElse(revision.hasHandshake() ? connection.clientName() : "");
    boolean needed =
        said.isEmpty()
            ? library.essential() && client.startsWith("Visual Studio Code")
            : OFF.contains(said);
    if (!needed || !library.hasResources()) {
      return List.of();
    }
    ObjectNode byUri = schema();
    byUri.withObjectProperty("properties").putObject("uri").put("type", "string");
    byUri.putArray("required").add("uri");
    return List.of(
        tool(LIST, "List the URIs and URI templates that " + READ + " takes.", schema()),
        tool(READ, "Read a resource by its URI. Opens no browser.", byUri));
  }

  Answer call(Request request, Revision revision, Caller caller) {
    String name = request.params().path("name").asString();
    return Answer.later(cancellation -> {
      try {
        ToolResult result =
            name.equals(LIST)
                ? data(rows())
                : read(request.params().path("arguments").path("uri"), caller, cancellation);
        return request.response(Results.success(result, revision));
      } catch (RuntimeException | Error e) {
        return request.response(Results.failure(Faults.explain(e, name), revision));
      }
    });
  }

  private ArrayNode rows() {
    ArrayNode rows = Json.array();
    for (Resource resource : library.listed()) {
      if (resource.plainUri() != null) {
        row(rows, "uri", resource.plainUri(), resource).put("mime_type", resource.mimeType());
      }
      if (resource.isTemplate()) {
        row(rows, "uri_template", resource.uri(), resource);
      }
    }
    return rows;
  }

  private static ObjectNode row(ArrayNode rows, String field, String uri, Resource resource) {
    return rows.addObject()
        .put(field, uri)
        .put("name", resource.name())
        .put("description", resource.description());
  }

  private ToolResult read(JsonNode given, Caller caller, Cancellation cancellation) {
    if (!given.isString()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, READ + " needs a uri.", "Give one that " + LIST + " shows.");
    }
    String uri = given.stringValue();
    return switch (library.read(uri, caller, cancellation)) {
      case Content.Data(var value) -> data(value);
      case Content.Text(var _, var text) -> new ToolResult(text, Json.object(), null);
      case Content.Bytes(var type, var bytes) when PICTURES.contains(type) ->
          new ToolResult(
              uri, Json.object(), new Image(type, Base64.getEncoder().encodeToString(bytes)));
      case Content.Bytes(var type, var bytes) when isShortText(type, bytes) ->
          new ToolResult(Texts.decode(bytes).orElseThrow(), Json.object(), null);
      case Content.Bytes(var type, var bytes) ->
          data(
              Json.object()
                  .put("uri", uri)
                  .put("mime_type", type)
                  .put("bytes", bytes.length)
                  .put("binary", true)
                  .put(
                      "read",
                      "Not text, or too long. Its folder's listing has a link that downloads it."));
    };
  }

  private static boolean isShortText(String type, byte[] bytes) {
    return type.matches("text/.*|application/(json|xml|yaml)")
        && bytes.length <= LONGEST_TEXT_FILE
        && Texts.decode(bytes).isPresent();
  }

  private static ToolResult data(JsonNode value) {
    return new ToolResult(LibraryMethods.textOf(value), Json.object(), null);
  }

  private static ObjectNode schema() {
    return Json.object().put("type", "object").set("properties", Json.object());
  }

  private static Tool tool(String name, String description, ObjectNode input) {
    return new Tool(
        name, description, input, input, schema(), List.of(), Set.of(Tool.Trait.READ_ONLY));
  }
}
