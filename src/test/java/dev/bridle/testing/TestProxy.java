package dev.bridle.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A real HTTP proxy on loopback, with tunnels. It carries requests to loopback only. */
public final class TestProxy implements AutoCloseable {
  private final ServerSocket server;
  private final String authorization;
  private final List<String> carried = new CopyOnWriteArrayList<>();
  private final List<Socket> clients = new CopyOnWriteArrayList<>();
  private final AtomicInteger wrongLogins = new AtomicInteger();

  /** Asks for no login. */
  public TestProxy() {
    this("");
  }

  /** {@code login} is a user, a colon and a password. */
  public TestProxy(String login) {
    authorization =
        login.isEmpty() ? "" : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    try {
      server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.startVirtualThread(this::accept);
  }

  public String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /** Each as {@code GET http://…} or {@code CONNECT host:port}. */
  public List<String> carried() {
    return List.copyOf(carried);
  }

  public int wrongLogins() {
    return wrongLogins.get();
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket client : clients) {
      client.close();
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket client = server.accept();
        clients.add(client);
        Thread.startVirtualThread(() -> serve(client));
      }
    } catch (IOException _) {
      // Closed.
    }
  }

  private void serve(Socket client) {
    try (client) {
      List<String> head = readHead(client.getInputStream());
      String[] request = head.getFirst().split(" ", -1);
      boolean tunnel = request[0].equals("CONNECT");
      URI target = URI.create((tunnel ? "//" : "") + request[1]);
      if (!admits(head)) {
        refuse(client, "407 Login needed\r\nProxy-Authenticate: Basic realm=\"Test\"");
      } else if (!List.of("127.0.0.1", "localhost").contains(target.getHost())) {
        refuse(client, "403 Not loopback");
      } else {
        carried.add(request[0] + " " + request[1]);
        try (var origin = new Socket(InetAddress.getLoopbackAddress(), target.getPort())) {
          send(tunnel ? client : origin, tunnel ? "HTTP/1.1 200 OK\r\n" : forOrigin(head));
          Thread.startVirtualThread(() -> copy(client, origin));
          copy(origin, client);
        }
      }
    } catch (IOException _) {
      // One side has gone.
    }
  }

  private boolean admits(List<String> head) {
    String given =
        head.stream()
            .filter(line -> line.matches("(?i)proxy-authorization:.*"))
            .map(line -> line.substring(line.indexOf(':') + 1).strip())
            .findFirst()
            .orElse("");
    if (!given.isEmpty() && !given.equals(authorization)) {
      wrongLogins.incrementAndGet();
    }
    return authorization.isEmpty() || given.equals(authorization);
  }

  /** One request to a connection, so that each is seen. */
  private static String forOrigin(List<String> head) {
    var text = new StringBuilder(head.getFirst().replaceFirst("http://[^/]+", "") + "\r\n");
    head.stream()
        .skip(1)
        .filter(line -> !line.matches("(?i)(proxy-[a-z]+|connection):.*"))
        .forEach(line -> text.append(line).append("\r\n"));
    return text + "Connection: close\r\n";
  }

  private static List<String> readHead(InputStream input) throws IOException {
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = input.read();
      if (next < 0) {
        throw new IOException("No request");
      }
      head.append((char) next);
    }
    return head.toString().strip().lines().toList();
  }

  private static void refuse(Socket client, String status) throws IOException {
    send(client, "HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n");
  }

  private static void send(Socket socket, String head) throws IOException {
    socket.getOutputStream().write((head + "\r\n").getBytes(ISO_8859_1));
  }

  private static void copy(Socket from, Socket to) {
    try {
      from.getInputStream().transferTo(to.getOutputStream());
      to.shutdownOutput();
    } catch (IOException _) {
      // One side has gone.
    }
  }
}
