package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What managed sessions have when their profile does not say, and the limits on them. */
public final class ProfileKeys {
  static final Section SECTION = new Section();

  private static final String BUCKET_NAME = "[a-z0-9][a-z0-9._-]{0,62}";

  public static final Setting<Boolean> HEADLESS =
      SECTION.declare("profiles.headless", Types.SWITCH, true, "Managed sessions have no window.");

  public static final Setting<Integer> WIDTH =
      SECTION.declare(
          "profiles.width",
          Types.integer(320, 8192),
          1280,
          "The width of a managed session's page.");

  public static final Setting<Integer> HEIGHT =
      SECTION.declare(
          "profiles.height",
          Types.integer(240, 8192),
          800,
          "The height of a managed session's page.");

  public static final Setting<Duration> IDLE =
      SECTION.declare(
          "profiles.idle",
          time(ofSeconds(1), ofDays(1)),
          ofMinutes(5),
          "A managed session closes after this long unused.");

  public static final Setting<Duration> LIFETIME =
      SECTION.declare(
          "profiles.lifetime",
          time(ofSeconds(1), ofDays(7)),
          ofMinutes(30),
          "A managed session closes at this age.");

  public static final Setting<Duration> ACTION_TIMEOUT =
      SECTION.declare(
          "profiles.action_timeout",
          time(ofMillis(1), ofMinutes(2)),
          ofSeconds(15),
          "How long a managed session waits for an element.");

  public static final Setting<Duration> NAVIGATION_TIMEOUT =
      SECTION.declare(
          "profiles.navigation_timeout",
          time(ofMillis(1), ofMinutes(5)),
          ofSeconds(30),
          "How long a managed session waits for a page.");

  public static final Setting<Boolean> BLOCK_PRIVATE =
      SECTION.declare(
          "profiles.block_private",
          Types.SWITCH,
          true,
          "Keep managed sessions from addresses that are not public.");

  public static final Setting<Integer> POOL =
      SECTION.declare(
          "profiles.pool",
          Types.integer(1, 10_000),
          10,
          "The most managed sessions that one tenant has at once, on all servers together.");

  public static final Setting<Duration> WAIT =
      SECTION.declare(
          "profiles.wait",
          time(Duration.ZERO, ofMinutes(30)),
          ofMinutes(1),
          "How long a new managed session queues for a place.");

  public static final Setting<Duration> REAPER =
      SECTION.declare(
          "profiles.reaper",
          time(ofMillis(100), ofDays(1)),
          ofSeconds(30),
          "How often the browser of an unused managed session is checked.");

  public static final Setting<Duration> RETENTION =
      SECTION.declare(
          "profiles.retention",
          Types.duration(ofSeconds(1), ofDays(3650)),
          ofDays(30),
          "How long a managed session's record and events are kept after its end.");

  public static final Setting<String> BUCKET =
      SECTION.declare(
          "profiles.bucket",
          new Type<>(
              Type.Kind.PLAIN,
              "NAME",
              "up to 63 lower-case letters, digits, dots, dashes and underscores",
              List.of(),
              (text, _) -> Optional.of(text).filter(name -> name.matches(BUCKET_NAME)),
              name -> name),
          "browser-artifacts",
          "The bucket for artifacts, where neither session nor profile names one.");

  public static final Setting<List<String>> BUCKETS =
      SECTION.declare(
          "profiles.buckets",
          Types.list("names of buckets", BUCKET_NAME),
          List.of(),
          "The other buckets that profiles and sessions may name.");

  public static final Setting<Integer> SNAPSHOT_TOKENS =
      SECTION.declare(
          "profiles.snapshot_tokens",
          Types.integer(200, 1_000_000),
          20_000,
          "The budget of a managed session's ariaSnapshot.");

  private ProfileKeys() {}

  private static Type<Duration> time(Duration least, Duration most) {
    return Types.bareIn("ms", Types.duration(least, most));
  }
}
