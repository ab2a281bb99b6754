package dev.bridle.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Text that ships inside the jar. */
public final class Resources {
  private Resources() {}

  /** The resource at {@code path}, counted from {@code dev/bridle}. */
  public static String text(String path) {
    try (InputStream in = Resources.class.getResourceAsStream("/dev/bridle/" + path)) {
      if (in == null) {
        throw new IllegalStateException("The build lacks " + path);
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Bridle's version. */
  public static String version() {
    return text("version.txt").strip();
  }
}
