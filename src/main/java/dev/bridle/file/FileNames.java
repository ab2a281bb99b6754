package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes names that came from a page or a caller safe to use as one path segment. */
public final class FileNames {
  private static final int LONGEST_BYTES = 200;
  private static final int LONGEST_EXTENSION = 12;

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private FileNames() {}

  /**
   * For a picture or a print of a page: the caller's name, ending as its kind does, or the time.
   */
  public static String ofCapture(@Nullable String wanted, String extension) {
    String name =
        wanted == null || wanted.isBlank() ? "page-" + STAMP.format(Instant.now()) : wanted.strip();
    return MediaTypes.of(name).equals(MediaTypes.of("a." + extension))
        ? name
        : name + "." + extension;
  }

  /** A browser takes a file's type from its name, so a name that has no extension is given one. */
  public static String ofType(String name, @Nullable String mediaType) {
    return mediaType == null || stemLength(name) < name.length()
        ? name
        : MediaTypes.extensionOf(mediaType).map(extension -> name + "." + extension).orElse(name);
  }

  public static String safe(String wanted) {
    String name =
        wanted
            .replaceAll("[\\p{Cc}\\p{Cs}\\p{Cf}\\p{Zl}\\p{Zp}/\\\\:*?\"<>|]", "_")
            // An address may come percent-encoded or not, and must mean one file either way.
            .replaceAll("%(?=\\p{XDigit}{2})", "_")
            .replaceAll("^[.\\p{Zs}]+", "");
    try {
      var _ = Path.of(name);
    } catch (InvalidPathException _) {
      // A JVM that was started with no locale can name files in ASCII only.
      name = name.replaceAll("[^ -~]", "_");
    }
    String extension = name.substring(stemLength(name));
    String stem = name.substring(0, Math.min(stemLength(name), LONGEST_BYTES));
    while (stem.getBytes(UTF_8).length > LONGEST_BYTES
        || stem.codePoints().anyMatch(FileNames::isHalf)) {
      stem = stem.substring(0, stem.length() - 1);
    }
    // Windows drops dots and spaces at the end of a name, and clients trim addresses.
    String safe = (stem + extension).replaceAll("[.\\p{Zs}]+$", "");
    return safe.isEmpty() ? "file" : safe;
  }

  /** Whether a name that is looked for could be that of a file in a folder. */
  static boolean isSegment(String name) {
    return name.matches("[^./\\\\\\p{Cc}][^/\\\\\\p{Cc}]{0,254}");
  }

  /** "report.pdf" becomes "report (2).pdf". */
  static String numbered(String name, int number) {
    int stem = stemLength(name);
    return number == 0
        ? name
        : name.substring(0, stem) + " (" + number + ")" + name.substring(stem);
  }

  /** The inverse of {@link #numbered}. */
  static int numberOf(String name) {
    String stem = name.substring(0, stemLength(name));
    return stem.matches(".* \\([0-9]{1,9}\\)")
        ? Integer.parseInt(stem, stem.lastIndexOf('(') + 1, stem.length() - 1, 10)
        : 0;
  }

  private static boolean isHalf(int codePoint) {
    return Character.getType(codePoint) == Character.SURROGATE;
  }

  private static int stemLength(String name) {
    int dot = name.lastIndexOf('.');
    return dot > 0 && name.length() - dot <= LONGEST_EXTENSION ? dot : name.length();
  }
}
