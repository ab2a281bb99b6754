package dev.bridle.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.ModelKeys;
import dev.bridle.config.Settings;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestModel;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What holds for each API. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"openai", "anthropic"})
class ExtractionTest {
  private static final ObjectNode SCHEMA =
      (ObjectNode)
          Json.parse(
              """
              {"type": "object", "required": ["price"], "properties": {"price": {"type": "number"}}}
              """);
  private static final String GOOD = "{\"price\":4.5}";

  @Parameter String api;
  private TestModel model;
  private Settings settings;
  private String text = "Tea costs 4.50";
  private final Cancellation cancellation = new Cancellation();
  private final CountDownLatch over = new CountDownLatch(1);

  @BeforeEach
  void start() {
    model = new TestModel(api);
    settings = model.in(Settings.defaults());
  }

  @AfterEach
  void stop() {
    over.countDown();
    model.close();
  }

  @Test
  void sendsTheTextTheInstructionAndTheSchema() {
    model.says(GOOD);
    assertThat(extract()).isEqualTo(Json.parse(GOOD));
    JsonNode request = model.requests().getFirst();
    assertThat(request.path("model").asString()).isEqualTo("tiny-1");
    assertThat(request.toString()).contains("Tea costs 4.50", "the price of tea");
    assertThat(request.findValue("schema")).isEqualTo(sentSchema());
    assertThat(request.path("temperature").asDouble()).isEqualTo(0.5);
  }

  @Test
  void limitsTheAnswerByTheNameThatTheServerKnows() {
    settings = settings.with(ModelKeys.MAX_TOKENS, 77);
    boolean renames = api.equals("openai");
    if (renames) {
      model.fails(400, "unsupported_parameter", "Use 'max_completion_tokens' instead.", Map.of());
    }
    model.says("No idea.").says(GOOD);
    assertThat(extract()).isEqualTo(Json.parse(GOOD));
    assertThat(model.requests().getFirst().path("max_tokens").asInt(0)).isEqualTo(77);
    JsonNode last = model.requests().getLast();
    assertThat(last.path(renames ? "max_completion_tokens" : "max_tokens").asInt(0)).isEqualTo(77);
    assertThat(last.has("max_tokens")).isNotEqualTo(renames);
    assertThat(last.findValue("schema")).isEqualTo(sentSchema());
  }

  @Test
  void findsTheJsonAfterThinkingAndInAFence() {
    model.says("<think>Perhaps ```{}```.</think>\nHere it is:\n```json\n" + GOOD + "\n```");
    assertThat(extract()).isEqualTo(Json.parse(GOOD));
    assertThat(model.requests()).hasSize(1);
  }

  @Test
  void sendsAWrongAnswerBackWithItsErrors() {
    model.says("{\"price\":\"cheap\"}").says(GOOD);
    assertThat(extract()).isEqualTo(Json.parse(GOOD));
    assertThat(model.requests().getLast().path("messages").toString())
        .contains("cheap", "$.price: string found, number expected");
  }

  @Test
  void givesUpAfterTheSecondWrongAnswer() {
    model.says("").says("{}").says(GOOD);
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("twice", "price");
    assertThat(model.requests()).hasSize(2);
  }

  @Test
  void asksPlainlyWhereTheApiRejectsTheSchemaOrTheTemperature() {
    model.fails(400, "invalid_request_error", "Unsupported schema.", Map.of());
    model.says("No idea.").says(GOOD);
    assertThat(extract()).isEqualTo(Json.parse(GOOD));
    assertThat(model.requests().subList(1, 3))
        .allSatisfy(request -> {
          assertThat(request.findValue("schema")).isNull();
          assertThat(request.has("temperature")).isFalse();
          assertThat(request.toString()).contains("required");
        });
  }

  @Test
  void tellsWhyTheApiRejectsEvenThePlainRequest() {
    model.fails(400, "invalid_request_error", "prompt is too long", Map.of());
    model.fails(400, "invalid_request_error", "prompt is too long", Map.of());
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("400", "prompt is too long");
  }

  @Test
  void waitsOutARateLimitAndAnOverload() {
    model.fails(429, "rate_limit_error", "Slow down.", Map.of("Retry-After", "0"));
    model.fails(529, "overloaded_error", "Overloaded", Map.of("retry-after-ms", "5")).says(GOOD);
    assertThat(extract()).isEqualTo(Json.parse(GOOD));
  }

  @Test
  void doesNotComeBackSoonerThanTheApiAsks() {
    String later =
        DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC).plusHours(1));
    model.fails(429, "rate_limit_error", "Slow down.", Map.of("Retry-After", "600"));
    model.fails(429, "rate_limit_error", "Slow down.", Map.of("Retry-After", later));
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("429", "Slow down.", "Retry in 600 s.");
    assertThat(failure(ErrorCode.MODEL_FAILED)).containsPattern("Retry in 3\\d{3} s");
    assertThat(model.requests()).hasSize(2);
  }

  @Test
  void triesThreeTimesAtMostAndOnceIfToldSo() {
    for (int i = 0; i < 3; i++) {
      model.fails(500, "api_error", "Oops.", Map.of("Retry-After", "0"));
    }
    model.fails(429, "insufficient_quota", "No credit.", Map.of("x-should-retry", "false"));
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("500");
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("No credit.");
    assertThat(model.requests()).hasSize(4);
  }

  @Test
  void reportsARefusalWithoutAskingAgain() {
    model.refuses("I will not.").ends(api.equals("openai") ? "content_filter" : "refusal", "");
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("refused: \"I will not.\"");
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("refused.");
  }

  @Test
  void neverTakesAnAnswerThatWasCutOff() {
    model.isCutOffAt(GOOD);
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("cut off", "model.max_tokens");
  }

  @Test
  void stopsAtTheModelsTimeout() {
    settings = settings.with(ModelKeys.TIMEOUT, Duration.ofMillis(200));
    model.then(_ -> over.await());
    assertThat(failure(ErrorCode.TIMEOUT)).contains("model.timeout");
  }

  @Test
  void stopsWhenTheCallIsCancelled() {
    model.then(_ -> {
      cancellation.cancel();
      over.await();
    });
    assertThat(failure(ErrorCode.TIMEOUT)).contains("cancelled");
  }

  @Test
  void namesAWrongKeyButDoesNotShowIt() {
    settings = settings.with(ModelKeys.API_KEY, "sk-wrong-99");
    assertThat(failure(ErrorCode.MODEL_FAILED))
        .contains("401", "api_key")
        .doesNotContain("wrong-9");
  }

  @Test
  void followsNoRedirect() {
    var followed = new AtomicBoolean();
    try (var elsewhere = new Site().handle("there", _ -> followed.set(true))) {
      model.fails(307, "moved", "Moved.", Map.of("Location", elsewhere.url("there")));
      assertThat(failure(ErrorCode.MODEL_FAILED)).contains("307", "url");
    }
    assertThat(followed).isFalse();
  }

  @Test
  void saysSoIfTheAddressIsNotThatApi() {
    model.then(request -> request.html("<h1>Welcome</h1>"));
    model.then(request -> request.result(new byte[9 << 20]));
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("not an answer");
    assertThat(failure(ErrorCode.MODEL_FAILED)).contains("No answer came");
  }

  @Test
  void refusesTooMuchTextBeforeItLeaves() {
    settings = settings.with(ModelKeys.MAX_INPUT, 100);
    text = "x".repeat(101);
    assertThat(failure(ErrorCode.LIMIT_EXCEEDED)).contains("model.max_input");
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void doesNotWaitForCredit() {
    List<String> errors =
        List.of(
            "{\"type\":\"insufficient_quota\",\"code\":null}",
            "{\"code\":\"credit_balance_exhausted\"}",
            "{\"code\":\"project_spend_limit_exceeded\"}",
            "{\"type\":\"rate_limit_error\",\"details\":{\"error_code\":\"enforced_spend_limit_reached\"}}");
    errors.forEach(
        error -> model.then(request -> request.status(429).result("{\"error\":" + error + "}")));
    model.fails(402, "billing_error", "Payment failed.", Map.of());
    for (int calls = 1; calls <= errors.size() + 1; calls++) {
      assertThat(failure(ErrorCode.MODEL_FAILED)).contains("Add credit");
      assertThat(model.requests()).hasSize(calls);
    }
  }

  @Test
  void keepsTheTemperatureInTheApisRange() {
    model.says(GOOD);
    new Extraction(Model.chosen(settings, null), null, SCHEMA, 1.5)
        .from(text, Deadline.in(Duration.ofMinutes(1)));
    assertThat(model.requests().getFirst().path("temperature").asDouble())
        .isEqualTo(api.equals("openai") ? 1.5 : 1);
  }

  @Test
  void holdsTheAnswerToBoundsThatTheApiMayNotKnow() {
    ObjectNode bounded = SCHEMA.deepCopy();
    bounded.withObject("/properties/price").put("maximum", 5);
    model.says("{\"price\":450}").says(GOOD);
    assertThat(
            new Extraction(Model.chosen(settings, null), null, bounded, null)
                .from(text, Deadline.in(Duration.ofMinutes(1))))
        .isEqualTo(Json.parse(GOOD));
    assertThat(model.requests())
        .hasSize(2)
        .allMatch(request -> request.findValue("schema") != null);
  }

  private ObjectNode sentSchema() {
    return api.equals("openai") ? SCHEMA : SCHEMA.deepCopy().put("additionalProperties", false);
  }

  private JsonNode extract() {
    return new Extraction(Model.chosen(settings, null), "the price of tea", SCHEMA, 0.5)
        .from(text, Deadline.in(Duration.ofMinutes(1), cancellation));
  }

  private String failure(ErrorCode code) {
    Failure failure = catchThrowableOfType(Failure.class, this::extract);
    assertThat(failure.code()).as(failure.text()).isEqualTo(code);
    return failure.message();
  }
}
