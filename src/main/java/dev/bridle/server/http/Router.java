package dev.bridle.server.http;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import dev.bridle.server.auth.LoopbackGuard;
import dev.bridle.server.auth.OriginGuard;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.NotFoundResponse;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts routes behind the checks: of where a request is from, and then of who sent it. */
final class Router {
  private final Gate gate;
  private final Drain drain;
  private final OriginGuard origins;
  private final @Nullable McpOnly mcpOnly;
  private final String prefix;
  private final Optional<Facade> leader;

  Router(HttpOptions options, Gate gate, Drain drain) {
    this.drain = drain;
    this.gate = gate;
    this.mcpOnly = options.mcpOnly();
    this.prefix = options.prefix();
    this.leader = options.leader();
    List<String> hosts = new ArrayList<>(options.allowedHosts());
    URI base = options.access().publicBaseUrl();
    if (base != null) {
      hosts.add(base.getHost());
    }
    this.origins = new OriginGuard(options.host(), hosts);
  }

  void mount(List<Route> all, RoutesConfig config) {
    config.before(this::screen);
    all.stream()
        .collect(groupingBy(Route::path, LinkedHashMap::new, toList()))
        .forEach((path, routes) -> {
          for (HandlerType any : HandlerType.values()) {
            if (any.isHttpMethod()) {
              config.addHttpHandler(any, path, http -> serve(routes, http));
            }
          }
        });
    config.exception(NotFoundResponse.class, (_, http) -> ErrorReplies.send(http, notFound(http)));
    config.exception(Exception.class, (thrown, http) -> ErrorReplies.send(http, thrown));
  }

  private void screen(Context http) {
    http.attribute(Requests.PREFIX, prefix);
    leader.ifPresent(facade -> http.attribute(ErrorReplies.FORM, facade.errors()));
    // The sandbox gives a tab that shows a reply a foreign origin, so its scripts get no further.
    http.header("Content-Security-Policy", "sandbox; default-src 'none'")
        .header("X-Content-Type-Options", "nosniff")
        .header("Cache-Control", "no-store");
    if (mcpOnly == null) {
      // That product answers to any name, and a page that borrows one still lacks the token.
      if (leader.isEmpty() || gate.isOpen()) {
        origins.check(http.header("Host"), http.header("Origin"));
      }
    } else if (mcpOnly.cors() == null) {
      LoopbackGuard.check(http.header("Host"), http.header("Origin"));
    } else if (mcpOnly.cors().answers(http)) {
      http.skipRemainingHandlers();
    }
  }

  /** Takes the routes of one path. */
  private void serve(List<Route> routes, Context http) throws Exception {
    HandlerType method = http.method().equals(HandlerType.HEAD) ? HandlerType.GET : http.method();
    Route route = routes.stream().filter(r -> r.method().equals(method)).findAny().orElse(null);
    Route nearest = route != null ? route : routes.getFirst();
    http.attribute(ErrorReplies.FORM, nearest.errors());
    drain.admit(http);
    gate.admit(http, nearest.audience());
    if (route == null) {
      throw wrongMethod(routes, http);
    }
    try {
      route.handler().handle(http);
    } catch (Error e) {
      ErrorReplies.send(http, e); // Javalin would send an empty 500.
    }
  }

  private static Refusal wrongMethod(List<Route> routes, Context http) {
    String methods = routes.stream().map(route -> route.method().name()).collect(joining(", "));
    http.header("Allow", methods.replace("GET", "GET, HEAD"));
    return new Refusal(
        405,
        ErrorCode.INVALID_ARGUMENT,
        Faults.quote(http.path()) + " does not take " + http.method().name() + ".",
        "Use " + methods.replace(",", " or") + ".");
  }

  private RuntimeException notFound(Context http) {
    String cause = "There is nothing at " + Faults.quote(http.path()) + ".";
    if (mcpOnly != null) {
      return new Failure(ErrorCode.NOT_FOUND, cause, "MCP is at " + prefix + "/mcp.");
    }
    try {
      gate.admit(http, Route.Audience.CALLERS);
    } catch (RuntimeException e) {
      return e;
    }
    return new Failure(
        ErrorCode.NOT_FOUND,
        cause,
        "MCP is at %1$s/mcp, the tools are listed at %1$s/v1, and %1$s/openapi.yaml describes them."
            .formatted(prefix));
  }
}
