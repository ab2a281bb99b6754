package dev.bridle.action.capture;

import dev.bridle.action.Call;
import dev.bridle.file.FileNames;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.policy.CallerPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Puts a new file where the caller wants it: at its path, or else among the workspace's files. */
final class Keeping {
  private final Call call;
  private final @Nullable Path path;

  /** Checks the path at once, so that no work is done for one that is refused. */
  Keeping(Call call, @Nullable String given) {
    this.call = call;
    this.path = given == null ? null : CallerPaths.confine(call.caller(), given);
  }

  Kept keep(
      WorkspaceFiles.Section section, @Nullable String name, String extension, byte[] content) {
    if (path == null && call.caller().ephemeral()) {
      return new Kept(null, null, content.length, null);
    }
    if (path == null) {
      StoredFile file =
          call.workspace().files().put(section, FileNames.ofCapture(name, extension), content);
      return Kept.of(file, call);
    }
    try {
      if (Files.isRegularFile(path) && !isCapture(path)) {
        throw new IOException("it exists, and is neither a picture nor a PDF");
      }
    } catch (IOException e) {
      throw CallerPaths.unwritable(path, e);
    }
    CallerPaths.write(path, content);
    return new Kept(null, path.toString(), content.length, null);
  }

  /** Only an earlier capture, or an empty file, is written over. */
  private static boolean isCapture(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return HexFormat.of().formatHex(in.readNBytes(4)).matches("|89504e47|ffd8ff..|25504446");
    }
  }
}
