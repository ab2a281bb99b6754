package dev.bridle.workspace;

import dev.bridle.base.Seal;
import dev.bridle.browser.BrowserSource;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.file.Cabinet;
import dev.bridle.page.settle.Patience;
import dev.bridle.store.Store;
import dev.bridle.workspace.network.Routes;
import dev.bridle.workspace.recording.Collector;
import org.jspecify.annotations.Nullable;

/** What all workspaces share. {@code server} tells this process from any other. */
record Provision(
    Settings settings,
    BrowserSource source,
    Store store,
    Cabinet files,
    Seal seal,
    Routes routes,
    Places places,
    Tally tally,
    @Nullable Collector collector,
    String server) {
  Patience patience() {
    return new Patience(settings.get(Keys.SETTLE_CAP), settings.get(Keys.SETTLE_TIMER));
  }

  /** Whether browsers outlive this process. */
  boolean hasGrid() {
    return settings.find(GridKeys.URL).isPresent();
  }
}
