package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Videos of browsers. */
public final class RecordingKeys {
  static final Section SECTION = new Section();

  public static final Setting<Boolean> RECORD =
      SECTION.declare(
          "browser.record",
          Types.SWITCH,
          false,
          "Record every browser, unless its workspace says otherwise.");

  public static final Setting<Boolean> ENABLED =
      SECTION.declare(
          "recording.enabled",
          Types.SWITCH,
          null,
          "true lets a Grid's browsers and the workspace toolset's be recorded too; false lets none be.");

  public static final Setting<Path> FFMPEG =
      SECTION.declare(
          "recording.ffmpeg",
          Types.PATH,
          null,
          "The program that encodes videos of local browsers. Without it, ffmpeg is looked for.");

  public static final Setting<Path> DIR =
      SECTION.declare(
          "recording.dir",
          Types.PATH,
          null,
          "The inbox that a Grid's videos arrive in. Without it, recordings in the data directory.");

  public static final Setting<Duration> WAIT =
      SECTION.declare(
          "recording.wait",
          Types.bareIn("s", Types.duration(ofSeconds(30), ofDays(30))),
          ofMinutes(10),
          "How long after a browser's end its video is awaited.");

  public static final Setting<String> WATCH =
      SECTION.declare(
          "recording.watch",
          Types.choice("auto, events or poll", List.of("auto", "events", "poll"), Map.of()),
          "auto",
          "How new files in the inbox are noticed. auto polls on a network file system.");

  public static final Setting<Duration> POLL =
      SECTION.declare(
          "recording.poll",
          Types.bareIn("ms", Types.duration(ofMillis(200), ofHours(1))),
          ofSeconds(1),
          "The time between looks at the inbox.");

  public static final Setting<Duration> SETTLE =
      SECTION.declare(
          "recording.settle",
          Types.bareIn("s", Types.duration(Duration.ZERO, ofDays(1))),
          ofSeconds(10),
          "How long a complete video must stay unchanged before it is taken from the inbox.");

  private RecordingKeys() {}
}
