package dev.bridle.toolset.profiles;

import dev.bridle.config.Settings;
import dev.bridle.managed.ManagedSessions;
import dev.bridle.server.http.Route;
import dev.bridle.store.Store;
import java.util.ArrayList;
import java.util.List;

/** All that a server offers of profiles and their sessions. */
public final class ProfilesApi {
  private ProfilesApi() {}

  /** Starts nothing. */
  public static List<Route> routes(ManagedSessions sessions, Store store, Settings settings) {
    var operator = new Operator(sessions, settings);
    var bindings = new Bindings(sessions, store, settings);
    var sessionRoutes = new SessionRoutes(sessions, operator);
    List<Endpoint> endpoints = new ArrayList<>(new ProfileRoutes(sessions).endpoints());
    endpoints.addAll(sessionRoutes.endpoints());
    // Last, since their paths start with any word.
    endpoints.addAll(
        new McpRoutes(sessions, bindings, new ProfileTools(bindings, operator), settings)
            .endpoints());
    List<Route> routes = new ArrayList<>();
    endpoints.forEach(each -> routes.add(each.under("/api/client/v1/browser", "client")));
    endpoints.forEach(each -> routes.add(each.under("/api/browser", "dashboard")));
    routes.add(sessionRoutes.download().under("", "client"));
    return routes;
  }
}
