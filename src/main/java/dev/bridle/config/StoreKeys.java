package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Where workspaces are remembered, and for how long. */
public final class StoreKeys {
  static final Section SECTION = new Section();

  public static final Setting<String> STORE =
      SECTION.declare(
          "workspace.store",
          Types.choice("sqlite, memory or redis", List.of("sqlite", "memory", "redis"), Map.of()),
          null,
          "Where workspaces are remembered. Without it: redis if redis.url or redis.host is set,"
              + " else sqlite.");

  public static final Setting<Duration> TTL =
      SECTION.declare(
          "workspace.ttl",
          orSeconds(Types.duration(ofSeconds(1), ofDays(3650))),
          ofDays(30),
          "A workspace, with its logins, is forgotten after this long without a call.");

  public static final Setting<Duration> LEASE =
      SECTION.declare(
          "workspace.lease",
          Types.duration(ofSeconds(1), ofMinutes(10)),
          ofSeconds(5),
          "How long a server that has died or gone silent holds up a workspace.");

  private StoreKeys() {}

  /** The value of {@code workspace.store}, or what the other settings imply. */
  public static String kind(Settings settings) {
    return settings.find(STORE).orElse(RedisKeys.isGiven(settings) ? "redis" : "sqlite");
  }

  static Type<Duration> orSeconds(Type<Duration> time) {
    return new Type<>(
        time.kind(),
        time.label(),
        time.allowed() + "; a bare number is seconds",
        time.choices(),
        (text, base) -> time.reader().read(text.matches("[0-9]+") ? text + "s" : text, base),
        time.writer());
  }
}
