package dev.bridle.cli;

import dev.bridle.action.Engine;
import dev.bridle.browser.BrowserSource;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.UserProfile;
import dev.bridle.browser.bidi.BidiBrowser;
import dev.bridle.browser.cdp.CdpBrowser;
import dev.bridle.browser.cdp.ProfileBrowser;
import dev.bridle.browser.local.LocalBrowsers;
import dev.bridle.browser.local.Programs;
import dev.bridle.catalogue.AllActions;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Scripts;
import dev.bridle.server.Toolset;
import dev.bridle.server.console.Apps;
import dev.bridle.store.Store;
import dev.bridle.toolset.bridle.BridleToolset;
import dev.bridle.toolset.workspace.WorkspaceToolset;
import dev.bridle.workspace.Workspaces;
import org.jspecify.annotations.Nullable;

/** Builds the toolset that the settings ask for. Only here are drivers named. */
public final class Wiring {
  private Wiring() {}

  /** Cheap, and starts nothing. */
  public static Toolset toolset(Settings given) {
    return own(engine(given, Stores.of(given)));
  }

  /** As above, with browsers from this source. */
  public static Toolset toolset(Settings settings, BrowserSource browsers) {
    return own(engine(settings, browsers, Stores.of(settings)));
  }

  private static Toolset own(Engine engine) {
    engine.admitPeopleAt(new LoopbackDoorway(engine));
    return withApps(new BridleToolset(engine), engine);
  }

  static Toolset workspaceToolset(Settings given) {
    Engine engine = engine(given, Stores.of(given));
    return withApps(new WorkspaceToolset(engine, (_, accepted) -> accepted), engine);
  }

  static Toolset withApps(Toolset toolset, Engine engine) {
    return Apps.around(
        toolset,
        toolset instanceof WorkspaceToolset ? "selenium-flow" : "bridle",
        engine.workspaces().cabinet(),
        engine.settings());
  }

  /** The engine closes the store. */
  static Engine engine(Settings given, Store store) {
    Settings settings = BrowserSetup.withKindOfPath(given);
    return engine(
        settings,
        GridKeys.isRemote(settings) ? RemoteBrowsers.source(settings) : local(settings),
        store);
  }

  /** An engine whose one browser runs in a person's profile, if there is one. */
  public static Engine engineIn(Settings settings, @Nullable UserProfile profile) {
    if (profile == null) {
      return engine(settings, Stores.of(settings));
    }
    if (GridKeys.isRemote(settings)) {
      throw new UsageError(
          "A browser profile is on this machine, and the browser is not.",
          "Leave out the profile, or the remote browser.");
    }
    LocalBrowsers.Driver driver =
        (_, channel, downloadFolder, headed) ->
            new ProfileBrowser(
                channel,
                Scripts.forEveryDocument(settings.get(Keys.SETTLE_TIMER)),
                downloadFolder,
                headed,
                profile.direct());
    return engine(
        settings,
        new LocalBrowsers(driver, BrowserSetup.programs(settings), profile),
        Stores.of(settings));
  }

  static Engine engine(Settings settings, BrowserSource browsers, Store store) {
    return new Engine(
        AllActions.catalogue(),
        new Workspaces(settings, browsers, store, Filing.cabinet(settings)),
        settings);
  }

  private static BrowserSource local(Settings settings) {
    LocalBrowsers.Driver driver =
        (kind, channel, downloadFolder, headed) -> {
          // The scripts are linked while the browser starts.
          PageScripts scripts = Scripts.forEveryDocument(settings.get(Keys.SETTLE_TIMER));
          return kind.equals(Programs.FIREFOX)
              ? BidiBrowser.start(channel, scripts, downloadFolder, headed)
              : new CdpBrowser(channel, scripts, downloadFolder, headed);
        };
    return new LocalBrowsers(driver, BrowserSetup.programs(settings), settings.get(Keys.SPARE));
  }
}
