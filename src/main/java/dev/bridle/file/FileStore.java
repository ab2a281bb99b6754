package dev.bridle.file;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Where files are kept, by key: names joined by slashes, none empty and none starting with a dot.
 * Making one opens nothing, and any thread may use it. A reader sees all of a file or none of it,
 * and a write that fails changes nothing.
 */
public interface FileStore extends AutoCloseable {
  /** The version of the layout. */
  String FORMAT = "1";

  /** The file that holds it, from the first write on. */
  String FORMAT_KEY = "files-format";

  /** {@code created} is when it was put here. */
  record Entry(String key, long size, Instant created) {}

  Optional<Entry> find(String key);

  /** The files in a folder and in all below it, in no order. */
  List<Entry> list(String folder);

  /** Writes a file unless the key has one, and tells whether it did. */
  boolean add(String key, Content content);

  void replace(String key, Content content);

  /** So many bytes of a file, from an offset. Fails with {@code NOT_FOUND} if it is gone. */
  InputStream open(String key, long from, long length);

  /** Does nothing if there is no such file. */
  void delete(String key);

  /** Where the file is on this machine, if that is where files are. */
  default Optional<Path> path(String key) {
    return Optional.empty();
  }

  /** Tries the store, and gives its place, for people. */
  String probe();

  @Override
  default void close() {}

  static boolean isKey(String key) {
    return !("/" + key + "/").matches("(?s).*(//|/\\.|\\\\).*");
  }

  /** For implementations: gives a sound key back. */
  static String checked(String key) {
    if (!isKey(key)) {
      throw new IllegalArgumentException("Not a key of a file: " + key);
    }
    return key;
  }

  /** For implementations, which write nothing beside files of another version. */
  static void requireFormat(String found, String place) {
    if (!found.strip().equals(FORMAT)) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "The files in %s were stored by a newer Bridle.".formatted(place),
          "Upgrade, or choose another data.dir or s3.prefix.");
    }
  }
}
