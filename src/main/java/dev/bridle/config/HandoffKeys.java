package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;

/** Handing a browser to a person. */
public final class HandoffKeys {
  static final Section SECTION = new Section();

  public static final Setting<Duration> TTL =
      SECTION.declare(
          "handoff.ttl",
          Types.duration(ofSeconds(1), ofDays(1)),
          ofMinutes(30),
          "How long a handoff's link holds. After that the agent has the browser again.");

  private HandoffKeys() {}
}
