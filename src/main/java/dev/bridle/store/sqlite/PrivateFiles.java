package dev.bridle.store.sqlite;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Files for their owner alone. */
final class PrivateFiles {
  private PrivateFiles() {}

  /**
   * Makes an empty file, and the folders above it, unless it exists. One that does is not opened.
   */
  static Path file(Path file) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.getParent()), modes(file, "rwx------"));
    try {
      return Files.createFile(file, modes(file, "rw-------"));
    } catch (FileAlreadyExistsException _) {
      return file;
    }
  }

  private static FileAttribute<?>[] modes(Path path, String modes) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(modes))
        }
        : new FileAttribute<?>[0];
  }
}
