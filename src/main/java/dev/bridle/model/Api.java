package dev.bridle.model;

import dev.bridle.base.Json;
import java.net.URI;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One provider's wire format. It only translates. */
sealed interface Api permits ChatCompletions, Messages {
  /** How an answer ended. */
  enum Ending {
    WHOLE,
    REFUSED,
    CUT_OFF,
    /** The body is not an answer of this API's. */
    FOREIGN
  }

  record Answer(Ending ending, String text) {}

  URI address(Model model);

  Map<String, String> headers(Model model);

  /** What every server and model of this API takes. The turns alternate, the user's first. */
  ObjectNode request(Model model, String system, List<String> turns);

  /** Adds to a request that the answer must fit the schema, which not all can promise. */
  void constrain(ObjectNode request, ObjectNode schema);

  double highestTemperature();

  /** The request as a server wants it that rejected one in these words. It is not changed. */
  default ObjectNode amended(ObjectNode request, String complaint) {
    return request;
  }

  Answer answer(JsonNode body);

  static ArrayNode messages(List<String> turns) {
    ArrayNode messages = Json.array();
    for (String turn : turns) {
      String role = messages.size() % 2 == 0 ? "user" : "assistant";
      messages.addObject().put("role", role).put("content", turn);
    }
    return messages;
  }

  /** Content as text, or as blocks among which may be a model's thinking. */
  static String textOf(JsonNode content) {
    var text = new StringBuilder(content.isString() ? content.asString() : "");
    content
        .valueStream()
        .filter(block -> block.path("type").asString("").equals("text"))
        .forEach(block -> text.append(block.path("text").asString("")));
    return text.toString();
  }
}
