package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bridle.file.s3.S3Address;
import dev.bridle.file.s3.S3Store;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

/** Amazon's 409 for a conditional write, which the real server of the other tests never gives. */
class S3ConflictTest {
  private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();

  @Test
  void aConflictIsTriedAgainAndNeverTakenForAFile() throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    Content content = Content.of("x".getBytes(UTF_8));
    try (var store = new S3Store(new S3Address("bucket", "", "us-east-1", url, "key", "secret"))) {
      statuses.addAll(List.of(409, 200, 409, 412, 409, 409, 409));

      assertThat(store.add("a/x", content)).isTrue();
      assertThat(store.add("a/x", content)).isFalse();
      assertThatThrownBy(() -> store.add("a/x", content)).hasMessageContainingAll("409", "Retry");
      assertThat(statuses).isEmpty();
    } finally {
      server.stop(0);
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      exchange.getResponseHeaders().add("Connection", "close");
      boolean scripted = exchange.getRequestURI().getPath().endsWith("/a/x");
      int status =
          !exchange.getRequestMethod().equals("PUT") ? 404 : scripted ? statuses.remove() : 200;
      if (status == 409) {
        byte[] body = "<Error><Code>ConditionalRequestConflict</Code></Error>".getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
      } else {
        exchange.sendResponseHeaders(status, -1);
      }
    }
  }
}
