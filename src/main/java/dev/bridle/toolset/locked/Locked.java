package dev.bridle.toolset.locked;

import dev.bridle.action.Engine;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.LockedKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.origin.OriginPattern;
import dev.bridle.server.auth.Access;
import dev.bridle.server.auth.Cors;
import dev.bridle.server.http.HttpOptions;
import dev.bridle.server.http.McpOnly;
import dev.bridle.server.http.Offer;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Sets up {@code bridle serve --toolset locked}. */
public final class Locked {
  private Locked() {}

  /**
   * Checks the settings before it asks for an engine.
   *
   * @throws Failure {@code INVALID_ARGUMENT} if one is missing or wrong
   */
  public static Offer offer(Settings settings, Function<Settings, Engine> engines) {
    var tokens = new Tokens(required(settings, LockedKeys.API_KEYS));
    List<String> origins = origins(settings);
    var toolset = new LockedToolset(engines.apply(forEngine(settings)), settings, origins);
    var limits =
        new Grant.Limits(
            null,
            null,
            settings.find(AuthKeys.RATE).orElse(null),
            Math.min(settings.get(LockedKeys.BODY), settings.get(AuthKeys.BODY)));
    return new Offer(
        toolset,
        new HttpOptions(
                settings.get(Keys.HOST), settings.get(Keys.PORT), null, List.of(), List.of(), null)
            .under(settings.get(Keys.ROUTE_PREFIX))
            .with(new Access(tokens, null, false, null, limits))
            .with(
                new McpOnly(toolset.sessions(), new Cors(settings.get(LockedKeys.CORS_ORIGINS)))));
  }

  /** Sessions alone decide how many contexts there are, and when each ends. */
  private static Settings forEngine(Settings settings) {
    return settings
        .with(Keys.MAX_WORKSPACES, settings.get(LockedKeys.SESSIONS))
        .with(Keys.IDLE, Duration.ofDays(30));
  }

  private static List<String> origins(Settings settings) {
    List<String> entries = required(settings, LockedKeys.ALLOWED_ORIGINS);
    try {
      return OriginPattern.parseExact(entries).stream().map(OriginPattern::toString).toList();
    } catch (Failure e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "In %s: %s"
              .formatted(
                  settings.source(LockedKeys.ALLOWED_ORIGINS).orElseThrow(),
                  e.message().replace(" or *.example.com", "")),
          "",
          e);
    }
  }

  private static List<String> required(Settings settings, Setting<List<String>> setting) {
    return settings
        .find(setting)
        .filter(entries -> !entries.isEmpty())
        .orElseThrow(() ->
            new Failure(
                ErrorCode.INVALID_ARGUMENT,
                "The locked toolset does not start without %s (%s)."
                    .formatted(setting.variables().getLast(), setting.key()),
                "Give it " + setting.type().allowed() + "."));
  }
}
