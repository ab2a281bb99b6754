package dev.bridle.testing;

import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The one loopback server behind every {@link Site}. It lasts as long as the test run. */
final class SiteServer {
  static final SiteServer SHARED = new SiteServer();

  private final Map<String, Site> sites = new ConcurrentHashMap<>();
  private final Probe nobody = new Probe();
  private final Javalin server;

  private SiteServer() {
    server =
        Javalin.create(
                config -> {
                  config.startup.showJavalinBanner = false;
                  config.concurrency.useVirtualThreads = true;
                  config.routes.ws(
                      "/{site}/probe",
                      socket -> Probe.listen(socket, page -> probeOf(page.pathParam("site"))));
                  for (HandlerType method :
                      List.of(
                          HandlerType.GET, HandlerType.POST, HandlerType.PUT, HandlerType.DELETE)) {
                    config.routes.addHttpHandler(method, "/{site}/<name>", this::serve);
                  }
                })
            .start("127.0.0.1", 0);
  }

  int port() {
    return server.port();
  }

  void add(String id, Site site) {
    sites.put(id, site);
  }

  void remove(String id) {
    sites.remove(id);
  }

  private Probe probeOf(String id) {
    Site site = sites.get(id);
    return site == null ? nobody : site.probe();
  }

  private void serve(Context request) throws Exception {
    Site site = sites.get(request.pathParam("site"));
    if (site == null) {
      request.status(404);
    } else {
      site.serve(request.pathParam("name"), request);
    }
  }
}
