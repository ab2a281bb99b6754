package dev.bridle.browser;

import dev.bridle.file.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Files on their way to or from a browser elsewhere. Their folder is made when first needed. */
public final class TemporaryFiles {
  private @Nullable Path folder;
  private boolean closed;

  /** A file that goes when it is closed, unless it was kept. */
  public static final class Draft implements AutoCloseable {
    private final Path path;
    private boolean kept;

    private Draft(Path path) {
      this.path = path;
    }

    public Path path() {
      return path;
    }

    public Path keep() {
      kept = true;
      return path;
    }

    @Override
    public void close() throws IOException {
      if (!kept) {
        Files.deleteIfExists(path);
      }
    }
  }

  public synchronized Draft create() throws IOException {
    if (closed) {
      throw new IOException("the browser was closed");
    }
    if (folder == null) {
      folder = TemporaryFolders.create();
    }
    return new Draft(Files.createTempFile(folder, "file", ""));
  }

  /** Deletes the files that nobody has moved away. */
  public synchronized void close() {
    closed = true;
    try {
      if (folder != null) {
        Folders.delete(folder);
      }
    } catch (IOException _) {
      // A later start sweeps it up.
    }
  }
}
