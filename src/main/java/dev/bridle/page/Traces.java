package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the elements that one step uses can be known by later; see {@code trace/record.js}. A trace
 * travels with the step's first question about its element, so it costs no round trip and shows the
 * page from before the input.
 */
public final class Traces {
  private final boolean content;
  private final Map<Target, JsonNode> found = new ConcurrentHashMap<>();

  /** With {@code content}, what an element says is what the step wants, and so is not its name. */
  public Traces(boolean content) {
    this.content = content;
  }

  /** Asks now. Missing if the element cannot be traced. */
  public static JsonNode of(Element element, boolean content, Deadline deadline) {
    return element
        .call("describe", Json.object().set("trace", question(element, content)), deadline)
        .path("traced");
  }

  public Optional<JsonNode> of(Target target) {
    return Optional.ofNullable(found.get(target));
  }

  void follow(Target target, Element element) {
    element
        .frame()
        .traceWithNextCall(question(element, content), trace -> found.put(target, trace));
  }

  private static ObjectNode question(Element element, boolean content) {
    return Json.object()
        .put("doc", element.document())
        .put("element", element.number())
        .put("content", content);
  }
}
