package dev.bridle.store.sqlite;

import dev.bridle.base.PrivateFiles;
import dev.bridle.base.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
    try (InputStream packed = SQLiteJDBCLoader.class.getResourceAsStream(resource)) {
      if (packed == null) {
        throw new IOException("There is no " + resource);
      }
      WholeFiles.writePrivately(PrivateFiles.folder(folder).resolve(name), packed.readAllBytes());
    }
  }
}
