package dev.bridle.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Writes a file so that a reader, or a crash, finds the old content or the new. */
public final class WholeFiles {
  private WholeFiles() {}

  /** A file that exists keeps its permissions, and a new one gets the user's usual ones. */
  public static void write(Path file, String text) throws IOException {
    Path draft = draftOf(file);
    try {
      if (Files.isRegularFile(file)) {
        // The one way to carry permissions over that every file system has.
        Files.copy(file, draft, COPY_ATTRIBUTES);
      }
      Files.move(Files.writeString(draft, text), file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The file is its owner's alone from the start, whatever it was before. */
  public static void writePrivately(Path file, byte[] content) throws IOException {
    Path draft = Files.createFile(draftOf(file), PrivateFiles.ownerOnly());
    try {
      Files.move(Files.write(draft, content), file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  public static void writePrivately(Path file, String text) throws IOException {
    writePrivately(file, text.getBytes(UTF_8));
  }

  private static Path draftOf(Path file) {
    return file.resolveSibling("." + UUID.randomUUID() + ".part");
  }
}
