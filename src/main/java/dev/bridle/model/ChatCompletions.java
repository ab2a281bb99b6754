package dev.bridle.model;

import dev.bridle.base.Json;
import java.net.URI;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** OpenAI's Chat Completions API, which Ollama, vLLM and llama.cpp serve too. */
final class ChatCompletions implements Api {
  @Override
  public URI address(Model model) {
    String base = model.url().replaceFirst("/chat/completions$", "");
    return URI.create(
        base + (URI.create(base).getRawPath().isEmpty() ? "/v1" : "") + "/chat/completions");
  }

  @Override
  public Map<String, String> headers(Model model) {
    return model.apiKey().map(key -> Map.of("Authorization", "Bearer " + key)).orElse(Map.of());
  }

  @Override
  public ObjectNode request(Model model, String system, List<String> turns) {
    // Ollama ignores the newer name of the limit, without a word.
    ObjectNode request =
        Json.object().put("model", model.name()).put("max_tokens", model.maxTokens());
    request
        .putArray("messages")
        .add(Json.object().put("role", "system").put("content", system))
        .addAll(Api.messages(turns));
    return request;
  }

  @Override
  public void constrain(ObjectNode request, ObjectNode schema) {
    // Not strict, which would refuse every schema that has an optional property.
    request
        .putObject("response_format")
        .put("type", "json_schema")
        .putObject("json_schema")
        .put("name", "data")
        .set("schema", schema);
  }

  @Override
  public double highestTemperature() {
    return 2;
  }

  /** OpenAI's reasoning models refuse the older name, and say which they want. */
  @Override
  public ObjectNode amended(ObjectNode request, String complaint) {
    String newer = "max_completion_tokens";
    return complaint.contains(newer) && request.has("max_tokens")
        ? request.deepCopy().set(newer, request.path("max_tokens")).without("max_tokens")
        : request;
  }

  @Override
  public Answer answer(JsonNode body) {
    JsonNode choice = body.path("choices").path(0);
    String refusal = Api.textOf(choice.path("message").path("refusal"));
    if (!refusal.isEmpty()) {
      return new Answer(Ending.REFUSED, refusal);
    }
    Ending ending =
        switch (choice.path("finish_reason").asString("")) {
          case "content_filter" -> Ending.REFUSED;
          case "length" -> Ending.CUT_OFF;
          default -> choice.has("message") ? Ending.WHOLE : Ending.FOREIGN;
        };
    return new Answer(ending, Api.textOf(choice.path("message").path("content")));
  }
}
