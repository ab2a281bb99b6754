package dev.bridle.cli;

import dev.bridle.action.Doorway;
import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.cli.daemon.ServerRecord;
import dev.bridle.config.Settings;
import dev.bridle.file.Links;
import dev.bridle.server.console.Pages;
import dev.bridle.server.http.HttpServer;
import dev.bridle.server.http.Route;
import dev.bridle.toolset.live.LiveRoutes;
import dev.bridle.workspace.Handoff;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For a process that speaks no HTTP. At the first handoff it opens a loopback port, which serves
 * handoff pages and nothing else.
 */
final class LoopbackDoorway implements Doorway {
  private final Engine engine;
  private @Nullable Opened opened;

  /** A class of its own, so that a start loads nothing of the web server. */
  private record Opened(LiveRoutes routes, HttpServer server) {
    static Opened of(Engine engine) {
      String key = ServerRecord.newKey();
      var links = new Links("", Duration.ZERO, () -> key, () -> false, InstantSource.system());
      var pages = new Pages(Settings.defaults(), List.of());
      var live = new LiveRoutes(engine, links, pages, at -> Caller.remote(at.subject(), at.name()));
      List<Route> routes = new ArrayList<>(live.ofHandoffs());
      routes.add(Pages.assets());
      return new Opened(live, HttpServer.onLoopback(routes));
    }
  }

  LoopbackDoorway(Engine engine) {
    this.engine = engine;
  }

  @Override
  public synchronized String linkTo(String subject, String workspace, Handoff handoff) {
    if (opened == null) {
      opened = Opened.of(engine);
    }
    return opened.routes().linkTo(subject, workspace, handoff);
  }

  @Override
  public synchronized void close() {
    if (opened != null) {
      opened.server().close();
    }
  }
}
