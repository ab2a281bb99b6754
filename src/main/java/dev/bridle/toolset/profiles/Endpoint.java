package dev.bridle.toolset.profiles;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.http.Admitted;
import dev.bridle.server.http.Documented;
import dev.bridle.server.http.Route;
import dev.bridle.server.rest.RestApi;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One route, and what OpenAPI says of it. Schemas are named as {@link Bodies} names them, and an
 * empty name means none.
 *
 * @param route the method and the path
 * @param request the body's schema, or the query's if its name says so
 * @param reply a schema, or media types
 */
record Endpoint(
    String route,
    String id,
    String summary,
    String request,
    int status,
    String reply,
    Handler handler) {
  private static final int MOST_BYTES = 1 << 20;

  /** Gives the JSON to send, or null if it has answered in another way. */
  @FunctionalInterface
  interface Handler {
    @Nullable JsonNode serve(Asked asked) throws IOException;
  }

  /** A request that has passed the gate. */
  record Asked(Endpoint endpoint, Context http, Caller caller) {
    String subject() {
      return caller.subject();
    }

    String part(String name) {
      return http.pathParam(name);
    }

    /** The body or the query, checked. */
    ObjectNode input() {
      return endpoint.hasQuery()
          ? Bodies.query(endpoint.request, caller)
          : Bodies.checked(endpoint.request, body());
    }

    ObjectNode body() {
      try {
        return RestApi.arguments(bytes());
      } catch (Failure e) {
        throw new Failure(ErrorCode.INVALID_ARGUMENT, e.message(), "", e);
      }
    }

    byte[] bytes() {
      return Admitted.body(http, MOST_BYTES);
    }
  }

  private String method() {
    return route.split(" ", 2)[0];
  }

  private String path() {
    return route.split(" ", 2)[1];
  }

  /** {@code idPrefix} tells its operation from the same one under another prefix. */
  Route under(String prefix, String idPrefix) {
    var documented =
        new Documented() {
          @Override
          public void handle(Context http) throws IOException {
            serve(http);
          }

          @Override
          public ObjectNode operation() {
            return describe(idPrefix);
          }
        };
    return new Route(
        HandlerType.findOrCreate(method()),
        prefix + path(),
        Route.Audience.CALLERS,
        documented,
        Errors.FORM);
  }

  private ObjectNode describe(String idPrefix) {
    ObjectNode operation = Json.object().put("operationId", idPrefix + id).put("summary", summary);
    operation.putArray("tags").add("profiles");
    ArrayNode parameters = operation.putArray("parameters");
    Pattern.compile("\\{(\\w+)}")
        .matcher(path())
        .results()
        .forEach(name ->
            parameters
                .addObject()
                .put("name", name.group(1))
                .put("in", "path")
                .put("required", true)
                .set("schema", Bodies.schema("Text")));
    if (hasQuery()) {
      Bodies.schema(request)
          .path("properties")
          .forEachEntry((name, schema) ->
              parameters.addObject().put("name", name).put("in", "query").set("schema", schema));
    }
    String body = reply.equals("Message") ? reply : hasQuery() ? "" : request;
    if (!body.isEmpty()) {
      operation.putObject("requestBody").set("content", content(body));
    }
    ObjectNode responses = operation.putObject("responses");
    ObjectNode success = responses.putObject(String.valueOf(status)).put("description", "Done.");
    if (!reply.isEmpty()) {
      success.set("content", content(reply));
    }
    if (reply.equals("Made")) {
      responses
          .putObject("200")
          .put("description", "The page failed.")
          .set("content", content("OneResult"));
    }
    responses
        .putObject("default")
        .put("description", "Refused, or failed.")
        .set("content", content("Error"));
    return operation;
  }

  private boolean hasQuery() {
    return request.endsWith("Query");
  }

  private void serve(Context http) throws IOException {
    http.status(status);
    JsonNode answer = handler.serve(new Asked(this, http, Admitted.caller(http)));
    if (answer != null) {
      Admitted.send(http, answer);
    }
  }

  private static ObjectNode content(String name) {
    ObjectNode content = Json.object();
    if (name.contains("/")) {
      Stream.of(name.split(" ")).forEach(content::putObject);
    } else {
      content.putObject("application/json").set("schema", Bodies.schema(name));
    }
    return content;
  }
}
