package dev.bridle.toolset.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Reads a stream of server-sent events. */
final class Events implements AutoCloseable {
  private final HttpClient client =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final Iterator<String> lines;

  Events(String url, String... headers) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).version(HttpClient.Version.HTTP_1_1);
    var reply =
        client.send(
            (headers.length == 0 ? request : request.headers(headers)).build(),
            HttpResponse.BodyHandlers.ofLines());
    assertThat(reply.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("text/event-stream");
    lines = reply.body().iterator();
  }

  /** The next event that fits. Heartbeats come often enough for the time to be checked. */
  JsonNode until(Predicate<JsonNode> fits) {
    Deadline patience = Deadline.in(Duration.ofSeconds(30));
    while (!patience.isOver() && lines.hasNext()) {
      String line = lines.next();
      if (line.startsWith("data: ") && fits.test(Json.parse(line.substring(6)))) {
        return Json.parse(line.substring(6));
      }
    }
    throw new AssertionError("No such event came");
  }

  @Override
  public void close() {
    client.shutdownNow();
  }
}
