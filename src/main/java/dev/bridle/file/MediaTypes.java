package dev.bridle.file;

import java.net.URLConnection;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a file's name says that it is. */
public final class MediaTypes {
  private static final String COMMON =
      "txt csv html css js md json xml yaml pdf rtf zip gz tar png jpg gif webp avif svg bmp tiff"
          + " mp3 wav ogg mp4 webm mov doc docx xls xlsx ppt pptx odt ods";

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

  /** The usual extension of a common type, which may have parameters. */
  static Optional<String> extensionOf(String type) {
    String bare = type.replaceFirst("(?s);.*", "").strip().toLowerCase(Locale.ROOT);
    return Stream.of(COMMON.split(" "))
        .filter(each -> of("a." + each).equals(bare) || bare.equals("text/" + each))
        .findFirst();
  }

  /** Whether a browser shows it without running anything in it. */
  public static boolean isInert(String type) {
    return type.matches("image/(png|jpeg|gif|webp|avif|bmp)|(video|audio)/.*|application/pdf");
  }
}
