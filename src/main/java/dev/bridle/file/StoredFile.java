package dev.bridle.file;

import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A file of a workspace. Callers name it by {@link #uri}.
 *
 * @param path null unless files are kept on this machine
 */
public record StoredFile(
    String bucket, String name, long bytes, Instant created, @Nullable Path path) {

  /** As a person or a model reads it. */
  public String uri() {
    return FileUri.of(bucket) + "/" + name;
  }

  /** The same address, for programs that parse it. */
  public String encodedUri() {
    return FileUri.of(bucket) + "/" + FileUri.encode(name);
  }

  public String contentType() {
    return MediaTypes.of(name);
  }
}
