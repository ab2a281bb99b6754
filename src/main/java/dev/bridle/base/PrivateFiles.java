package dev.bridle.base;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Files and folders for their owner alone, where the file system has such modes. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Makes the folder, and any above it. One that exists stays as it is. */
  public static Path folder(Path folder) throws IOException {
    return Files.createDirectories(folder, modes("rwx------"));
  }

  /**
   * Makes an empty file, and the folders above it, unless it exists. One that does is not opened.
   */
  public static Path file(Path file) throws IOException {
    folder(Objects.requireNonNull(file.getParent()));
    try {
      return Files.createFile(file, ownerOnly());
    } catch (FileAlreadyExistsException _) {
      return file;
    }
  }

  /** For a file that is made by opening it. */
  public static FileAttribute<?>[] ownerOnly() {
    return modes("rw-------");
  }

  private static FileAttribute<?>[] modes(String modes) {
    return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(modes))
        }
        : new FileAttribute<?>[0];
  }
}
