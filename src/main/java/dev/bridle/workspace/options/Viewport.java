package dev.bridle.workspace.options;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import tools.jackson.databind.JsonNode;

/** {@code viewport} is no option of its own, but a way to give the width and the height. */
final class Viewport {
  private Viewport() {}

  static JsonNode parts(JsonNode given) {
    String text = given.isString() ? given.asString().strip() : "?";
    if (given.isNull() || text.isEmpty()) {
      return Json.object().putNull("width").putNull("height");
    }
    if (given.isObject() && given.size() == 2 && given.has("width") && given.has("height")) {
      return given;
    }
    String[] sides = text.split("[xX×,]", -1);
    if (sides.length != 2 || sides[0].isBlank() || sides[1].isBlank()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "viewport is not a width and a height.",
          "Allowed: `{width, height}` or `1280x720`.");
    }
    return Json.object().put("width", sides[0]).put("height", sides[1]);
  }
}
