package dev.bridle.profile;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.OptionKeys;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.config.Type;
import dev.bridle.origin.Host;
import dev.bridle.origin.OriginPattern;
import dev.bridle.text.Texts;
import dev.bridle.workspace.options.Option;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How a session's browser is set up, and how long it may take and last.
 *
 * @param fields never changed. The times are there once it lies {@link #over} the {@link #defaults}
 */
public record SessionConfig(ObjectNode fields) {
  private static final String CEILING = "maxConcurrentSessions";

  /** Those of {@link OptionKeys} that have a field of their own, or would loosen a guard. */
  private static final List<Setting<?>> NOT_OPTIONS =
      List.of(OptionKeys.USER_AGENT, OptionKeys.LOCALE, OptionKeys.IGNORE_CERTIFICATE_ERRORS);

  public static SessionConfig defaults(Settings settings) {
    ObjectNode fields = Json.object().put("headless", settings.get(ProfileKeys.HEADLESS));
    fields
        .putObject("viewport")
        .put("width", settings.get(ProfileKeys.WIDTH))
        .put("height", settings.get(ProfileKeys.HEIGHT));
    return new SessionConfig(
        fields
            .put("idleTimeoutMs", settings.get(ProfileKeys.IDLE).toMillis())
            .put("maxLifetimeMs", settings.get(ProfileKeys.LIFETIME).toMillis())
            .put("actionTimeoutMs", settings.get(ProfileKeys.ACTION_TIMEOUT).toMillis())
            .put("navigationTimeoutMs", settings.get(ProfileKeys.NAVIGATION_TIMEOUT).toMillis()));
  }

  /** Each key of this one, and the rest of the weaker one's. */
  public SessionConfig over(SessionConfig weaker) {
    ObjectNode both = weaker.fields.deepCopy();
    if (fields.path("options").hasNonNull("device")) {
      // A device brings its own size.
      both.remove("viewport");
    }
    return new SessionConfig(both.setAll(fields.deepCopy().removeNulls()));
  }

  /** Less what only a profile can say. */
  public SessionConfig withoutCeiling() {
    return new SessionConfig(fields.deepCopy().without(CEILING));
  }

  /** The most sessions at once. */
  public int ceiling() {
    return fields.hasNonNull(CEILING) ? fields.path(CEILING).asInt() : Integer.MAX_VALUE;
  }

  public Duration idle() {
    return time("idleTimeoutMs");
  }

  public Duration lifetime() {
    return time("maxLifetimeMs");
  }

  public Duration actionTime() {
    return time("actionTimeoutMs");
  }

  public Duration navigationTime() {
    return time("navigationTimeoutMs");
  }

  /** As a workspace's options. */
  ObjectNode options() {
    ObjectNode options = Json.object();
    fields.path("options").forEachEntry((name, value) -> options.set(allowed(name), value));
    if (fields.path("headless").isBoolean()) {
      options.put("headed", !fields.path("headless").asBoolean());
    }
    return options
        .set("width", fields.path("viewport").get("width"))
        .set("height", fields.path("viewport").get("height"))
        .set("user_agent", fields.get("userAgent"))
        .set("locale", fields.get("locale"))
        .set("allow_origins", origins("allowList"))
        .set("block_origins", origins("blockList"))
        .removeNulls();
  }

  private static String allowed(String name) {
    Option option = Option.find(name).orElse(null);
    if (option == null
        || !(option.setting().equals(Keys.BROWSER) || OptionKeys.all().contains(option.setting()))
        || NOT_OPTIONS.contains(option.setting())
        || option.setting().is(Type.Kind.SECRET)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "options cannot hold " + Texts.quote(name) + ".",
          "It takes the browser options that have no field of their own and loosen no guard, such as kind, device and time_zone.");
    }
    return option.name();
  }

  /** Here a host stands for the names below it too. Null for an empty list, which is no rule. */
  private @Nullable ArrayNode origins(String list) {
    ArrayNode origins = Json.array();
    for (JsonNode entry : fields.path("access").path(list)) {
      OriginPattern pattern = parse(list, entry.asString(""));
      origins.add(pattern.toString());
      Host host = pattern.host();
      if (host != null && host.address() == null && !pattern.below()) {
        origins.add(
            new OriginPattern(pattern.secure(), host, true, pattern.lowPort(), pattern.highPort())
                .toString());
      }
    }
    return origins.isEmpty() ? null : origins;
  }

  private static OriginPattern parse(String list, String entry) {
    try {
      return OriginPattern.parse(entry);
    } catch (Failure e) {
      throw new Failure(e.code(), "access." + list + " cannot be used.", e.message(), e);
    }
  }

  private Duration time(String name) {
    return Duration.ofMillis(fields.path(name).asLong());
  }
}
