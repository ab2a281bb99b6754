package dev.bridle.policy.network.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** A port that browsers use as their HTTP proxy. Its login decides which lane a request takes. */
public final class FilteringProxy implements AutoCloseable {
  private static final int MOST_CONNECTIONS = 8192;
  private static final int BACKLOG = 256;
  private static final Duration AFTER_FAILURE = Duration.ofMillis(50);

  private final ServerSocket server = new ServerSocket();
  private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
  private final Sockets clients = new Sockets();

  /** Until it has a lane, it admits nobody. */
  public FilteringProxy(InetSocketAddress address) throws IOException {
    try {
      server.setReuseAddress(true);
      server.bind(address, BACKLOG);
    } catch (IOException e) {
      server.close();
      throw e;
    }
    Thread.startVirtualThread(this::accept);
  }

  public int port() {
    return server.getLocalPort();
  }

  public void admit(String user, String password, Lane lane) {
    lanes.put(Head.basic(user, password), lane);
  }

  /** Withdraws its login, and cuts its connections. */
  public void dismiss(Lane lane) {
    lanes.values().remove(lane);
    lane.sockets().end();
  }

  @Override
  public void close() {
    Sockets.close(server);
    clients.end();
  }

  private void accept() {
    while (!server.isClosed()) {
      try {
        Socket client = server.accept();
        if (clients.size() < MOST_CONNECTIONS) {
          clients.add(client);
          Thread.startVirtualThread(() -> serve(client));
        } else {
          client.close();
        }
      } catch (IOException _) {
        // Closed, or out of file descriptors for now.
        LockSupport.parkNanos(AFTER_FAILURE.toNanos());
      }
    }
  }

  private void serve(Socket client) {
    try (client) {
      new Exchange(client).run(this::laneFor);
    } catch (IOException _) {
      // One side has gone, or did not speak HTTP.
    } finally {
      clients.remove(client);
    }
  }

  private Optional<Lane> laneFor(String authorization) {
    byte[] given = authorization.getBytes(UTF_8);
    return lanes.entrySet().stream()
        .filter(entry -> MessageDigest.isEqual(given, entry.getKey().getBytes(UTF_8)))
        .map(Map.Entry::getValue)
        .findAny();
  }
}
