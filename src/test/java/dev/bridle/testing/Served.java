package dev.bridle.testing;

import dev.bridle.base.Json;
import dev.bridle.cli.Offers;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.http.HttpServer;
import dev.bridle.server.http.Offer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A server as {@code bridle serve} wires it, on a free loopback port. Headers come in pairs. */
public final class Served implements AutoCloseable {
  public static final String INITIALIZE =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}\
      """;

  public static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final Offer offer;
  private final HttpServer server;

  public Served(Offer offer) {
    this.offer = offer;
    this.server = HttpServer.start(offer.toolset(), offer.options());
  }

  public static Served with(Path data, Map<String, String> variables) {
    return new Served(Offers.of(settings(data, variables), "the-local-key"));
  }

  public static Settings settings(Path data, Map<String, String> variables) {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("HOME", data.toString());
    return Settings.load(List.of(), environment)
        .with(Keys.DATA_DIR, data)
        .with(Keys.PORT, 0)
        .with(Keys.BROWSER_PATH, TestDriver.HEADLESS_SHELL.settings(data).get(Keys.BROWSER_PATH));
  }

  public static String[] bearer(String token) {
    return new String[] {"Authorization", "Bearer " + token};
  }

  public static String toolCall(String tool, JsonNode arguments) {
    return Json.text(
        Json.object()
            .put("jsonrpc", "2.0")
            .put("id", System.nanoTime())
            .put("method", "tools/call")
            .set("params", Json.object().put("name", tool).set("arguments", arguments)));
  }

  public Offer offer() {
    return offer;
  }

  public HttpServer server() {
    return server;
  }

  public String url(String path) {
    return "http://127.0.0.1:" + server.port() + path;
  }

  public HttpResponse<String> get(String path, String... headers) {
    return send("GET", path, "", headers);
  }

  public HttpResponse<String> post(String path, String body, String... headers) {
    return send("POST", path, body, headers);
  }

  public HttpResponse<String> send(String method, String path, String body, String... headers) {
    return request(method, url(path), body, headers);
  }

  public static HttpResponse<String> request(
      String method, String url, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(Duration.ofMinutes(2))
            .method(method, BodyPublishers.ofString(body));
    try {
      return CLIENT.send(
          (headers.length == 0 ? request : request.headers(headers)).build(),
          BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    server.close();
    offer.toolset().close();
  }
}
