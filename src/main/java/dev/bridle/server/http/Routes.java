package dev.bridle.server.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import dev.bridle.server.WireJson;
import dev.bridle.server.auth.Authenticator;
import dev.bridle.server.auth.Identity;
import dev.bridle.server.auth.OriginGuard;
import dev.bridle.server.mcp.StreamableHttp;
import dev.bridle.server.rest.OpenApi;
import dev.bridle.server.rest.RestApi;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.OutputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Which path leads where. Every request passes {@link #admit} first, whatever its path. */
final class Routes {
  private static final String IDENTITY = Identity.class.getName();

  private final Toolset toolset;
  private final boolean secured;
  private final OriginGuard origins;
  private final Authenticator authenticator;
  private final StreamableHttp mcp;
  private final RestApi rest;
  private final Runnable shutdown;

  Routes(Toolset toolset, HttpOptions options, Runnable shutdown) {
    this.toolset = toolset;
    this.secured = options.token() != null;
    this.origins = new OriginGuard(options.host(), options.allowedHosts());
    this.authenticator = new Authenticator(options.token(), options.localKey());
    // The token is the one secret that outlasts a restart and that replicas share.
    this.mcp =
        new StreamableHttp(
            toolset, options.toolSelection(), requireNonNullElse(options.token(), ""));
    this.rest = new RestApi(toolset);
    this.shutdown = shutdown;
  }

  void addTo(RoutesConfig routes) {
    routes.before(this::admit);
    add(routes, HandlerType.POST, "/mcp", this::postMcp);
    add(routes, HandlerType.POST, "/v1/{tool}", this::callTool);
    add(routes, HandlerType.POST, "/shutdown", this::shutDown);
    add(routes, HandlerType.GET, "/v1", http -> send(http, rest.list()));
    add(routes, HandlerType.GET, "/health", http -> send(http, health()));
    add(routes, HandlerType.GET, "/openapi.json", http -> send(http, openApi()));
    add(
        routes,
        HandlerType.GET,
        "/openapi.yaml",
        http -> http.contentType("application/yaml").result(OpenApi.yaml(openApi())));
    routes.exception(NotFoundResponse.class, (_, http) -> ErrorReplies.send(http, notFound(http)));
    routes.exception(Exception.class, (thrown, http) -> ErrorReplies.send(http, thrown));
  }

  /** Adds a path that has one method, and refuses the others by name. */
  private static void add(RoutesConfig routes, HandlerType method, String path, Handler handler) {
    Handler checked =
        http -> {
          boolean head = method.equals(HandlerType.GET) && http.method().equals(HandlerType.HEAD);
          if (!head && !http.method().equals(method)) {
            http.header("Allow", method.equals(HandlerType.GET) ? "GET, HEAD" : method.name());
            throw new Refusal(
                405,
                ErrorCode.INVALID_ARGUMENT,
                Faults.quote(http.path()) + " does not take " + http.method().name() + ".",
                "Use " + method.name() + ".");
          }
          try {
            handler.handle(http);
          } catch (Error e) {
            ErrorReplies.send(http, e); // Javalin would send an empty 500.
          }
        };
    for (HandlerType any : HandlerType.values()) {
      if (any.isHttpMethod()) {
        routes.addHttpHandler(any, path, checked);
      }
    }
  }

  private void admit(Context http) {
    // The sandbox gives a tab that shows a reply a foreign origin, so its scripts get no further.
    http.header("Content-Security-Policy", "sandbox; default-src 'none'")
        .header("X-Content-Type-Options", "nosniff")
        .header("Cache-Control", "no-store");
    origins.check(http.header("Host"), http.header("Origin"));
    if (!http.path().equals("/health")) {
      http.attribute(
          IDENTITY,
          authenticator.identify(http.header("Authorization"), http.header("X-Bridle-Local-Key")));
    }
  }

  private void postMcp(Context http) {
    mcp.post(http, caller(http), Requests.toolNames(http), Requests.body(http));
  }

  private void callTool(Context http) {
    Tool tool = rest.tool(http.pathParam("tool"));
    Caller caller = caller(http);
    send(http, rest.call(tool, Requests.body(http), caller));
  }

  private void shutDown(Context http) throws IOException {
    if (!identity(http).local()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "Only the command line on the server's machine may stop it.",
          "Run \"bridle stop\" there.");
    }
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
    return OpenApi.document(toolset, secured);
  }

  private static ObjectNode health() {
    return Json.object()
        .put("status", "ok")
        .put("name", "bridle")
        .put("version", Resources.version());
  }

  private static Failure notFound(Context http) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is nothing at " + Faults.quote(http.path()) + ".",
        "MCP is at /mcp, the tools are listed at /v1, and /openapi.yaml describes them.");
  }

  private static Caller caller(Context http) {
    return Requests.caller(http, identity(http));
  }

  private static Identity identity(Context http) {
    return requireNonNull(http.attribute(IDENTITY));
  }

  private static void send(Context http, JsonNode reply) {
    http.contentType("application/json").result(WireJson.write(reply));
  }
}
