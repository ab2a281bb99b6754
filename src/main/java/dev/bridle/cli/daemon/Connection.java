package dev.bridle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Percent;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * One request to the running server. It is HTTP/1.0 on a bare socket: that loads in a fraction of
 * an HTTP client's time, meets no proxy, never repeats a click, and lets us check who answered
 * between connecting and sending the key.
 */
public final class Connection implements Closeable {
  private static final int CONNECT_MILLIS = 5000;

  private final Path directory;
  private final ServerRecord server;
  private final Socket socket = new Socket(Proxy.NO_PROXY);

  private Connection(Path directory, ServerRecord server) {
    this.directory = directory;
    this.server = server;
  }

  /** Empty if no server is listening for this data directory. */
  public static Optional<Connection> open(Path directory) throws IOException {
    Optional<ServerRecord> server = Registration.find(directory);
    if (server.isEmpty()) {
      return Optional.empty();
    }
    Connection connection = new Connection(directory, server.get());
    if (connection.connect()
        && Registration.find(directory)
            .map(ServerRecord::key)
            .equals(server.map(ServerRecord::key))) {
      return Optional.of(connection);
    }
    connection.close();
    return Optional.empty();
  }

  public ServerRecord server() {
    return server;
  }

  /** Sends the request and waits for its answer: the server keeps each call's deadline. */
  public Response post(String path, JsonNode body) {
    byte[] content = Json.bytes(body);
    String workingDirectory = Path.of("").toAbsolutePath().toString();
    String head =
        String.join(
            "\r\n",
            "POST " + path + " HTTP/1.0",
            "Host: localhost:" + socket.getPort(),
            "Content-Type: application/json",
            "Content-Length: " + content.length,
            "X-Bridle-Local-Key: " + server.key(),
            "X-Bridle-Directory: " + Percent.encode(workingDirectory),
            "\r\n");
    try {
      OutputStream out = socket.getOutputStream();
      out.write(head.getBytes(UTF_8));
      out.write(content);
      String response = new String(socket.getInputStream().readAllBytes(), UTF_8);
      int blankLine = response.indexOf("\r\n\r\n");
      if (blankLine < 0) {
        throw new IOException("the connection closed");
      }
      String text = response.substring(blankLine + 4);
      boolean success = response.startsWith("2", response.indexOf(' ') + 1);
      return new Response(success, text.isBlank() && success ? Json.object() : Json.parse(text));
    } catch (IOException | JacksonException e) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "The server at " + server.url() + " gave no proper answer, so the call may have run.",
          "Look at its log (in the background: " + BackgroundServer.log(directory) + ").",
          e);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private boolean connect() throws IOException {
    URI url = URI.create(server.url());
    try {
      socket.connect(new InetSocketAddress(url.getHost(), url.getPort()), CONNECT_MILLIS);
      socket.setTcpNoDelay(true);
      return true;
    } catch (ConnectException _) {
      return false;
    }
  }

  /** What the server answered. */
  public record Response(boolean isSuccess, JsonNode json) {}
}
