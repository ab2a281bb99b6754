package dev.bridle.browser.cdp;

import dev.bridle.base.Json;
import dev.bridle.browser.Challenges;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.Verdict;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers for the requests that Chromium holds. Used on the connection's thread. */
final class HeldRequests {
  private final Challenges challenges = new Challenges();

  void onHeld(
      Session session,
      JsonNode event,
      ContextOptions.Network network,
      @Nullable Interceptor interceptor,
      Consumer<TabEvent> log) {
    JsonNode request = event.path("request");
    String url = request.path("url").asString("");
    String type = event.path("resourceType").asString("");
    Consumer<String> marker =
        mark ->
            log.accept(new TabEvent.RequestMarked(event.path("networkId").asString(""), url, mark));
    boolean image = network.blockImages() && type.equals("Image");
    if (image || (network.blockMedia() && type.equals("Media"))) {
      marker.accept(image ? "block_images" : "block_media");
      session.tell("Fetch.failRequest", about(event).put("errorReason", "BlockedByClient"));
    } else if (interceptor == null) {
      carryOut(session, event, new Verdict.Proceed());
    } else {
      Map<String, String> headers = new HashMap<>();
      request
          .path("headers")
          .forEachEntry(
              (name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value.asString("")));
      var _ =
          interceptor
              .decide(
                  new HeldRequest(
                      request.path("method").asString(""),
                      url,
                      type.toLowerCase(Locale.ROOT),
                      headers,
                      marker))
              .exceptionally(_ -> new Verdict.Fail())
              .thenAccept(verdict -> carryOut(session, event, verdict));
    }
  }

  void onChallenge(Session session, JsonNode event, ContextOptions.Network network) {
    JsonNode challenge = event.path("authChallenge");
    ObjectNode parameters = about(event);
    ObjectNode response =
        parameters.putObject("authChallengeResponse").put("response", "CancelAuth");
    challenges
        .answer(
            network,
            event.path("requestId").asString(""),
            event.path("request").path("url").asString(""),
            challenge.path("source").asString("").equals("Proxy"))
        .ifPresent(login ->
            response
                .put("response", "ProvideCredentials")
                .put("username", login.user())
                .put("password", login.password()));
    session.tell("Fetch.continueWithAuth", parameters);
  }

  private static void carryOut(Session session, JsonNode event, Verdict verdict) {
    switch (verdict) {
      case Verdict.Proceed() -> session.tell("Fetch.continueRequest", about(event));
      case Verdict.Fail() -> fail(session, event);
      case Verdict.Fulfil(int status, Map<String, String> headers, byte[] body) -> {
        ObjectNode answer =
            about(event)
                .put("responseCode", status)
                // Chromium refuses a status for which it knows no phrase, unless it is given one.
                .put("responsePhrase", status == 200 ? "OK" : "Status " + status)
                .put("body", Base64.getEncoder().encodeToString(body));
        var list = answer.putArray("responseHeaders");
        headers.forEach((name, value) -> list.addObject().put("name", name).put("value", value));
        var _ =
            session
                .ask("Fetch.fulfillRequest", answer)
                .whenComplete((_, refusal) -> {
                  if (refusal != null) {
                    fail(session, event);
                  }
                });
      }
    }
  }

  private static void fail(Session session, JsonNode event) {
    session.tell("Fetch.failRequest", about(event).put("errorReason", "Failed"));
  }

  private static ObjectNode about(JsonNode event) {
    return Json.object().put("requestId", event.path("requestId").asString(""));
  }
}
