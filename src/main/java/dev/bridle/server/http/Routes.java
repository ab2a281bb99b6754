package dev.bridle.server.http;

import static dev.bridle.server.http.Admitted.send;
import static dev.bridle.server.http.Route.Audience.CALLERS;
import static dev.bridle.server.http.Route.Audience.COMMAND_LINE;
import static dev.bridle.server.http.Route.Audience.PUBLIC;
import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static java.util.Objects.requireNonNullElse;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import dev.bridle.base.Lazy;
import dev.bridle.base.Resources;
import dev.bridle.server.Arrival;
import dev.bridle.server.SessionKeeper;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import dev.bridle.server.WireJson;
import dev.bridle.server.mcp.KeptSessions;
import dev.bridle.server.mcp.StreamableHttp;
import dev.bridle.server.rest.OpenApi;
import dev.bridle.server.rest.RestApi;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Which path leads where, and for whom. */
final class Routes {
  private static final Route HEALTH = new Route(GET, "/health", PUBLIC, Routes::health);

  /** An orchestrator asks for these at the root, whatever the prefix. */
  private static final Set<String> PROBES = Set.of("/health", "/started", "/ready", "/info");

  private final Toolset toolset;
  private final HttpOptions options;
  private final Gate gate;
  private final StreamableHttp mcp;
  private final RestApi rest;
  private final Runnable shutdown;

  Routes(Toolset toolset, HttpOptions options, Gate gate, Runnable shutdown) {
    this.toolset = toolset;
    this.options = options;
    this.gate = gate;

    this.mcp =
        new StreamableHttp(
            toolset, options.leader().isEmpty() ? options.toolSelection() : List.of(), secret());
    this.rest = new RestApi(toolset);
    this.shutdown = shutdown;
  }

  List<Route> all() {
    List<Route> routes = new ArrayList<>();
    if (options.mcpOnly() != null) {
      SessionKeeper keeper = options.mcpOnly().sessions();
      routes.addAll(
          keeper == null
              ? List.of(HEALTH, new Route(POST, "/mcp", CALLERS, this::postMcp))
              : only(new KeptSessions(mcp, keeper)));
    } else {
      usual().forEach(routes::add);
      routes.addAll(options.moreRoutes());
      options
          .facades()
          .forEach(facade -> routes.addAll(facade.leads() ? 0 : routes.size(), of(facade)));
    }
    Set<String> taken = new HashSet<>();
    return routes.stream()
        .filter(route -> taken.add(route.method().name() + route.path()))
        .flatMap(this::placed)
        .toList();
  }

  private Stream<Route> placed(Route route) {
    String prefix = options.prefix();
    // A well-known path starts at the root, and names the resource after it.
    boolean known = route.path().startsWith(Discovery.METADATA);
    String path = known ? route.path().replace("/mcp", prefix + "/mcp") : prefix + route.path();
    var moved = new Route(route.method(), path, route.audience(), route.handler(), route.errors());
    return !prefix.isEmpty() && PROBES.contains(route.path())
        ? Stream.of(moved, route)
        : Stream.of(moved);
  }

  private List<Route> of(Facade facade) {
    var door =
        new Lazy<>(() ->
            new StreamableHttp(
                facade.toolset(), facade.leads() ? options.toolSelection() : List.of(), secret()));
    Handler post =
        http ->
            door.get().post(http, Admitted.caller(http), Requests.toolNames(http), gate.body(http));
    List<Route> routes = new ArrayList<>(facade.routes());
    routes.add(new Route(POST, "/mcp/" + facade.name(), CALLERS, post));
    routes.add(
        new Route(GET, Discovery.METADATA + "/mcp/" + facade.name(), PUBLIC, this::sendMetadata));
    if (facade.leads()) {
      routes.add(new Route(POST, "/mcp", CALLERS, post));
    }
    return routes;
  }

  /** The token is the one secret that outlasts a restart and that replicas share. */
  private String secret() {
    return requireNonNullElse(options.token(), "");
  }

  private void sendMetadata(Context http) {
    send(http, new Discovery(options.access()).metadata(http));
  }

  private Stream<Route> usual() {

    return Stream.of(
        HEALTH,
        new Route(GET, Discovery.METADATA, PUBLIC, this::sendMetadata),
        new Route(GET, Discovery.METADATA + "/mcp", PUBLIC, this::sendMetadata),
        new Route(POST, "/mcp", CALLERS, this::postMcp),
        new Route(POST, "/v1/{tool}", CALLERS, this::callTool),
        new Route(GET, "/v1", CALLERS, http -> send(http, rest.list(caller(http)))),
        new Route(GET, "/openapi.json", CALLERS, http -> send(http, openApi())),
        new Route(
            GET,
            "/openapi.yaml",
            CALLERS,
            http -> http.contentType("application/yaml").result(OpenApi.yaml(openApi()))),
        new Route(POST, "/shutdown", COMMAND_LINE, this::shutDown));
  }

  private List<Route> only(KeptSessions sessions) {
    return List.of(
        HEALTH,
        new Route(
            POST, "/mcp", CALLERS, http -> sessions.post(http, subject(http), gate.body(http))),
        new Route(DELETE, "/mcp", CALLERS, http -> sessions.delete(http, subject(http))));
  }

  private void postMcp(Context http) {
    mcp.post(http, caller(http), Requests.toolNames(http), gate.body(http));
  }

  private void callTool(Context http) {
    Caller caller = caller(http);
    Tool tool = rest.tool(http.pathParam("tool"), caller);
    byte[] body = gate.body(http);
    send(http, rest.call(tool, body, caller, Arrival.of(http)));
  }

  private void shutDown(Context http) throws IOException {
    // Written here and now: the server may be gone before Javalin would get to it.
    byte[] reply = WireJson.write(Json.object().put("status", "stopping"));
    http.contentType("application/json").header("Connection", "close");
    http.res().setContentLength(reply.length);
    try (OutputStream output = http.res().getOutputStream()) {
      output.write(reply);
    } finally {
      shutdown.run();
    }
  }

  private ObjectNode openApi() {
    ObjectNode document = OpenApi.document(toolset, !gate.isOpen());
    for (Route route : options.moreRoutes()) {
      if (route.handler() instanceof Documented documented) {
        document
            .withObjectProperty("paths")
            .withObjectProperty(route.path())
            .set(route.method().name().toLowerCase(Locale.ROOT), documented.operation());
      }
    }
    return OpenApi.under(options.prefix(), document);
  }

  private static void health(Context http) {
    send(
        http,
        Json.object()
            .put("status", "ok")
            .put("name", "bridle")
            .put("version", Resources.version()));
  }

  private static Caller caller(Context http) {
    return Requests.caller(http, Gate.identity(http));
  }

  private static String subject(Context http) {
    return Gate.identity(http).subject();
  }
}
