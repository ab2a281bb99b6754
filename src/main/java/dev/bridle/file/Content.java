package dev.bridle.file;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Bytes on their way to or from a store. Any part of them can be read, as often as need be.
 *
 * @param spare a file that holds them and is about to be deleted, so a store need not copy it
 */
public record Content(long size, Reader reader, @Nullable Path spare) {
  /** Opens so many bytes, from an offset. */
  @FunctionalInterface
  public interface Reader {
    InputStream open(long from, long length) throws IOException;
  }

  public static Content of(byte[] bytes) {
    return new Content(
        bytes.length,
        (from, length) -> new ByteArrayInputStream(bytes, (int) from, (int) length),
        null);
  }

  /** A file as it is now. A link is not followed. */
  public static Content of(Path file) throws IOException {
    return new Content(Files.size(file), (from, length) -> part(file, from, length), null);
  }

  public InputStream open() throws IOException {
    return reader.open(0, size);
  }

  Content sparing(@Nullable Path file) {
    return new Content(size, reader, file);
  }

  static InputStream part(Path file, long from, long length) throws IOException {
    SeekableByteChannel channel =
        Files.newByteChannel(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
    return new Exactly(Channels.newInputStream(channel.position(from)), length);
  }

  /** Ends after so many bytes, and fails if its source ends sooner. */
  private static final class Exactly extends InputStream {
    private final InputStream source;
    private long left;

    Exactly(InputStream source, long length) {
      this.source = source;
      this.left = length;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int most) throws IOException {
      if (left == 0) {
        return -1;
      }
      int count = source.read(into, offset, (int) Math.min(most, left));
      if (count < 0) {
        throw new EOFException("the file was cut short while it was read");
      }
      left -= count;
      return count;
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
