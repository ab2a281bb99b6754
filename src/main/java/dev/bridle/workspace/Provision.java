package dev.bridle.workspace;

import dev.bridle.browser.BrowserSource;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.settle.Patience;
import dev.bridle.store.Store;
import java.util.concurrent.Semaphore;

/** What all workspaces share. {@code places} has a permit for each browser that may still open. */
record Provision(Settings settings, BrowserSource source, Store store, Semaphore places) {
  Patience patience() {
    return new Patience(settings.get(Keys.SETTLE_CAP), settings.get(Keys.SETTLE_TIMER));
  }
}
