package dev.bridle.server.mcp;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Splits a stream at line feeds, holding no more of any line than a limit. */
final class LineReader {
  private static final int KEPT_OF_EACH_END = 512;

  private final InputStream input;
  private final int limit;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int end;

  LineReader(InputStream input, int limit) {
    this.input = input;
    this.limit = limit;
  }

  /** The next line, or null at the end of input. The last line needs no line feed. */
  @Nullable Line next() throws IOException {
    var line = new ByteArrayOutputStream();
    boolean tooLong = false;
    while (position < end || fill()) {
      int stop = position;
      while (stop < end && buffer[stop] != '\n') {
        stop++;
      }
      tooLong |= stop - position > limit - line.size();
      line.write(buffer, position, stop - position);
      if (tooLong) {
        line = endsOf(line.toByteArray());
      }
      position = stop + 1;
      if (stop < end) {
        return new Line(line, tooLong);
      }
    }
    return line.size() == 0 ? null : new Line(line, tooLong);
  }

  private boolean fill() throws IOException {
    position = 0;
    end = input.read(buffer);
    return end > 0;
  }

  private static ByteArrayOutputStream endsOf(byte[] line) {
    int head = Math.min(line.length, KEPT_OF_EACH_END);
    int tail = Math.max(head, line.length - KEPT_OF_EACH_END);
    var ends = new ByteArrayOutputStream();
    ends.write(line, 0, head);
    ends.write(line, tail, line.length - tail);
    return ends;
  }

  /** A line without its line feed. Of one that is too long, only the two ends are kept. */
  record Line(ByteArrayOutputStream content, boolean tooLong) {}
}
