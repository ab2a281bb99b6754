package dev.bridle.server.rest;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The OpenAPI 3.1 document: the fixed parts from a resource, and an operation for each tool. */
public final class OpenApi {
  private OpenApi() {}

  /** {@code secured} tells whether the server asks for a token. */
  public static ObjectNode document(Toolset toolset, boolean secured) {
    var document = (ObjectNode) Json.parse(Resources.text("openapi-base.json"));
    document
        .withObjectProperty("info")
        .put("version", Resources.version())
        .put("description", toolset.instructions());
    ArrayNode security = document.withArrayProperty("security");
    if (secured) {
      security.addObject().putArray("token");
    }
    ArrayNode codes =
        document.withArray("/components/schemas/Error/properties/error/properties/code/enum");
    for (ErrorCode code : ErrorCode.values()) {
      codes.add(code.name());
    }
    ObjectNode paths = document.withObjectProperty("paths");
    for (Tool tool : toolset.tools()) {
      paths.putObject("/v1/" + tool.name()).set("post", operation(tool));
    }
    return document;
  }

  /** The same document, for a server with this route prefix. */
  public static ObjectNode under(String prefix, ObjectNode document) {
    if (!prefix.isEmpty()) {
      document.putArray("servers").addObject().put("url", prefix);
    }
    return document;
  }

  public static byte[] yaml(ObjectNode document) {
    return new YAMLMapper().writeValueAsBytes(document);
  }

  private static ObjectNode operation(Tool tool) {
    ObjectNode operation =
        Json.object()
            .put("operationId", tool.name())
            .put("summary", tool.name())
            .put("description", tool.description());
    operation
        .putArray("parameters")
        .add(reference("parameters/WorkspaceQuery"))
        .add(reference("parameters/WorkspaceHeader"));
    operation
        .putObject("requestBody")
        .put("required", !tool.input().path("required").isEmpty())
        .set("content", content(tool.input()));
    ObjectNode responses = operation.putObject("responses");
    responses
        .putObject("200")
        .put("description", "The tool's result.")
        .set("content", content(reply(tool)));
    responses.set("default", reference("responses/Error"));
    return operation;
  }

  private static ObjectNode reply(Tool tool) {
    ObjectNode schema = tool.output().deepCopy().put("type", "object");
    schema
        .withObjectProperty("properties")
        .set("text", reference("schemas/Text"))
        .set("image", reference("schemas/Image"));
    schema.withArrayProperty("required").add("text");
    return schema;
  }

  public static ObjectNode content(ObjectNode schema) {
    return Json.object().set("application/json", Json.object().set("schema", schema));
  }

  public static ObjectNode reference(String component) {
    return Json.object().put("$ref", "#/components/" + component);
  }
}
