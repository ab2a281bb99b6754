package dev.bridle.action.logins;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.WholeFiles;
import dev.bridle.policy.CallerPaths;
import dev.bridle.text.Texts;
import dev.bridle.workspace.logins.exchange.LoginFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Reads and writes files of logins at paths that have been confined. */
final class LoginFiles {
  private LoginFiles() {}

  static byte[] read(Path file) {
    String name = Texts.quote(file.toString());
    if (!Files.isRegularFile(file)) {
      throw new Failure(
          ErrorCode.NOT_FOUND, "There is no file to read at " + name + ".", "Check the path.");
    }
    try (InputStream stream = Files.newInputStream(file)) {
      if (Files.size(file) > LoginFile.LARGEST_BYTES) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            name + " is over 32 MiB.",
            "Export only the sites that you need.");
      }
      return stream.readNBytes(LoginFile.LARGEST_BYTES);
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, "Could not read " + name + ".", "Check its permissions.", e);
    }
  }

  /** Whole or not at all, and for its owner alone. */
  static void write(Path file, byte[] content) {
    try {
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      WholeFiles.writePrivately(file, content);
    } catch (IOException e) {
      throw CallerPaths.unwritable(file, e);
    }
  }
}
