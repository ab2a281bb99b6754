package dev.bridle.cli;

import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.store.Store;
import dev.bridle.store.sqlite.SqliteStore;

/** Only here are stores named. */
public final class Stores {
  private Stores() {}

  /** The store that the settings ask for. Cheap: it opens on first use. */
  public static Store of(Settings settings) {
    return switch (StoreKeys.kind(settings)) {
      case "memory" -> SqliteStore.inMemory();
      default -> SqliteStore.in(settings.get(Keys.DATA_DIR));
    };
  }
}
