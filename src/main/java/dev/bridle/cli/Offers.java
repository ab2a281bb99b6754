package dev.bridle.cli;

import dev.bridle.action.Engine;
import dev.bridle.config.Exposure;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.InvalidSetting;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.ZenKeys;
import dev.bridle.managed.ManagedSessions;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.server.auth.Access;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.server.http.Facade;
import dev.bridle.server.http.HttpOptions;
import dev.bridle.server.http.Offer;
import dev.bridle.server.http.Route;
import dev.bridle.store.Store;
import dev.bridle.toolset.admin.Admin;
import dev.bridle.toolset.admin.Dialect;
import dev.bridle.toolset.admin.Office;
import dev.bridle.toolset.admin.OwnDialect;
import dev.bridle.toolset.bridle.BridleToolset;
import dev.bridle.toolset.live.LiveRoutes;
import dev.bridle.toolset.locked.Locked;
import dev.bridle.toolset.profiles.ProfilesApi;
import dev.bridle.toolset.workspace.WorkspaceDialect;
import dev.bridle.toolset.workspace.WorkspaceToolset;
import dev.bridle.toolset.zen.Zen;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Wires what {@code bridle serve} offers, and to whom. */
public final class Offers {
  private Offers() {}

  /** Starts nothing. {@code localKey} is what tool commands on this machine will present. */
  public static Offer of(Settings settings, String localKey) {
    return switch (settings.get(Keys.TOOLSET)) {
      case "bridle", "workspace" -> own(settings, localKey);
      case "locked" -> Locked.offer(settings, chosen -> Wiring.engine(chosen, Stores.of(chosen)));
      case ZenKeys.TOOLSET -> Zen.offer(settings, Offers::listening);
      default -> throw ToolsSetting.notOffered(settings, "serve");
    };
  }

  /** The extension connects when it can, so that the first call need not wait for it. */
  private static Engine listening(Settings settings) {
    return ExtensionKeys.isAttached(settings)
        ? Wiring.engine(settings, RemoteBrowsers.listening(settings), Stores.of(settings))
        : Wiring.engine(settings, Stores.of(settings));
  }

  private static Offer own(Settings settings, String localKey) {
    Store store = Stores.of(settings);
    var keys = new ApiKeys(store.records(), InstantSource.system());
    Access access = Access.of(settings, keys);
    // The extension can show that it is connected before any call is made.
    Engine engine =
        ExtensionKeys.isAttached(settings)
            ? Wiring.engine(settings, RemoteBrowsers.listening(settings), store)
            : Wiring.engine(settings, store);
    var monitoring = new Monitoring(settings, engine.workspaces());
    var revocations = new Revocations(keys, engine.workspaces());
    BiFunction<ToolCall, Toolset.Accepted, Toolset.Accepted> watcher =
        (call, accepted) -> revocations.watching(call, monitoring.timed(call, accepted));
    Toolset toolset = Wiring.withApps(new BridleToolset(engine, watcher), engine);
    Facade facade =
        new WorkspaceToolset(engine, watcher)
            .facade(monitoring.readiness())
            .wrapped(plain -> Wiring.withApps(plain, engine));
    var options =
        new HttpOptions(
                settings.get(Keys.HOST),
                settings.get(Keys.PORT),
                settings.find(Keys.AUTH_TOKEN).orElse(null),
                settings.get(Keys.ALLOWED_HOSTS),
                ToolsSetting.checked(settings, facade.leads() ? facade.toolset() : toolset),
                localKey)
            .beside(List.of(facade))
            .under(settings.get(Keys.ROUTE_PREFIX));
    List<Route> routes = new ArrayList<>(monitoring.routes());
    var sessions = new ManagedSessions(engine, store, revocations::watching);
    routes.addAll(ProfilesApi.routes(sessions, store, engine.settings()));
    routes.addAll(
        FileLinks.routes(settings, access, store.records(), engine.workspaces().cabinet()));
    List<Dialect> dialects =
        List.of(new WorkspaceDialect(engine, facade.toolset()), new OwnDialect(engine, toolset));
    var office = new Office(engine, keys, dialects);
    var admin = new Admin(office);
    routes.addAll(admin.routes());
    routes.addAll(LiveRoutes.beside(office, admin.pages()));
    return new Offer(toolset, options.with(access).with(routes));
  }

  /** As {@link Exposure#check}, but keys will do too. The store is opened only to find those. */
  static void checkExposure(Settings settings) {
    try {
      Exposure.check(settings);
    } catch (InvalidSetting exposed) {
      try (Store store = Stores.of(settings)) {
        if (!new ApiKeys(store.records(), InstantSource.system()).exist()) {
          throw exposed;
        }
      }
    }
  }
}
