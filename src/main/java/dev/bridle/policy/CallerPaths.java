package dev.bridle.policy;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;

/** Keeps the paths that a caller gives inside its working directory, with links resolved. */
public final class CallerPaths {
  /** No file system in use takes more. */
  private static final int LONGEST = 4096;

  private CallerPaths() {}

  /** The real place of a file, which need not exist yet. */
  public static Path confine(Caller caller, String given) {
    Path directory = caller.workingDirectory();
    if (directory == null) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "path is for stdio and the command line only.",
          "Leave it out, and use the workspace's files.");
    }
    try {
      if (given.length() > LONGEST) {
        throw new InvalidPathException(given, "Too long");
      }
      Path real = real(directory.resolve(given).normalize());
      if (!real.startsWith(directory.toRealPath())) {
        throw new Failure(
            ErrorCode.BLOCKED,
            "%s is outside the working directory, %s.".formatted(Texts.quote(given), directory),
            "Give a path inside it.");
      }
      return real;
    } catch (IOException | InvalidPathException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not a usable path.".formatted(Texts.quote(given)),
          "Give a file inside the working directory.",
          e);
    }
  }

  /** Writes at a path that has been confined, over whatever is there. */
  public static void write(Path file, byte[] content) {
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.write(file, content);
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  public static Failure unwritable(Path file, IOException cause) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "Could not write %s: %s.".formatted(file, cause.getMessage()),
        "Give another path.",
        cause);
  }

  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName());
  }
}
