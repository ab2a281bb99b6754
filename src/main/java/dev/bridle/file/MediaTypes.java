package dev.bridle.file;

import java.net.URLConnection;
import java.util.Locale;
import java.util.Objects;

/** What a file's name says that it is. */
public final class MediaTypes {
  private MediaTypes() {}

  public static String of(String name) {
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return switch (name.contains(".") ? extension : "") {
      case "mp4" -> "video/mp4";
      case "mkv" -> "video/x-matroska";
      case "avif" -> "image/avif";
      case "har" -> "application/json";
      case "yaml", "yml" -> "application/yaml";
      case "log" -> "text/plain";
      default ->
          Objects.requireNonNullElse(
              name.contains(".") ? URLConnection.guessContentTypeFromName("a." + extension) : null,
              "application/octet-stream");
    };
  }

  /** Whether a browser shows it without running anything in it. */
  public static boolean isInert(String type) {
    return type.matches("image/(png|jpeg|gif|webp|avif|bmp)|(video|audio)/.*|application/pdf");
  }
}
