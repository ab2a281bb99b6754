package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.stream.Stream;

/** Makes and removes folders. */
public final class Folders {
  private Folders() {}

  /** Where a workspace's folders are. The name must be one safe path segment. */
  public static Path ofWorkspace(Path dataDirectory, String subject, String workspace) {
    Path tenant =
        subject.equals(Caller.OWNER)
            ? dataDirectory
            : dataDirectory.resolve("tenants", HexFormat.of().formatHex(subject.getBytes(UTF_8)));
    return tenant.toAbsolutePath().resolve("workspaces", workspace);
  }

  /** Removes the folder with all that it holds. Links are removed, not followed. */
  public static void delete(Path folder) throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (UncheckedIOException e) {
      throw new IOException(e);
    }
  }
}
