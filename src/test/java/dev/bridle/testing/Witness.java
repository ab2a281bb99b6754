package dev.bridle.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** A loopback port that counts connections and datagrams, and answers none. */
public final class Witness implements AutoCloseable {
  private final AtomicInteger contacts = new AtomicInteger();
  private ServerSocket stream;
  private DatagramSocket datagrams;

  public Witness() {
    for (int tries = 1; datagrams == null; tries++) {
      try {
        stream = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        datagrams = new DatagramSocket(stream.getLocalSocketAddress());
      } catch (IOException e) {
        close();
        if (tries == 5) {
          throw new UncheckedIOException(e);
        }
      }
    }
    count(() -> stream.accept());
    count(() -> {
      datagrams.receive(new DatagramPacket(new byte[1], 1));
      return () -> {};
    });
  }

  public int port() {
    return stream.getLocalPort();
  }

  public String origin(String scheme) {
    return scheme + "://127.0.0.1:" + port();
  }

  public int contacts() {
    return contacts.get();
  }

  @Override
  public void close() {
    try (var _ = stream;
        var _ = datagrams) {
      // Closing is all.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void count(Callable<AutoCloseable> next) {
    Thread.startVirtualThread(() -> {
      while (!stream.isClosed()) {
        try (var _ = next.call()) {
          contacts.incrementAndGet();
        } catch (Exception _) {
          // Closed.
        }
      }
    });
  }
}
