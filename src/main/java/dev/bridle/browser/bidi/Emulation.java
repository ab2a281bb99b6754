package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.ContextOptions.Persona;
import dev.bridle.browser.ContextOptions.Position;
import dev.bridle.browser.Size;
import dev.bridle.browser.driver.Refusal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The options that Firefox keeps for a user context, and gives to its tabs by itself. Only what has
 * changed is sent. The colour scheme and touch are preferences of the process.
 */
final class Emulation {
  /** A tab that is frozen or showing a dialog follows when it can. */
  private static final Duration TIME_TO_FOLLOW = Duration.ofSeconds(2);

  private static final String TIME_ZONE = "emulation.setTimezoneOverride";

  private final Remote remote;
  private final String context;

  /** No context has this size, so its own is always sent. */
  private final Map<String, ObjectNode> sent = commands(ContextOptions.of(new Size(0, 0)));

  Emulation(Remote remote, String context) {
    this.remote = remote;
    this.context = context;
  }

  synchronized void apply(ContextOptions options, Deadline deadline) {
    if (options.screen().mobile()) {
      throw Gap.MOBILE_LAYOUT.refusal();
    }
    Map<String, CompletableFuture<JsonNode>> answers = new LinkedHashMap<>();
    commands(options)
        .forEach((method, parameters) -> {
          if (!parameters.equals(sent.put(method, parameters))) {
            ObjectNode addressed = parameters.deepCopy();
            addressed.putArray("userContexts").add(context);
            answers.put(method, remote.ask(method, addressed));
          }
        });
    Deadline soon = deadline.atMost(TIME_TO_FOLLOW);
    Map<String, Refusal> refusals = new LinkedHashMap<>();
    answers.forEach((method, answer) -> {
      if (soon.finishes(answer)
          && answer.isCompletedExceptionally()
          && answer.exceptionNow() instanceof Refusal refusal) {
        sent.remove(method);
        refusals.put(method, refusal);
      }
    });
    refusals.forEach(Emulation::onRefused);
  }

  private static void onRefused(String method, Refusal refusal) {
    if (method.equals(TIME_ZONE) && refusal.kind().equals("invalid argument")) {
      throw Gap.OLD_TIME_ZONES.refusal();
    }
    if (refusal.isOfCommand()) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "Firefox refused %s: %s.".formatted(method, refusal.reason()),
          "Change that option, or use a current Firefox.",
          refusal);
    }
    // A tab closed just then.
  }

  private static Map<String, ObjectNode> commands(ContextOptions options) {
    Map<String, ObjectNode> all = new LinkedHashMap<>();
    ObjectNode screen = Json.object();
    screen
        .putObject("viewport")
        .put("width", options.viewport().width())
        .put("height", options.viewport().height());
    all.put(
        "browsingContext.setViewport", screen.put("devicePixelRatio", options.screen().scale()));
    Persona persona = options.persona();
    all.put("emulation.setUserAgentOverride", Json.object().put("userAgent", persona.userAgent()));
    all.put("emulation.setLocaleOverride", Json.object().put("locale", persona.locale()));
    all.put(TIME_ZONE, Json.object().put("timezone", persona.timeZone()));
    ObjectNode place = Json.object().putNull("coordinates");
    Position position = persona.position();
    if (position != null) {
      place
          .putObject("coordinates")
          .put("latitude", position.latitude())
          .put("longitude", position.longitude())
          .put("accuracy", position.accuracy());
    }
    all.put("emulation.setGeolocationOverride", place);
    all.put(
        "network.setExtraHeaders",
        Json.object().set("headers", headers(options.network().headers())));
    return all;
  }

  static ArrayNode headers(Map<String, String> headers) {
    ArrayNode list = Json.array();
    headers.forEach((name, value) ->
        list.addObject()
            .put("name", name)
            .putObject("value")
            .put("type", "string")
            .put("value", value));
    return list;
  }
}
