package dev.bridle.browser.attach;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Channel;
import dev.bridle.browser.WebSocketChannel;
import dev.bridle.config.Endpoint;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Objects;
import tools.jackson.core.JacksonException;

/** Where a running Chromium listens. */
record DebuggingPort(Endpoint endpoint) {
  private static final Duration ANSWER_TIME = Duration.ofSeconds(5);
  private static final String HOW_TO_START =
      "Start Chromium with --remote-debugging-port and a --user-data-dir, and check cdp.url.";

  Channel connect(Deadline deadline) {
    URI given = endpoint.address();
    URI socket = given.getScheme().startsWith("ws") ? given : findSocket(deadline);
    return WebSocketChannel.open(socket, endpoint.headers(), () -> {}, deadline);
  }

  /** Whether the browser is taken to share our disk. */
  boolean isOnThisMachine() {
    String host = endpoint.address().getHost();
    try {
      return host.equalsIgnoreCase("localhost") || InetAddress.ofLiteral(host).isLoopbackAddress();
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** Only the path of the answer is used: behind a forwarded port, its host is not ours. */
  private URI findSocket(Deadline deadline) {
    URI given = endpoint.address();
    String query = given.getRawQuery() == null ? "" : "?" + given.getRawQuery();
    String base = given.getScheme() + "://" + given.getRawAuthority();
    String prefix = given.getRawPath().replaceFirst("/json(/version|/list)?$", "");
    HttpResponse<String> response = get(base + prefix + "/json/version" + query, deadline);
    try {
      URI named =
          URI.create(Json.parse(response.body()).path("webSocketDebuggerUrl").stringValue());
      String path = Objects.requireNonNullElse(named.getRawPath(), "");
      return URI.create(
          base.replaceFirst("^http", "ws")
              + (path.startsWith(prefix + "/") ? path : prefix + path)
              + (named.getRawQuery() == null ? query : "?" + named.getRawQuery()));
    } catch (JacksonException | IllegalArgumentException _) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "%s does not answer as Chromium's debugging port does (HTTP status %d)."
              .formatted(endpoint, response.statusCode()),
          response.body().contains("Host header")
              ? "Chromium answers only to localhost or an IP address: use one in cdp.url."
              : HOW_TO_START);
    }
  }

  private HttpResponse<String> get(String address, Deadline deadline) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address)).timeout(ANSWER_TIME);
    endpoint.headers().forEach(request::header);
    var response = WebSocketChannel.client().sendAsync(request.build(), BodyHandlers.ofString());
    if (deadline.finishes(response) && response.isCompletedExceptionally()) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "No browser can be reached at %s: %s."
              .formatted(endpoint, WebSocketChannel.reason(response.exceptionNow())),
          HOW_TO_START);
    }
    return deadline.await(response, "the browser at " + endpoint);
  }
}
