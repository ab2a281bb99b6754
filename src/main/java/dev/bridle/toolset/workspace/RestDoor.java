package dev.bridle.toolset.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.server.Arrival;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.http.Admitted;
import dev.bridle.server.http.Multipart;
import dev.bridle.server.http.Route;
import dev.bridle.server.rest.RestApi;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Gives each operation its route. */
final class RestDoor {
  private static final int MOST_JSON = 1 << 20;
  private static final int MOST_MULTIPART = 64 << 20;

  private final Runner runner;

  RestDoor(Runner runner) {
    this.runner = runner;
  }

  List<Route> routes() {
    return Operations.ALL.stream()
        .filter(each -> !each.offered().route().isEmpty())
        .map(this::route)
        .toList();
  }

  static String method(Offered offered) {
    return offered.route().split(" ", 2)[0];
  }

  static String path(Offered offered) {
    return offered.route().split(" ", 2)[1];
  }

  private Route route(Described<?> operation) {
    Offered offered = operation.offered();
    return new Route(
        HandlerType.findOrCreate(method(offered)),
        path(offered),
        Route.Audience.CALLERS,
        http -> serve(operation, http),
        Errors.FORM);
  }

  private void serve(Described<?> operation, Context http) {
    Caller caller = Admitted.caller(http);
    ObjectNode arguments =
        method(operation.offered()).equals("GET") ? query(caller) : body(operation.offered(), http);
    operation.readPath(http.pathParamMap(), arguments);
    var call =
        new ToolCall(
            operation.offered().name(),
            arguments,
            caller,
            new Cancellation(),
            Progress.IGNORED,
            Consent.UNREACHABLE,
            Arrival.of(http));
    ToolResult result = runner.accept(operation, call, true).run();
    Image image = result.image();
    Admitted.send(
        http, image == null ? result.fields() : result.fields().put("image", image.base64()));
  }

  private static ObjectNode query(Caller caller) {
    ObjectNode arguments = Json.object();
    caller
        .hints()
        .forEach((name, value) -> {
          if (name.startsWith("?")) {
            arguments.put(name.substring(1), value);
          }
        });
    return arguments;
  }

  private static ObjectNode body(Offered offered, Context http) {
    if (offered.multipart() && Multipart.isIn(http)) {
      return UploadFile.arguments(Multipart.read(http, MOST_MULTIPART));
    }
    return RestApi.arguments(Admitted.body(http, MOST_JSON));
  }
}
