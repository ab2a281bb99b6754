package dev.bridle.policy.network.proxy;

import dev.bridle.origin.Origin;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One connection from a browser. It carries one request or one tunnel, so nothing follows on it
 * that was not judged. What cannot be reached gets no answer: a made-up one would pass for the
 * site's own.
 */
final class Exchange {
  private static final int SILENCE_MS = 60_000;
  private static final int TLS_HANDSHAKE = 0x16;
  private static final Pattern TUNNEL = Pattern.compile("CONNECT (\\S+:[0-9]+) HTTP/1\\.[01]");
  private static final Pattern PLAIN =
      Pattern.compile("(\\S++) http://([^/?#\\s]++)(/.*) (HTTP/1\\.[01])", Pattern.DOTALL);

  @FunctionalInterface
  private interface Copying {
    void run() throws IOException;
  }

  private final Socket client;
  private final InputStream input;
  private final OutputStream output;

  Exchange(Socket client) throws IOException {
    this.client = client;
    this.input = new BufferedInputStream(client.getInputStream());
    this.output = client.getOutputStream();
  }

  /** {@code lanes} finds a lane by the value of an authorization header. */
  void run(Function<String, Optional<Lane>> lanes) throws IOException {
    client.setTcpNoDelay(true);
    client.setSoTimeout(SILENCE_MS);
    Head request = Head.read(input);
    Matcher tunnel = TUNNEL.matcher(request.first());
    Matcher plain = PLAIN.matcher(request.first());
    boolean tunnels = tunnel.matches();
    if (!tunnels && !plain.matches()) {
      refuse("400 Not a request for a proxy");
      return;
    }
    Lane lane =
        request.values("Proxy-Authorization").stream().findFirst().flatMap(lanes).orElse(null);
    if (lane == null) {
      refuse("407 Login needed", "Proxy-Authenticate: Basic realm=\"Bridle\"");
      return;
    }
    Origin origin = Origin.at(false, tunnels ? tunnel.group(1) : plain.group(2)).orElse(null);
    if (origin == null) {
      return;
    }
    lane.sockets().add(client);
    try {
      if (tunnels) {
        tunnel(origin, lane);
      } else {
        forward(request, plain, origin, lane);
      }
    } catch (Stopped e) {
      lane.setbacks().add(e.setback());
    } finally {
      lane.sockets().remove(client);
    }
  }

  /**
   * A tunnel is asked for with no scheme, and serves plain WebSockets too. Its first byte tells.
   */
  private void tunnel(Origin place, Lane lane) throws IOException {
    new Head("HTTP/1.1 200 OK", List.of()).writeTo(output);
    input.mark(1);
    int first = input.read();
    if (first < 0) {
      return;
    }
    input.reset();
    client.setSoTimeout(0);
    var origin = new Origin(first == TLS_HANDSHAKE, place.host(), place.port());
    try (Socket server = lane.dial(origin, true).socket()) {
      alongside(server, () -> input.transferTo(server.getOutputStream()));
      server.getInputStream().transferTo(output);
    }
  }

  private void forward(Head request, Matcher parts, Origin origin, Lane lane) throws IOException {
    List<String> lengths = request.values("Content-Length");
    if (!request.values("Transfer-Encoding").isEmpty()
        || lengths.size() > 1
        || !lengths.stream().allMatch(length -> length.matches("[0-9]{1,18}"))) {
      refuse("411 One length needed");
      return;
    }
    long length = lengths.isEmpty() ? 0 : Long.parseLong(lengths.getFirst());
    client.setSoTimeout(0);
    Dialer.Line line = lane.dial(origin, false);
    try (Socket server = line.socket()) {
      Upstream proxy = line.proxy();
      String target = (proxy == null ? "" : origin.toString()) + parts.group(3);
      Head head = request.passedOn(parts.group(1) + " " + target + " " + parts.group(4));
      (proxy == null ? head : proxy.signed(head)).writeTo(server.getOutputStream());
      alongside(server, () -> sendBody(length, server.getOutputStream()));
      answer(new BufferedInputStream(server.getInputStream()), origin, proxy != null);
    }
  }

  /** Returns when the browser hangs up. */
  private void sendBody(long length, OutputStream server) throws IOException {
    byte[] buffer = new byte[16 * 1024];
    boolean heard = true;
    for (long left = length; left > 0 && heard; ) {
      int count = input.read(buffer, 0, (int) Math.min(left, buffer.length));
      if (count < 0) {
        throw new EOFException("The body was cut short");
      }
      left -= count;
      try {
        server.write(buffer, 0, count);
      } catch (IOException _) {
        // A server may answer without reading it all.
        heard = false;
      }
    }
    input.transferTo(OutputStream.nullOutputStream());
  }

  private void answer(InputStream server, Origin origin, boolean fromProxy) throws IOException {
    Head response = Head.read(server);
    while (response.status() < 200) {
      response.writeTo(output);
      response = Head.read(server);
    }
    if (response.status() == 407) {
      // The browser would take it for ours.
      throw new Stopped(origin, fromProxy ? Upstream.WANTS_LOGIN : "it posed as a proxy");
    }
    response.passedOn(response.first()).writeTo(output);
    server.transferTo(output);
    client.shutdownOutput();
  }

  /** Copies from the browser, and ends the server's side when that is over. */
  private static void alongside(Socket server, Copying copying) {
    Thread.startVirtualThread(() -> {
      try (server) {
        copying.run();
      } catch (IOException _) {
        // One side has gone.
      }
    });
  }

  /** Closing on an unread body would reset the connection, and could lose the answer. */
  private void refuse(String status, String... fields) throws IOException {
    new Head("HTTP/1.1 " + status, List.of(fields))
        .with("Content-Length: 0")
        .with("Connection: close")
        .writeTo(output);
    client.shutdownOutput();
    input.transferTo(OutputStream.nullOutputStream());
  }
}
