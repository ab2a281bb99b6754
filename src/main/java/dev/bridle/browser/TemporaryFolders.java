package dev.bridle.browser;

import dev.bridle.file.Folders;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folders in which browsers keep their profiles. Each is named after the JVM that made it. */
public final class TemporaryFolders {
  private static final Pattern NAME = Pattern.compile("bridle-browser-(\\d{1,18})-.*");

  private TemporaryFolders() {}

  /** A new folder that only this user can open. */
  public static Path create() throws IOException {
    Path folder =
        Files.createTempDirectory("bridle-browser-" + ProcessHandle.current().pid() + "-");
    Thread.ofVirtual().start(() -> sweep(folder));
    return folder;
  }

  /** Removes what this user's dead servers left beside {@code ours}, after a power cut say. */
  private static void sweep(Path ours) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(ours.resolveSibling(""))) {
      for (Path folder : folders) {
        Matcher name = NAME.matcher(String.valueOf(folder.getFileName()));
        if (name.matches()
            && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
            && Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(ours))) {
          Folders.delete(folder);
        }
      }
    } catch (IOException _) {
      // Another server is sweeping too, or the next start will.
    }
  }
}
