package dev.bridle.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.server.http.HttpOptions;
import dev.bridle.server.http.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A toolset served on a free loopback port, and a client for it. Headers are name-value pairs. */
public record ServedFixture(FixtureToolset toolset, HttpServer server, HttpClient client)
    implements AutoCloseable {
  public static final String LOCAL_KEY = "the-local-key";

  /** A call to either door: REST takes it for arguments. */
  public static final String CALL =
      "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"echo\"}}";

  public static ServedFixture open() {
    return start(new FixtureToolset(), null, List.of());
  }

  public static ServedFixture start(
      FixtureToolset toolset, @Nullable String token, List<String> toolSelection) {
    return start(
        toolset,
        new HttpOptions("127.0.0.1", 0, token, List.of("bridle"), toolSelection, LOCAL_KEY));
  }

  public static ServedFixture start(FixtureToolset toolset, HttpOptions options) {
    return new ServedFixture(
        toolset,
        HttpServer.start(toolset, options),
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build());
  }

  public String url(String path) {
    return "http://127.0.0.1:" + server.port() + path;
  }

  public HttpResponse<String> get(String path, String... headers) throws Exception {
    return send("GET", path, "", headers);
  }

  public HttpResponse<String> post(String path, String body, String... headers) throws Exception {
    return send("POST", path, body, headers);
  }

  public HttpResponse<String> send(String method, String path, String body, String... headers)
      throws Exception {
    return client.send(request(method, path, body, headers), BodyHandlers.ofString());
  }

  public HttpRequest request(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url(path)))
            .timeout(FixtureToolset.PATIENCE)
            .method(method, BodyPublishers.ofString(body));
    return (headers.length == 0 ? request : request.headers(headers)).build();
  }

  /** A connection that has sent these lines, for requests that a proper client will not make. */
  public Socket connect(String... lines) throws IOException {
    var socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), server.port());
    socket.setSoTimeout((int) FixtureToolset.PATIENCE.toMillis());
    socket.getOutputStream().write(String.join("\r\n", lines).getBytes(UTF_8));
    return socket;
  }

  /** The whole response to a request that has this head and no body. */
  public String raw(String... head) throws IOException {
    try (Socket socket = connect(String.join("\r\n", head), "Connection: close", "", "")) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    toolset.close();
    client.shutdownNow();
    server.close();
  }
}
