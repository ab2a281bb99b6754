package dev.bridle.model;

import dev.bridle.base.Json;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Anthropic's Messages API. */
final class Messages implements Api {
  @Override
  public URI address(Model model) {
    return URI.create(model.url().replaceFirst("/v1(/messages)?$", "") + "/v1/messages");
  }

  @Override
  public Map<String, String> headers(Model model) {
    Map<String, String> headers = new HashMap<>(Map.of("anthropic-version", "2023-06-01"));
    model.apiKey().ifPresent(key -> headers.put("x-api-key", key));
    return headers;
  }

  @Override
  public ObjectNode request(Model model, String system, List<String> turns) {
    return Json.object()
        .put("model", model.name())
        .put("max_tokens", model.maxTokens())
        .put("system", system)
        .set("messages", Api.messages(turns));
  }

  @Override
  public void constrain(ObjectNode request, ObjectNode schema) {
    request
        .putObject("output_config")
        .putObject("format")
        .put("type", "json_schema")
        .set("schema", ClosedSchema.of(schema));
  }

  @Override
  public double highestTemperature() {
    return 1;
  }

  @Override
  public Answer answer(JsonNode body) {
    Ending ending =
        switch (body.path("stop_reason").asString("")) {
          case "refusal" -> Ending.REFUSED;
          case "max_tokens", "model_context_window_exceeded" -> Ending.CUT_OFF;
          default -> body.path("content").isArray() ? Ending.WHOLE : Ending.FOREIGN;
        };
    // The content of a refusal is only what was said before it, often nothing.
    String why =
        ending == Ending.REFUSED ? body.at("/stop_details/explanation").stringValue("") : "";
    return new Answer(ending, why.isBlank() ? Api.textOf(body.path("content")) : why);
  }
}
