package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.WholeFiles;
import dev.bridle.policy.CallerPaths;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The working directory. Every file that a workflow or a session writes is inside it. */
public final class Project {
  private final Caller caller;
  private final Path directory;

  public Project(Path directory) {
    try {
      this.directory = directory.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.caller = Caller.local(this.directory).asEphemeral();
  }

  Caller caller() {
    return caller;
  }

  public Path output() {
    return directory.resolve("output");
  }

  /** The real place of a file to write. Hidden ones are refused, as other programs obey them. */
  public Path place(String given) {
    Path file = CallerPaths.confine(caller, given);
    for (Path part : directory.relativize(file)) {
      if (part.toString().startsWith(".")) {
        throw new Failure(
            ErrorCode.BLOCKED,
            Texts.quote(given) + " is hidden, or is in a hidden folder.",
            "Give a path such as workflows/name.json or output/name.png.");
      }
    }
    if (Files.isDirectory(file)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, Texts.quote(given) + " is a folder.", "Give a file's path.");
    }
    return file;
  }

  /** Replaces the file whole, or not at all. */
  public static void write(Path file, String text) {
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      WholeFiles.write(file, Texts.wellFormed(text));
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  public static Failure unwritable(Path file, IOException cause) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "Could not write %s: %s.".formatted(file, cause),
        "Start Bridle in a folder that it may write to.",
        cause);
  }
}
