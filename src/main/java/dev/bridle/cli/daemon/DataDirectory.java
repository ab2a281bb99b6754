package dev.bridle.cli.daemon;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The data directory, which holds a key and so is made for its owner alone. */
public final class DataDirectory {
  private DataDirectory() {}

  /** Makes the directory if need be, and fails clearly if it cannot be written to. */
  public static void prepare(Path directory) {
    try {
      PrivateFiles.folder(directory);
    } catch (IOException e) {
      throw unusable(directory, "cannot be made (" + e + ")");
    }
    if (!Files.isWritable(directory)) {
      throw unusable(directory, "is not writable");
    }
  }

  private static Failure unusable(Path directory, String reason) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "data.dir " + directory + " " + reason + ".",
        "Give --data-dir a folder that you may write to.");
  }
}
