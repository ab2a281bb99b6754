package dev.bridle.config;

import java.time.Duration;

/** Captured console messages and requests. */
public final class CaptureKeys {
  static final Section SECTION = new Section();

  public static final Setting<Duration> TTL =
      SECTION.declare(
          "capture.ttl",
          StoreKeys.orSeconds(Types.duration(Duration.ofMinutes(1), Duration.ofDays(30))),
          Duration.ofHours(3),
          "What a workspace has captured is dropped this long after its last entry.");

  private CaptureKeys() {}
}
