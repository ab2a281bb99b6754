package dev.bridle.toolset.admin;

import dev.bridle.action.Arguments;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.WireJson;
import dev.bridle.server.http.Admitted;
import dev.bridle.server.http.ErrorForm;
import dev.bridle.server.http.Route;
import dev.bridle.text.Concealed;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes the routes under {@code /admin}, which take and give JSON. */
public final class Endpoints {
  /** A flow of the largest size, with its escapes. */
  private static final int MOST_BYTES = 4 << 20;

  /** Bridle's statuses, and the workspace toolset's plain {@code {"error": text}}. */
  public static final ErrorForm ERRORS =
      new ErrorForm() {
        @Override
        public int status(Failure failure) {
          return USUAL.status(failure);
        }

        @Override
        public ObjectNode body(Failure failure) {
          return Json.object()
              .put(
                  "error",
                  status(failure) == 401 ? "unauthorized" : Concealed.mask(failure.message()));
        }
      };

  private Endpoints() {}

  /** For the owner, at {@code /admin<path>}. */
  public static Route of(HandlerType method, String path, Function<Context, JsonNode> answer) {
    return new Route(
        method,
        "/admin" + path,
        Route.Audience.OWNER,
        http -> Admitted.send(http, answer.apply(http)),
        ERRORS);
  }

  /** For the owner, at {@code /admin/workspaces/{key}<path>}. */
  public static Route ofWorkspace(
      HandlerType method, String path, BiFunction<Address, Context, JsonNode> answer) {
    return of(method, "/workspaces/{key}" + path, http -> answer.apply(Address.of(http), http));
  }

  /** An empty body counts as {@code {}}. */
  static ObjectNode body(Context http) {
    byte[] bytes = Admitted.body(http, MOST_BYTES);
    if ((bytes.length == 0 ? Json.object() : WireJson.read(bytes)) instanceof ObjectNode body) {
      return body;
    }
    throw new Failure(ErrorCode.INVALID_ARGUMENT, "The body is not a JSON object.", "Send one.");
  }

  static String text(ObjectNode body, String field) {
    Arguments.require(
        body.path(field).isString(), "The body has no " + field + ".", "Give it as a string.");
    return body.path(field).stringValue();
  }

  /** One that is left out is empty. */
  static ObjectNode object(ObjectNode body, String field) {
    Arguments.require(
        !body.hasNonNull(field) || body.path(field).isObject(),
        field + " is not an object.",
        "Give names with their values.");
    return body.path(field) instanceof ObjectNode given ? given : Json.object();
  }
}
