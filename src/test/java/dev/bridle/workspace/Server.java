package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.RealServer;
import dev.bridle.cli.Run;
import dev.bridle.testing.Agent;
import dev.bridle.testing.TestDriver;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** {@code bridle serve} in a process of its own, called over REST. */
final class Server implements AutoCloseable {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final Run run;
  private String url;

  /** Does not wait for it, so that several may start at once. */
  Server(Path data, String... flags) throws Exception {
    ProcessBuilder command =
        RealServer.command(TestDriver.HEADLESS_SHELL, data, "serve", "--port", "0");
    command.command().addAll(List.of(flags));
    this.run = Run.start(command, Files.createDirectories(data));
  }

  /** The text of the reply, or of the failure with its code. */
  String call(String tool, Object... arguments) throws Exception {
    return send(tool, arguments).join();
  }

  CompletableFuture<String> send(String tool, Object... arguments) throws Exception {
    String body = Json.text(Agent.arguments(arguments).put("timeout_ms", 60_000));
    HttpRequest request =
        request("/v1/" + tool).POST(HttpRequest.BodyPublishers.ofString(body)).build();
    return CLIENT
        .sendAsync(request, HttpResponse.BodyHandlers.ofString())
        .thenApply(response -> {
          JsonNode reply = Json.parse(response.body());
          return reply.has("error")
              ? reply.at("/error/code").asString() + ": " + reply.at("/error/message").asString()
              : reply.path("text").asString();
        });
  }

  HttpResponse<String> get(String path) throws Exception {
    return CLIENT.send(request(path).build(), HttpResponse.BodyHandlers.ofString());
  }

  String log() {
    return run.err();
  }

  void signal(String name) throws Exception {
    String command = "kill -s " + name + " " + run.process().pid();
    assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
  }

  /** As {@code kill -9}. */
  void kill() {
    run.process().destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  private HttpRequest.Builder request(String path) throws Exception {
    if (url == null) {
      Run.eventually("the server", () -> log().contains("under /v1") || !run.process().isAlive());
      Matcher listening = Pattern.compile("Listening on (\\S+)").matcher(log());
      assertThat(listening.find()).as(log()).isTrue();
      url = listening.group(1);
    }
    return HttpRequest.newBuilder(URI.create(url + path));
  }
}
