package dev.bridle.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/**
 * Passes connections on to a port on loopback, as a load balancer would, and can lose an answer.
 */
public final class Relay implements AutoCloseable {
  private record Loss(String text, Runnable meanwhile) {}

  private final ServerSocket server;
  private final AtomicReference<Loss> planned = new AtomicReference<>();
  private volatile int target;

  public Relay(int target) {
    this.target = target;
    try {
      server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.startVirtualThread(this::accept);
  }

  public int port() {
    return server.getLocalPort();
  }

  /** For new connections. Those that are open stay where they are. */
  public void pointAt(int port) {
    target = port;
  }

  /** The next request with this text is carried out. Then its connection breaks, unanswered. */
  public void loseAnswerTo(String text, Runnable meanwhile) {
    planned.set(new Loss(text, meanwhile));
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private void accept() {
    try {
      while (true) {
        join(server.accept(), new Socket(InetAddress.getLoopbackAddress(), target));
      }
    } catch (IOException _) {
      // Closed.
    }
  }

  private void join(Socket client, Socket behind) {
    var due = new AtomicReference<Loss>();
    pass(
        client,
        behind,
        request -> {
          Loss loss = planned.get();
          if (loss != null && request.contains(loss.text) && planned.compareAndSet(loss, null)) {
            due.set(loss);
          }
          return true;
        });
    pass(
        behind,
        client,
        _ -> {
          Loss loss = due.get();
          if (loss != null) {
            loss.meanwhile.run();
          }
          return loss == null;
        });
  }

  private static void pass(Socket from, Socket to, Predicate<String> admitted) {
    Thread.startVirtualThread(() -> {
      try (from;
          to) {
        byte[] buffer = new byte[1 << 16];
        for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
          if (!admitted.test(new String(buffer, 0, count, ISO_8859_1))) {
            return;
          }
          to.getOutputStream().write(buffer, 0, count);
        }
      } catch (IOException _) {
        // One side has left.
      }
    });
  }
}
