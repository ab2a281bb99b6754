package dev.bridle.workspace.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bridle.file.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Set;

/** What is known of video files, whoever made them. */
final class Videos {
  private static final Set<String> OTHER_KINDS = Set.of("mkv", "webm", "mov");
  private static final String MFRO = "\0\0\0\20mfro";
  private static final int MFRO_BYTES = 16;

  private Videos() {}

  /** For a video of a browser that was opened then, which is now in {@code file}. */
  static String name(Instant opened, Path file) {
    String kind = OTHER_KINDS.contains(extension(file)) ? extension(file) : "mp4";
    var stamp = DateTimeFormatter.ofPattern("yyyyMMdd-HHmm", Locale.ROOT).withZone(ZoneOffset.UTC);
    return "rec-" + stamp.format(opened) + "." + kind;
  }

  /** By its name or its first bytes. A recorder's log may have the session's id too. */
  static boolean isVideo(Path file) throws IOException {
    return extension(file).equals("mp4")
        || OTHER_KINDS.contains(extension(file))
        || read(file, 0, 8).endsWith("ftyp");
  }

  /** Whether it has the box that is written last in a fragmented MP4. */
  static boolean endsInMfro(Path file, long size) throws IOException {
    return size >= MFRO_BYTES && read(file, size - MFRO_BYTES, 8).equals(MFRO);
  }

  /** Whether it starts with its index, which is the last thing that {@link Ffmpeg} puts there. */
  static boolean isIndexed(Path file) throws IOException {
    return read(file, 0, 64).contains("moov");
  }

  static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  private static String read(Path file, long from, int most) throws IOException {
    Content content = Content.of(file);
    try (InputStream in = content.reader().open(from, Math.clamp(content.size() - from, 0, most))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
