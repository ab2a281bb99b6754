package dev.bridle.flow.element;

import dev.bridle.flow.FlowStep;
import dev.bridle.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A step's {@code element}: what its target was known by when it was recorded. */
public record Known(ObjectNode json) {
  /** Each argument that is a target, and the key of a step that holds its element. */
  public static final Map<String, String> KEYS = Map.of("target", "element", "to", "to_element");

  private static final Set<String> TEXTS = Set.of("role", "name", "heading", "region", "caption");
  private static final Set<String> LISTS = Set.of("locators", "within", "unlike");
  private static final Set<String> SWITCHES =
      Set.of("exact", "by_heading", "nameless", "plain", "content");

  /** Empty if the step has none, or if its target has been edited since. */
  public static Optional<Known> of(FlowStep step, String argument) {
    return step.json().path(KEYS.getOrDefault(argument, "")) instanceof ObjectNode json
            && json.path("locators").path(0).equals(step.args().path(argument))
        ? Optional.of(new Known(json))
        : Optional.empty();
  }

  public static boolean isSound(JsonNode json) {
    return json.path("role").isString()
        && !json.path("locators").isEmpty()
        && json.propertyStream()
            .allMatch(member -> {
              String key = member.getKey();
              JsonNode value = member.getValue();
              return (TEXTS.contains(key) && value.isValueNode())
                  || (LISTS.contains(key)
                      && value.isArray()
                      && value.valueStream().allMatch(JsonNode::isValueNode))
                  || (SWITCHES.contains(key) && value.isBoolean())
                  || (key.equals("among") && value.isInt());
            });
  }

  /** Whether the locator is the way down to an element, and says nothing of what that is. */
  public static boolean isPosition(String locator) {
    return locator.startsWith("css=") && locator.contains(":nth-of-type(");
  }

  String text(String key) {
    return json.path(key).asString("");
  }

  boolean is(String key) {
    return json.path(key).asBoolean(false);
  }

  List<String> list(String key) {
    return json.path(key).valueStream().map(each -> each.asString("")).toList();
  }

  String first() {
    return list("locators").getFirst();
  }

  /** How many identical ones it was one of; 0 if it had no twin. */
  int among() {
    return json.path("among").asInt(0);
  }

  @Override
  public String toString() {
    String it = text("name").isEmpty() ? first() : text("role") + " " + Texts.quote(text("name"));
    return list("within").isEmpty()
        ? it
        : it + " by " + Texts.quote(String.join(", ", list("within")));
  }
}
