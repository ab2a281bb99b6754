package dev.bridle.browser.local;

import dev.bridle.base.Json;
import dev.bridle.browser.Channel;
import dev.bridle.browser.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * JSON messages over a pair of pipes, each ended by a zero byte. A pipe blocks its thread, so each
 * has a platform thread of its own, and no caller is held up by a browser that has stopped.
 */
final class PipeChannel implements Channel {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] END = {};

  private final InputStream from;
  private final OutputStream to;
  private final Runnable onClose;
  private final BlockingQueue<byte[]> outgoing = new LinkedBlockingQueue<>();

  /** {@code onClose} must end the other side, which is what ends the reading. */
  PipeChannel(InputStream from, OutputStream to, Runnable onClose) {
    this.from = from;
    this.to = to;
    this.onClose = onClose;
  }

  @Override
  public void listen(Consumer<JsonNode> receiver, Runnable ended) {
    Thread.ofPlatform().daemon().name("browser-writer").start(this::write);
    Thread.ofPlatform().daemon().name("browser-reader").start(() -> read(receiver, ended));
  }

  @Override
  public void send(JsonNode message) {
    outgoing.add(Json.bytes(message));
  }

  @Override
  public void close() {
    outgoing.add(END);
    onClose.run();
  }

  private void write() {
    try (to) {
      for (byte[] message = outgoing.take(); message.length > 0; message = outgoing.take()) {
        to.write(message);
        to.write(0);
        if (outgoing.isEmpty()) {
          to.flush();
        }
      }
    } catch (IOException | InterruptedException _) {
      // The browser is gone, which the reader reports.
    }
  }

  private void read(Consumer<JsonNode> receiver, Runnable ended) {
    byte[] buffer = new byte[BUFFER_BYTES];
    int filled = 0;
    try (from) {
      for (int count; (count = from.read(buffer, filled, buffer.length - filled)) >= 0; ) {
        int start = 0;
        for (int i = filled; i < filled + count; i++) {
          if (buffer[i] == 0) {
            deliver(receiver, buffer, start, i - start);
            start = i + 1;
          }
        }
        filled += count - start;
        if (start > 0) {
          System.arraycopy(buffer, start, buffer, 0, filled);
        }
        if (filled == buffer.length) {
          buffer = Arrays.copyOf(buffer, filled * 2);
        } else if (filled == 0 && buffer.length > BUFFER_BYTES) {
          buffer = new byte[BUFFER_BYTES];
        }
      }
    } catch (IOException _) {
      // The same as the end of the stream.
    } finally {
      ended.run();
    }
  }

  private static void deliver(Consumer<JsonNode> receiver, byte[] buffer, int start, int length) {
    try {
      receiver.accept(Messages.read(buffer, start, length));
    } catch (RuntimeException e) {
      System.getLogger("browser").log(Level.WARNING, "A message from the browser was dropped", e);
    }
  }
}
