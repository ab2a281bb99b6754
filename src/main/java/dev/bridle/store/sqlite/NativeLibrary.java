package dev.bridle.store.sqlite;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Unpacks SQLite's native library once. Left alone, its driver would do that at every start, into
 * the temporary folder, and leave a megabyte there whenever the process is killed.
 */
final class NativeLibrary {
  private static final String FOLDER_PROPERTY = "org.sqlite.lib.path";

  private NativeLibrary() {}

  /** If the copy cannot be made or loaded, the driver goes its own way. */
  static synchronized void keepIn(Path directory) {
    if (System.getProperty(FOLDER_PROPERTY) != null) {
      return;
    }
    String name = LibraryLoaderUtil.getNativeLibName();
    String build =
        String.join(
            "-",
            "sqlite",
            SQLiteJDBCLoader.getVersion(),
            System.getProperty("os.name", "").replace(" ", ""),
            System.getProperty("os.arch", ""));
    Path folder = directory.resolve("lib", build);
    try {
      if (!Files.exists(folder.resolve(name))) {
        unpack(name, folder);
      }
      System.setProperty(FOLDER_PROPERTY, folder.toString());
    } catch (IOException _) {
      // As above.
    }
  }

  private static void unpack(String name, Path folder) throws IOException {
    String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name;
    Path partial = PrivateFiles.file(folder.resolve(System.nanoTime() + ".part"));
    try {
      try (InputStream packed = SQLiteJDBCLoader.class.getResourceAsStream(resource);
          OutputStream copy = Files.newOutputStream(partial)) {
        if (packed == null) {
          throw new IOException("There is no " + resource);
        }
        packed.transferTo(copy);
      }
      Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
