package dev.bridle.toolset.zen;

import dev.bridle.action.Arguments;
import dev.bridle.action.Engine;
import dev.bridle.base.Grant;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.LoginKeys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.server.auth.Access;
import dev.bridle.server.auth.Credentials;
import dev.bridle.server.http.HttpOptions;
import dev.bridle.server.http.McpOnly;
import dev.bridle.server.http.Offer;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Sets up {@code bridle serve --toolset zen}. */
public final class Zen {
  private static final int BODY_BYTES = 2 << 20;

  private Zen() {}

  /**
   * Checks the settings before it asks for an engine.
   *
   * @throws Failure {@code INVALID_ARGUMENT} if one is wrong
   */
  public static Offer offer(Settings settings, Function<Settings, Engine> engines) {
    String host = settings.get(Keys.HOST);
    Arguments.require(
        host.equals("127.0.0.1") || host.equals("localhost"),
        "The zen toolset listens on loopback only, and host is %s (from %s)."
            .formatted(host, settings.source(Keys.HOST).orElse("the default")),
        "Leave host out.");
    var limits =
        new Grant.Limits(
            null,
            null,
            settings.find(AuthKeys.RATE).orElse(null),
            Math.min(BODY_BYTES, settings.get(AuthKeys.BODY)));
    return new Offer(
        new ZenToolset(engines.apply(forEngine(settings))),
        new HttpOptions(
                "127.0.0.1",
                settings.get(Keys.PORT),
                settings.find(Keys.AUTH_TOKEN).orElse(null),
                List.of(),
                settings.get(Keys.TOOLS),
                null)
            .with(new Access(Credentials.NONE, null, true, null, limits))
            .with(McpOnly.LOCAL));
  }

  /** Nothing of the user's browsing is stored, and only {@code close} ends a session. */
  private static Settings forEngine(Settings settings) {
    return settings
        .with(StoreKeys.STORE, "memory")
        .with(LoginKeys.SAVE, false)
        .with(Keys.IDLE, Duration.ofDays(30));
  }
}
