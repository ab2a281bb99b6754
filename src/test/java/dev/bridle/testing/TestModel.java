package dev.bridle.testing;

import dev.bridle.base.Json;
import dev.bridle.config.ModelKeys;
import dev.bridle.config.Settings;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A model's API on loopback, which answers from a script. It refuses the requests that the
 * published API refuses: no key, a missing field, turns out of order, an empty turn.
 */
public final class TestModel implements AutoCloseable {
  public static final String KEY = "sk-test-4471";

  private final Site site = new Site();
  private final boolean anthropic;
  private final Queue<Handler> script = new ConcurrentLinkedQueue<>();
  private final List<JsonNode> requests = new CopyOnWriteArrayList<>();

  /** {@code api} is openai or anthropic. */
  public TestModel(String api) {
    anthropic = api.equals("anthropic");
    site.handle(anthropic ? "v1/messages" : "v1/chat/completions", this::serve);
  }

  /** The settings, with this as their default model. */
  public Settings in(Settings settings) {
    return settings
        .with(ModelKeys.URL, URI.create(url()))
        .with(ModelKeys.API, anthropic ? "anthropic" : "openai")
        .with(ModelKeys.NAME, "tiny-1")
        .with(ModelKeys.API_KEY, KEY);
  }

  public String url() {
    return site.url("v1");
  }

  /** The bodies received so far. */
  public List<JsonNode> requests() {
    return requests;
  }

  public TestModel says(String text) {
    return ends(anthropic ? "end_turn" : "stop", text);
  }

  public TestModel isCutOffAt(String text) {
    return ends(anthropic ? "max_tokens" : "length", text);
  }

  public TestModel refuses(String words) {
    if (anthropic) {
      ObjectNode refusal = message("refusal", "");
      refusal.putObject("stop_details").put("type", "refusal").put("explanation", words);
      return then(request -> send(request, 200, refusal));
    }
    ObjectNode body = completion("stop", "");
    body.withObject("/choices/0/message").putNull("content").put("refusal", words);
    return then(request -> send(request, 200, body));
  }

  /** Answers with this stop_reason or finish_reason. */
  public TestModel ends(String reason, String text) {
    return then(request ->
        send(request, 200, anthropic ? message(reason, text) : completion(reason, text)));
  }

  public TestModel fails(int status, String type, String message, Map<String, String> headers) {
    return then(request -> {
      headers.forEach(request::header);
      error(request, status, type, message);
    });
  }

  public TestModel then(Handler answer) {
    script.add(answer);
    return this;
  }

  @Override
  public void close() {
    site.close();
  }

  private void serve(Context request) throws Exception {
    JsonNode body = Json.parse(request.body());
    requests.add(body);
    String key = request.header(anthropic ? "x-api-key" : "Authorization");
    if (!(anthropic ? KEY : "Bearer " + KEY).equals(key)) {
      error(request, 401, "authentication_error", "Incorrect API key provided: " + key);
    } else if (!isWellFormed(request, body)) {
      error(request, 400, "invalid_request_error", "The request is malformed.");
    } else {
      script.remove().handle(request);
    }
  }

  private boolean isWellFormed(Context request, JsonNode body) {
    List<JsonNode> turns = body.path("messages").valueStream().toList();
    int first = !anthropic && turns.getFirst().path("role").asString().equals("system") ? 1 : 0;
    for (int i = first; i < turns.size(); i++) {
      String role = (i - first) % 2 == 0 ? "user" : "assistant";
      if (!turns.get(i).path("role").asString().equals(role)
          || turns.get(i).path("content").asString().isBlank()) {
        return false;
      }
    }
    return body.path("model").isString()
        && (turns.size() - first) % 2 == 1
        && "application/json".equals(request.contentType())
        && (!anthropic
            || (body.path("max_tokens").isInt() && request.header("anthropic-version") != null));
  }

  private static ObjectNode message(String reason, String text) {
    ObjectNode body = Json.object().put("type", "message").put("stop_reason", reason);
    var content = body.put("role", "assistant").putArray("content");
    content.addObject().put("type", "thinking").put("thinking", "Let me see.");
    content.addObject().put("type", "text").put("text", text);
    return body;
  }

  private static ObjectNode completion(String reason, String text) {
    ObjectNode body = Json.object().put("object", "chat.completion");
    body.putArray("choices")
        .addObject()
        .put("finish_reason", reason)
        .putObject("message")
        .put("role", "assistant")
        .put("content", text)
        .putNull("refusal");
    return body;
  }

  private void error(Context request, int status, String type, String message) {
    ObjectNode body = Json.object();
    ObjectNode error = body.putObject("error").put("type", type).put("message", message);
    if (anthropic) {
      body.put("type", "error");
    } else {
      error.put("code", type);
    }
    send(request, status, body);
  }

  private static void send(Context request, int status, JsonNode body) {
    request.status(status).contentType("application/json").result(Json.bytes(body));
  }
}
