package dev.bridle.browser.bidi;

import dev.bridle.base.Json;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.Verdict;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers for every request that Firefox holds, whosever it is. */
record HeldRequests(Remote remote, Router router) {
  /** How long another server has to answer for a request that only its orders hold. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  void onHeld(JsonNode event) {
    List<String> holders = event.path("intercepts").valueStream().map(JsonNode::asString).toList();
    if (remote.intercepts().anyIsOurs(holders)) {
      answer(event);
      return;
    }
    // If the browser still holds it by then, that server has gone.
    CompletableFuture.delayedExecutor(
            GRACE.toMillis(), TimeUnit.MILLISECONDS, Thread::startVirtualThread)
        .execute(() -> {
          var _ =
              remote
                  .ask("network.continueRequest", about(event.path("request")))
                  .thenRun(() -> holders.forEach(remote.intercepts()::adopt));
        });
  }

  private void answer(JsonNode event) {
    String frame = event.path("context").asString("");
    var _ =
        ownerOf(frame)
            .thenCompose(owner -> decide(owner, frame, event))
            .exceptionally(_ -> new Verdict.Fail())
            .thenAccept(verdict -> carryOut(event.path("request"), verdict));
  }

  /** A new tab may start loading before it is announced. */
  private CompletableFuture<String> ownerOf(String id) {
    BidiFrame frame = router.frame(id);
    if (frame != null) {
      return CompletableFuture.completedFuture(frame.tab().context().id());
    }
    return remote
        .ask("browsingContext.getTree", Json.object().put("root", id).put("maxDepth", 0))
        .thenApply(tree -> tree.path("contexts").path(0).path("userContext").asString(""))
        .exceptionally(_ -> "");
  }

  private CompletableFuture<Verdict> decide(String owner, String frameId, JsonNode event) {
    BidiContext context = router.context(owner);
    if (context == null) {
      return CompletableFuture.completedFuture(new Verdict.Proceed());
    }
    JsonNode request = event.path("request");
    String url = request.path("url").asString("");
    Map<String, String> headers = new HashMap<>();
    for (JsonNode header : request.path("headers")) {
      String name = header.path("name").asString("").toLowerCase(Locale.ROOT);
      headers.put(name, header.path("value").path("value").asString(""));
    }
    Consumer<String> marker =
        mark -> {
          BidiFrame frame = router.frame(frameId);
          if (frame != null) {
            frame
                .tab()
                .emit(new TabEvent.RequestMarked(request.path("request").asString(""), url, mark));
          }
        };
    var held =
        new HeldRequest(
            request.path("method").asString(""),
            url.replaceFirst("#.*", ""),
            typeOf(event),
            headers,
            marker);
    return context
        .traffic()
        .decide(
            held, request.path("destination").asString(""), event.path("navigation").isString());
  }

  private static String typeOf(JsonNode event) {
    String destination = event.path("request").path("destination").asString("");
    return switch (destination) {
      case "style" -> "stylesheet";
      case "audio", "video" -> "media";
      default -> event.path("navigation").isString() ? "document" : destination;
    };
  }

  private void carryOut(JsonNode request, Verdict verdict) {
    switch (verdict) {
      case Verdict.Proceed() -> remote.tell("network.continueRequest", about(request));
      case Verdict.Fail() -> remote.tell("network.failRequest", about(request));
      case Verdict.Fulfil(int status, Map<String, String> headers, byte[] body) -> {
        ObjectNode answer = about(request).put("statusCode", status);
        answer.set("headers", Emulation.headers(headers));
        answer
            .putObject("body")
            .put("type", "base64")
            .put("value", Base64.getEncoder().encodeToString(body));
        var _ =
            remote
                .ask("network.provideResponse", answer)
                .whenComplete((_, refusal) -> {
                  if (refusal != null) {
                    carryOut(request, new Verdict.Fail());
                  }
                });
      }
    }
  }

  private static ObjectNode about(JsonNode request) {
    return Json.object().put("request", request.path("request").asString(""));
  }
}
