package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The settings of {@code --toolset locked}. */
public final class LockedKeys {
  static final Section SECTION = new Section();

  public static final Setting<List<String>> API_KEYS =
      SECTION.declare(
          "locked.api_keys",
          new Type<>(
              Type.Kind.SECRET,
              "PAIRS",
              "SUBJECT=TOKEN pairs, separated by commas",
              List.of(),
              (text, _) -> Optional.of(WebTypes.items(text)),
              list -> String.join(",", list)),
          null,
          "Who may use the locked toolset. Each token has 32 characters or more.");

  public static final Setting<List<String>> ALLOWED_ORIGINS =
      SECTION.declare(
          "locked.allowed_origins",
          WebTypes.exactList("exact origins, whose port may be a range"),
          null,
          "The only origins that the locked toolset's pages may reach.");

  public static final Setting<List<String>> CORS_ORIGINS =
      SECTION.declare(
          "locked.cors_origins",
          Types.list("origins", "https?://([a-z0-9._-]+|\\[[0-9a-f:.]+])(:[0-9]{1,5})?/?"),
          List.of(),
          "The web pages that may call the locked toolset.");

  public static final Setting<Integer> SESSIONS =
      SECTION.declare(
          "locked.sessions", Types.integer(1, 1000), 32, "The most locked sessions at once.");

  public static final Setting<Integer> SESSIONS_PER_KEY =
      SECTION.declare(
          "locked.sessions_per_key",
          Types.integer(1, 1000),
          null,
          "The most locked sessions that one subject may have.");

  public static final Setting<Duration> SESSION_IDLE =
      SECTION.declare(
          "locked.session_idle",
          Types.duration(ofMillis(100), ofDays(1)),
          ofMinutes(15),
          "A locked session expires after this long without a request.");

  public static final Setting<Integer> BODY =
      SECTION.declare(
          "locked.body", WebTypes.SIZE, 1 << 20, "The largest request to the locked toolset.");

  public static final Setting<Integer> SCREENSHOT =
      SECTION.declare(
          "locked.screenshot",
          WebTypes.SIZE,
          4 << 20,
          "The largest image that the locked toolset sends.");

  private LockedKeys() {}
}
