package dev.bridle.browser.grid;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Channel;
import dev.bridle.browser.WebSocketChannel;
import dev.bridle.config.Endpoint;
import dev.bridle.text.Texts;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Speaks WebDriver's HTTP to a Grid. */
final class GridClient {
  /** A Grid that works answers a simple question well within this. */
  private static final Duration QUESTION_TIME = Duration.ofSeconds(5);

  /** Longer than any queue or transfer. It only keeps a lost request from lasting for ever. */
  private static final Duration LONGEST_REQUEST = Duration.ofMinutes(15);

  /** An error that a Grid repeats for this long is not a passing one. */
  private static final Duration TIME_TO_RECOVER = Duration.ofSeconds(2);

  private static final Duration BETWEEN_QUESTIONS = Duration.ofMillis(250);
  private static final int SHOWN_CHARACTERS = 300;

  /** What the Grid said. {@code value} is missing if that was not WebDriver's JSON. */
  record Answer(int status, JsonNode value) {
    static Answer of(int status, String body) {
      try {
        return new Answer(status, Json.parse(body).path("value"));
      } catch (JacksonException _) {
        return new Answer(status, Json.object().path("value"));
      }
    }

    boolean isGood() {
      return status == 200 && !value.isMissingNode();
    }

    /** Whether the Grid itself says no, and not some proxy in front of it. */
    boolean isError() {
      return value.has("error");
    }

    /** The cause, without the Grid's account of its own machine or of our request. */
    String complaint() {
      String message =
          value
              .path("message")
              .asString("")
              .replaceFirst("(?s)\\s*((Host|Build) info:|Capabilities \\{|Stacktrace:).*", "")
              .replaceAll("\\s+", " ")
              .replaceFirst("[. ]+$", "");
      return message.isEmpty() ? "HTTP status " + status : Texts.shorten(message, SHOWN_CHARACTERS);
    }
  }

  private final Endpoint grid;

  GridClient(Endpoint grid) {
    this.grid = grid;
  }

  Slots slots(Deadline deadline) {
    Answer answer = ask("/status", deadline);
    if (!answer.isGood()) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "%s does not answer as a Selenium Grid does (HTTP status %d)."
              .formatted(grid, answer.status()),
          "Check the port and the path of grid.url, and that the Grid is running.");
    }
    return new Slots(answer.value(), grid);
  }

  /**
   * Whether the session still works. Asking counts as using it, so one whose node or driver has
   * died must count as gone: else it would never be reaped. The Grid has no error of its own for
   * that, so it is told from a passing fault by lasting.
   */
  boolean has(String session, Deadline deadline) {
    Deadline patience = deadline.reserving(TIME_TO_RECOVER).atMost(TIME_TO_RECOVER);
    while (true) {
      boolean last = patience.isOver();
      Answer answer = ask("/session/" + session + "/timeouts", deadline);
      String error = answer.value().path("error").asString("");
      if (answer.isGood() || error.equals("invalid session id")) {
        return answer.isGood();
      }
      if (!answer.isError() || error.equals("timeout") || deadline.isCancelled()) {
        throw refusal("find the browser", answer);
      }
      if (last) {
        return false;
      }
      patience.pause(BETWEEN_QUESTIONS);
    }
  }

  /** Whether the browser answers its own driver. For a session that has only just answered. */
  boolean hasBrowser(String session, Deadline deadline) {
    var answer = send("GET", "/session/" + session + "/window/handles", BodyPublishers.noBody());
    boolean hangs = !deadline.atMost(QUESTION_TIME).finishes(answer) && !deadline.isOver();
    return !hangs && !await(answer, deadline).isError();
  }

  /** Gets what should be quick to get. */
  private Answer ask(String path, Deadline deadline) {
    CompletableFuture<Answer> answer = send("GET", path, BodyPublishers.noBody());
    if (!deadline.atMost(QUESTION_TIME).finishes(answer) && !deadline.isOver()) {
      throw unreachable("it gave no answer in " + QUESTION_TIME.toSeconds() + " s");
    }
    return await(answer, deadline);
  }

  Answer await(CompletableFuture<Answer> answer, Deadline deadline) {
    return deadline.await(answer, toString());
  }

  CompletableFuture<Answer> post(String path, JsonNode body) {
    return send("POST", path, json(body));
  }

  CompletableFuture<Answer> delete(String path) {
    return send("DELETE", path, BodyPublishers.noBody());
  }

  CompletableFuture<Answer> send(String method, String path, BodyPublisher body) {
    return send(method, path, body, BodyHandlers.ofString())
        .thenApply(response -> Answer.of(response.statusCode(), response.body()));
  }

  /**
   * The future fails, with a {@link Failure}, if the Grid cannot be reached or does not admit us.
   */
  <T> CompletableFuture<HttpResponse<T>> send(
      String method, String path, BodyPublisher body, BodyHandler<T> reader) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(grid.address() + path))
            .method(method, body)
            .timeout(LONGEST_REQUEST)
            .header("Content-Type", "application/json; charset=utf-8");
    grid.headers().forEach(request::header);
    return WebSocketChannel.client()
        .sendAsync(request.build(), reader)
        .handle((response, error) -> {
          if (error != null) {
            throw unreachable(WebSocketChannel.reason(error));
          }
          if (response.statusCode() == 401 || response.statusCode() == 403) {
            throw notAdmitted();
          }
          return response;
        });
  }

  /**
   * The address that a session advertises is often one that only the Grid's network knows. A hub
   * hands a socket's path on as it is, and its node may not have been told the prefix, so the path
   * is tried without it too.
   */
  Channel socket(String path, Deadline deadline) {
    URI address = grid.address();
    String root = address.getScheme().replace("http", "ws") + "://" + address.getRawAuthority();
    String prefix = address.getRawPath().replaceFirst("/wd/hub$", "");
    try {
      return open(root + prefix + path, deadline);
    } catch (Failure e) {
      if (prefix.isEmpty() || deadline.isOver()) {
        throw e;
      }
      return open(root + path, deadline);
    }
  }

  private Channel open(String socket, Deadline deadline) {
    return WebSocketChannel.open(URI.create(socket), grid.headers(), () -> {}, deadline);
  }

  /** {@code what} completes "could not …". */
  Failure refusal(String what, Answer answer) {
    return new Failure(
        ErrorCode.BROWSER_LOST,
        "The Grid at %s could not %s: %s.".formatted(grid, what, answer.complaint()),
        "Its log may say more.");
  }

  static BodyPublisher json(JsonNode body) {
    return BodyPublishers.ofByteArray(Json.bytes(body));
  }

  @Override
  public String toString() {
    return "the Grid at " + grid;
  }

  private Failure unreachable(String reason) {
    return new Failure(
        ErrorCode.BROWSER_LOST,
        "The Grid at %s cannot be reached: %s.".formatted(grid, reason),
        "Check that it is running, and grid.url.");
  }

  private Failure notAdmitted() {
    return new Failure(
        ErrorCode.BROWSER_LOST,
        "The Grid at %s %s user name and password."
            .formatted(grid, grid.login().isEmpty() ? "wants a" : "refused the"),
        "Give them in grid.url, as in http://user:password@host:4444.");
  }
}
