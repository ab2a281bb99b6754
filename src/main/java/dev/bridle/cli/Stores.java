package dev.bridle.cli;

import dev.bridle.config.Keys;
import dev.bridle.config.RedisKeys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.store.Store;
import dev.bridle.store.redis.RedisAddress;
import dev.bridle.store.redis.RedisStore;
import dev.bridle.store.sqlite.SqliteStore;

/** Only here are stores named. */
public final class Stores {
  private Stores() {}

  /** The store that the settings ask for. Cheap: it opens on first use. */
  public static Store of(Settings settings) {
    return switch (StoreKeys.kind(settings)) {
      case "memory" -> SqliteStore.inMemory();
      case "redis" -> redis(settings);
      default -> SqliteStore.in(settings.get(Keys.DATA_DIR));
    };
  }

  private static Store redis(Settings settings) {
    RedisKeys.Server server = RedisKeys.server(settings);
    return new RedisStore(
        new RedisAddress(
            server.host(),
            server.port(),
            server.database(),
            server.tls(),
            server.user(),
            server.password(),
            settings.get(RedisKeys.PREFIX)));
  }
}
