package dev.bridle.toolset.workspace;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.http.Admitted;
import dev.bridle.server.http.Route;
import dev.bridle.server.rest.OpenApi;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI 3.1 document: the probes from a resource, and the rest from the operations. */
final class ApiDocument {
  private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

  private final Settings settings;
  private final String instructions;

  ApiDocument(Settings settings, String instructions) {
    this.settings = settings;
    this.instructions = instructions;
  }

  /** Where the toolset does not lead, those at the root give way to Bridle's own. */
  List<Route> routes() {
    return Stream.of("/openapi", "/browser/openapi")
        .flatMap(stem ->
            Stream.of(
                Probes.open(stem + ".json", http -> Admitted.send(http, document())),
                Probes.open(
                    stem + ".yaml",
                    http -> http.contentType("application/yaml").result(OpenApi.yaml(document())))))
        .toList();
  }

  private ObjectNode document() {
    var document = (ObjectNode) Json.parse(Resources.text("openapi-workspace.json"));
    document
        .withObjectProperty("info")
        .put("version", Resources.version())
        .put("description", instructions);
    ArrayNode security = document.withArrayProperty("security");
    security.addObject().putArray("token");
    if (settings.find(Keys.AUTH_TOKEN).isEmpty()) {
      // Whether there are keys is the store's to know, so here a token is optional.
      security.addObject();
    }
    ObjectNode paths = document.withObjectProperty("paths");
    if (!settings.get(Keys.TOOLSET).equals("workspace")) {
      paths.remove(List.of("/health", "/ready"));
    }
    for (Described<?> each : Operations.ALL) {
      Offered offered = each.offered();
      if (!offered.route().isEmpty()) {
        paths
            .withObjectProperty(RestDoor.path(offered))
            .set(RestDoor.method(offered).toLowerCase(Locale.ROOT), operation(each));
      }
    }
    return OpenApi.under(settings.get(Keys.ROUTE_PREFIX), document);
  }

  private static ObjectNode operation(Described<?> described) {
    Offered offered = described.offered();
    ObjectNode operation =
        Json.object()
            .put("operationId", offered.name())
            .put("summary", offered.name())
            .put("description", offered.summary());
    ArrayNode parameters =
        operation
            .putArray("parameters")
            .add(OpenApi.reference("parameters/WorkspaceQuery"))
            .add(OpenApi.reference("parameters/WorkspaceHeader"));
    // A route ignores what it does not know.
    ObjectNode input = described.inputSchema().without("additionalProperties");
    List<String> variables =
        VARIABLE.matcher(offered.route()).results().map(name -> name.group(1)).toList();
    if (!input.path("properties").propertyNames().containsAll(variables)) {
      // The operation makes its arguments out of the path.
      input.removeAll();
    }
    variables.forEach(name -> parameters.add(take(name, "path", input).put("required", true)));
    if (RestDoor.method(offered).equals("GET")) {
      List.copyOf(input.path("properties").propertyNames())
          .forEach(name -> parameters.add(take(name, "query", input)));
    } else if (!input.path("properties").isEmpty()) {
      operation
          .putObject("requestBody")
          .put("required", !input.path("required").isEmpty())
          .set("content", bodies(offered, input));
    }
    ObjectNode responses = operation.putObject("responses");
    responses
        .putObject("200")
        .put("description", "The result.")
        .set("content", OpenApi.content(result(described)));
    responses.set("default", OpenApi.reference("responses/Error"));
    return operation;
  }

  private static ObjectNode result(Described<?> described) {
    ObjectNode schema = described.outputSchema();
    if (described.offered().pictures()) {
      schema
          .withObject("/properties/image")
          .put("type", "string")
          .put("contentEncoding", "base64")
          .put("description", "The PNG.");
    }
    return schema;
  }

  private static ObjectNode bodies(Offered offered, ObjectNode input) {
    ObjectNode bodies = OpenApi.content(input);
    if (offered.multipart()) {
      ObjectNode form = input.deepCopy();
      form.withObject("/properties/content")
          .put("format", "binary")
          .put("description", "The file.");
      bodies.putObject("multipart/form-data").set("schema", form);
    }
    return bodies;
  }

  /** Makes a parameter of an argument, which then is no part of the body. */
  private static ObjectNode take(String name, String place, ObjectNode input) {
    JsonNode schema = input.withObjectProperty("properties").remove(name);
    input.withArrayProperty("required").removeIf(each -> each.asString().equals(name));
    return Json.object()
        .put("name", name)
        .put("in", place)
        .set("schema", schema != null ? schema : Json.object().put("type", "string"));
  }
}
