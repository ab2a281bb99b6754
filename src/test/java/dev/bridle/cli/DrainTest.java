package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.Bridle;
import dev.bridle.base.Json;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SIGTERM comes while a call is signing in. */
class DrainTest {
  @TempDir Path data;
  private final Site site = new Site();
  private final CountDownLatch asked = new CountDownLatch(1);
  private final CountDownLatch mayAnswer = new CountDownLatch(1);
  private String arguments;
  private Run server;

  @BeforeEach
  void openSite() {
    site.handle("who", request -> request.html("You are " + request.cookie("user")));
    site.handle(
        "login",
        request -> {
          asked.countDown();
          mayAnswer.await();
          request.cookie("user", "ada").html("Welcome");
        });
    arguments =
        Json.text(
            Json.object()
                .put("url", site.url("login"))
                .put("workspace", "w")
                .put("timeout_ms", 90_000));
  }

  @AfterEach
  void close() {
    mayAnswer.countDown();
    server.process().destroyForcibly();
    site.close();
  }

  @Test
  void overHttpTheCallIsAnsweredAndNewOnesAreRefused() throws Exception {
    start("serve", "--port=0");
    Run.eventually("the server", () -> server.err().contains("Listening on"));
    String url = Json.parse(Files.readString(data.resolve("server.json"))).path("url").asString();
    try (var http = HttpClient.newHttpClient()) {
      HttpRequest call =
          HttpRequest.newBuilder(URI.create(url + "/v1/navigate"))
              .POST(HttpRequest.BodyPublishers.ofString(arguments))
              .build();
      var running = http.sendAsync(call, BodyHandlers.ofString());
      terminate();
      HttpRequest ready = HttpRequest.newBuilder(URI.create(url + "/ready")).build();
      Run.eventually(
          "the drain", () -> http.send(ready, BodyHandlers.ofString()).statusCode() == 503);
      HttpResponse<String> refused = http.send(call, BodyHandlers.ofString());
      assertThat(refused.statusCode()).isEqualTo(503);
      assertThat(refused.body()).contains("did not run");

      mayAnswer.countDown();
      assertThat(running.get().body()).contains("Welcome");
    }
    assertLoginWasSaved();
  }

  @Test
  void overStdioTheCallIsAnswered() throws Exception {
    start("mcp");
    String lines =
        """
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
        {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"navigate","arguments":%s}}
        """
            .formatted(arguments);
    server.process().getOutputStream().write(lines.getBytes(UTF_8));
    server.process().getOutputStream().flush();
    terminate();
    assertThat(server.process().waitFor(1, TimeUnit.SECONDS)).isFalse();
    mayAnswer.countDown();
    assertLoginWasSaved();
    assertThat(server.out()).contains("Welcome");
  }

  private void start(String... line) throws Exception {
    ProcessBuilder builder = RealServer.command(TestDriver.HEADLESS_SHELL, data, line);
    builder.command().add("--server-drain=2m");
    server = Run.start(builder, data);
  }

  private void terminate() throws InterruptedException {
    assertThat(asked.await(90, TimeUnit.SECONDS)).as(server.err()).isTrue();
    server.process().toHandle().destroy();
  }

  private void assertLoginWasSaved() throws InterruptedException {
    assertThat(server.process().waitFor(90, TimeUnit.SECONDS)).isTrue();
    try (var next = Bridle.start(Map.of("data.dir", data.toString()))) {
      assertThat(next.workspace("w").navigate(site.url("who")).text()).contains("You are ada");
    }
  }
}
