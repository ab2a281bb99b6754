package dev.bridle.file;

import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.text.Percent;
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
              : new FileUri(Section.FILES, Percent.decode(parts[0])));
    }
    return section
        .filter(_ -> parts.length == 2)
        .map(in -> new FileUri(in, Percent.decode(parts[1])));
  }

  static String of(String bucket) {
    return bucket.equals(Section.FILES.folder()) ? ROOT : ROOT + "/" + bucket;
  }

  /** One segment of a path. */
  public static String encode(String name) {
    return Percent.encode(name).replace("%7E", "~");
  }
}
