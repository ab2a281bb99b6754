package dev.bridle.model;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Lazy;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a request to a model's API, and waits and tries again where the API asks for that. */
final class Courier {
  private static final int TRIES = 3;
  private static final int LONGEST_BODY = 8 << 20;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Pattern UNPAID =
      Pattern.compile("insufficient_quota|credit_balance_exhausted|\\w+_(spend|usage)_limit_\\w+");

  /** It follows no redirect, which would carry the key along. */
  private static final Lazy<HttpClient> CLIENT =
      new Lazy<>(() -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

  /** The API will not take the request as it is. */
  static final class Rejected extends Failure {
    private static final long serialVersionUID = 1L;

    private final String complaint;

    private Rejected(String cause, String complaint) {
      super(ErrorCode.MODEL_FAILED, cause, "Read less of the page, or check the model's settings.");
      this.complaint = complaint;
    }
  }

  private final Model model;

  /** The rejection that showed how this server wants its requests. */
  private String heeded = "";

  Courier(Model model) {
    this.model = model;
  }

  /** The body of a successful response. */
  JsonNode send(ObjectNode body, Deadline deadline) {
    ObjectNode request = model.api().amended(body, heeded);
    try {
      return deliver(request, deadline);
    } catch (Rejected e) {
      ObjectNode amended = model.api().amended(request, e.complaint);
      if (amended.equals(request)) {
        throw e;
      }
      heeded = e.complaint;
      return deliver(amended, deadline);
    }
  }

  private JsonNode deliver(ObjectNode body, Deadline deadline) {
    var request =
        HttpRequest.newBuilder(model.api().address(model))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)));
    model.api().headers(model).forEach(request::header);
    for (int tries = 1; ; tries++) {
      HttpResponse<byte[]> response = exchange(request.build(), deadline);
      JsonNode answer = parsed(response.body());
      if (response.statusCode() / 100 == 2) {
        return answer;
      }
      Optional<Duration> asked = askedPause(response.headers());
      Duration pause = asked.orElse(FIRST_PAUSE.multipliedBy(1L << (tries - 1)));
      if (tries == TRIES
          || !mayPass(response, answer)
          || pause.toMillis() >= deadline.remainingMillis()) {
        throw failure(response.statusCode(), answer, asked);
      }
      deadline.pause(pause);
    }
  }

  /** The API's or the model's own words, fit for a message. Some repeat the key. */
  String quoted(String words) {
    return Texts.quote(model.apiKey().map(key -> words.replace(key, Concealed.MASK)).orElse(words));
  }

  private HttpResponse<byte[]> exchange(HttpRequest request, Deadline deadline) {
    if (deadline.isOver()) {
      throw late(deadline);
    }
    var response =
        CLIENT
            .get()
            .sendAsync(request, BodyHandlers.limiting(BodyHandlers.ofByteArray(), LONGEST_BODY));
    if (!deadline.finishes(response)) {
      // This closes the connection, so the model stops working.
      response.cancel(true);
      throw late(deadline);
    }
    if (response.isCompletedExceptionally()) {
      Throwable cause = response.exceptionNow();
      throw new Failure(
          ErrorCode.MODEL_FAILED,
          "No answer came from the model's API at %s: %s."
              .formatted(request.uri().getAuthority(), quoted(cause.toString())),
          "Check that it runs, and its url in the settings.",
          cause);
    }
    return response.resultNow();
  }

  private static Failure late(Deadline deadline) {
    return deadline.isCancelled()
        ? deadline.expired("the model")
        : new Failure(
            ErrorCode.TIMEOUT,
            "The model did not answer in time.",
            "Read less of the page, or raise model.timeout and any timeout of the call's own.");
  }

  private static boolean mayPass(HttpResponse<?> response, JsonNode body) {
    int status = response.statusCode();
    return response
        .headers()
        .firstValue("x-should-retry")
        .map("true"::equals)
        .orElse(
            !isUnpaid(status, body)
                && (status == 408 || status == 409 || status == 429 || status >= 500));
  }

  /** Both providers say this with a 429 too, though waiting brings no credit. */
  private static boolean isUnpaid(int status, JsonNode body) {
    return status == 402
        || Stream.of("/error/type", "/error/code", "/error/details/error_code")
            .anyMatch(field -> UNPAID.matcher(body.at(field).asString("")).matches());
  }

  private static Optional<Duration> askedPause(HttpHeaders headers) {
    return headers
        .firstValue("retry-after-ms")
        .flatMap(millis -> amount(millis, 1))
        .or(() ->
            headers
                .firstValue("retry-after")
                .flatMap(value -> amount(value, 1000).or(() -> until(value))));
  }

  private static Optional<Duration> amount(String text, int unitMillis) {
    return Optional.of(text.strip())
        .filter(number -> number.matches("\\d{1,9}(\\.\\d+)?"))
        .map(number -> Duration.ofMillis((long) (Double.parseDouble(number) * unitMillis)));
  }

  private static Optional<Duration> until(String date) {
    try {
      Instant then = DateTimeFormatter.RFC_1123_DATE_TIME.parse(date.strip(), Instant::from);
      Duration pause = Duration.between(Instant.now(), then);
      return Optional.of(pause.isNegative() ? Duration.ZERO : pause);
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }

  private Failure failure(int status, JsonNode body, Optional<Duration> asked) {
    String words =
        Stream.of(body.path("error").path("message"), body.path("error"), body.path("message"))
            .filter(JsonNode::isString)
            .findFirst()
            .map(message -> ": " + quoted(message.asString()))
            .orElse("");
    String cause = "The model's API answered " + status + words + ".";
    if (isUnpaid(status, body)) {
      return new Failure(
          ErrorCode.MODEL_FAILED, cause, "Add credit or raise the spending limit at the provider.");
    }
    if (status == 400 || status == 413 || status == 422) {
      return new Rejected(cause, body.toString());
    }
    String nextStep =
        status == 401 || status == 403
            ? "Check the model's api_key in the settings."
            : status == 429 || status >= 500
                ? asked
                    .map(time -> "Retry in " + Math.ceilDiv(time.toMillis(), 1000) + " s.")
                    .orElse("Retry later.")
                : "Check the model's url, api and name in the settings.";
    return new Failure(ErrorCode.MODEL_FAILED, cause, nextStep);
  }

  private static JsonNode parsed(byte[] body) {
    try {
      return Json.parse(body, 0, body.length);
    } catch (JacksonException _) {
      return MissingNode.getInstance();
    }
  }
}
