package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.file.WorkspaceFiles.Section;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An address under {@code workspace://files}, taken apart.
 *
 * @param name null for a section itself
 */
public record FileUri(Section section, @Nullable String name) {
  public static final String ROOT = "workspace://files";

  /** Empty if it is no such address. A name may be percent-encoded or as it is. */
  public static Optional<FileUri> parse(String uri) {
    String text = uri.strip().replaceFirst("/$", "");
    if (text.equals(ROOT)) {
      return Optional.of(new FileUri(Section.FILES, null));
    }
    if (!text.startsWith(ROOT + "/")) {
      return Optional.empty();
    }
    String[] parts = text.substring(ROOT.length() + 1).split("/", -1);
    Optional<Section> section = Section.below(parts[0]);
    if (parts.length == 1) {
      return Optional.of(
          section.isPresent()
              ? new FileUri(section.get(), null)
              : new FileUri(Section.FILES, decode(parts[0])));
    }
    return section.filter(_ -> parts.length == 2).map(in -> new FileUri(in, decode(parts[1])));
  }

  static String of(String bucket) {
    return bucket.equals(Section.FILES.folder()) ? ROOT : ROOT + "/" + bucket;
  }

  /** One segment of a path. */
  public static String encode(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%7E", "~");
  }

  /** A percent sign that starts no escape stands for itself. */
  public static String decode(String segment) {
    return URLDecoder.decode(
        segment.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
