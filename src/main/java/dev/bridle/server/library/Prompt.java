package dev.bridle.server.library;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * A message that a person picks from a menu, to set a model to work.
 *
 * @param writer gets every required argument, and those others that are not blank
 */
public record Prompt(
    String name,
    String description,
    List<Argument> arguments,
    Function<Map<String, String>, String> writer) {

  /** One blank in a prompt. */
  public record Argument(String name, String description, boolean required) {}

  public String text(JsonNode given) {
    Map<String, String> values = new HashMap<>();
    for (Argument argument : arguments) {
      JsonNode node = given.path(argument.name);
      String value = node.isValueNode() && !node.isNull() ? node.asString().strip() : "";
      if (!value.isEmpty()) {
        values.put(argument.name, value);
      } else if (argument.required) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENT,
            "The prompt " + name + " needs " + argument.name + ".",
            "Give it as text: " + argument.description);
      }
    }
    return writer.apply(values);
  }
}
