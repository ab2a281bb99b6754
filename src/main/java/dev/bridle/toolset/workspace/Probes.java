package dev.bridle.toolset.workspace;

import dev.bridle.action.Engine;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.config.Endpoint;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.server.http.Admitted;
import dev.bridle.server.http.Route;
import dev.bridle.server.monitor.Readiness;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The routes that need no credentials. */
final class Probes {
  private final Engine engine;
  private final Settings settings;
  private final Readiness readiness;

  Probes(Engine engine, Readiness readiness) {
    this.engine = engine;
    this.settings = engine.settings();
    this.readiness = readiness;
  }

  List<Route> routes() {
    Handler fine = http -> Admitted.send(http, Json.object().put("status", "ok"));
    return List.of(
        open("/health", fine),
        open("/started", fine),
        open("/ready", this::ready),
        open("/info", http -> Admitted.send(http, info())));
  }

  private void ready(Context http) {
    ObjectNode verdict = readiness.verdict();
    String status = verdict.path("status").asString();
    Admitted.send(
        http.status(status.equals("ok") ? 200 : 503),
        Json.object()
            .put("status", status)
            .put("grid", grid())
            .set("grid_ready", verdict.path("browsers_ready"))
            .put("browsers", engine.workspaces().openBrowsers())
            .put("workspaces", StoreKeys.kind(settings)));
  }

  private ObjectNode info() {
    String prefix = settings.get(Keys.ROUTE_PREFIX);
    boolean leads = settings.get(Keys.TOOLSET).equals("workspace");
    return Json.object()
        .put("name", "bridle")
        .put("version", Resources.version())
        .put("mount", prefix.isEmpty() ? "/" : prefix)
        .put("mcp", prefix + (leads ? "/mcp" : "/mcp/workspace"))
        .put("grid", grid())
        .put("workspaces", StoreKeys.kind(settings));
  }

  /** Without its login. */
  private String grid() {
    return settings.find(GridKeys.URL).map(Endpoint::toString).orElse("local");
  }

  static Route open(String path, Handler handler) {
    return new Route(HandlerType.GET, path, Route.Audience.PUBLIC, handler, Errors.FORM);
  }
}
