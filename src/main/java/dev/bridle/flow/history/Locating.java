package dev.bridle.flow.history;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.Template;
import dev.bridle.flow.element.Known;
import dev.bridle.flow.element.Wording;
import dev.bridle.page.Target;
import dev.bridle.text.Concealed;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Writes a trace into a step: its best locator as the target, and all else as its element. */
public final class Locating {
  private Locating() {}

  /** False if nothing in the trace would find the element again. */
  public static boolean write(
      ObjectNode step, String argument, JsonNode trace, Generaliser values) {
    String given = step.path("args").path(argument).asString("");
    boolean content = trace.path("content").asBoolean(false);
    String name = values.text(trace.path("name").asString(""));
    List<String> within = keysOf(trace, values);
    boolean varies = Stream.concat(Stream.of(name), within.stream()).anyMatch(Locating::isOpen);
    Set<String> locators = new LinkedHashSet<>();
    if (content && !isRef(given)) {
      // The caller knows what it wanted to read. A page's marks say only where that was.
      locators.add(values.text(given));
    }
    for (JsonNode each : trace.path("locators")) {
      String locator =
          Known.isPosition(each.asString())
              ? Template.escape(each.asString())
              : values.text(each.asString());
      // With other parameters it is another element, which has other marks.
      if (!varies
          || isOpen(locator)
          || (!name.isEmpty()
              && locator.contains(name)
              && !locator.matches("(?s)(css|testid)=.*"))) {
        locators.add(locator);
      }
    }
    if (locators.isEmpty() && varies) {
      locators.add(trace.path("role").asString() + " " + Json.quote(name));
    }
    if (locators.isEmpty() || Json.text(trace.path("name")).contains(Concealed.MASK)) {
      return false;
    }
    ObjectNode element = Json.object().put("role", trace.path("role").asString()).put("name", name);
    within.forEach(element.putArray("within")::add);
    Stream.of("heading", "caption")
        .forEach(key -> element.put(key, values.text(trace.path(key).asString(""))));
    Stream.of("region", "among", "nameless", "plain", "content")
        .filter(trace::has)
        .forEach(key -> element.set(key, trace.path(key)));
    // In a list, a name that is nearly the same is another item's.
    element.put("exact", isOpen(name) || (trace.path("item").asBoolean(false) && within.isEmpty()));
    String heading = element.path("heading").asString("");
    element.put(
        "by_heading",
        within.isEmpty() && !content && (isOpen(heading) || Wording.isAbout(name, heading)));
    trace
        .path("unlike")
        .valueStream()
        .map(JsonNode::asString)
        .filter(other ->
            Wording.compare(trace.path("name").asString(""), other)
                    .compareTo(Wording.Likeness.LOOSE)
                <= 0)
        .forEach(other -> element.withArrayProperty("unlike").add(Template.escape(other)));
    locators.forEach(element.putArray("locators")::add);
    element.removeIf(value -> Json.text(value).matches("\"\"|\\[]|false|0"));
    step.withObjectProperty("args").put(argument, locators.iterator().next());
    step.set(Objects.requireNonNull(Known.KEYS.get(argument)), element);
    return true;
  }

  public static boolean isRef(String target) {
    try {
      return Target.ofArgument(target) instanceof Target.Ref;
    } catch (Failure _) {
      return false;
    }
  }

  /** A row that shows a parameter is known by that, whatever else it shows. */
  private static List<String> keysOf(JsonNode trace, Generaliser values) {
    List<String> needed = new ArrayList<>();
    for (JsonNode key : trace.path("keys")) {
      String text = values.text(key.path("text").asString());
      if (isOpen(text)) {
        return List.of(text);
      }
      if (key.path("needed").asBoolean(false) && !text.contains(Concealed.MASK)) {
        needed.add(text);
      }
    }
    return needed;
  }

  static boolean isOpen(String text) {
    return Template.isOpen(StringNode.valueOf(text));
  }
}
