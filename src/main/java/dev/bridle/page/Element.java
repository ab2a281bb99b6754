package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An element of one document, by the number that the document's script gave it. */
public record Element(Frame frame, String document, int number) {
  /** The element that a field of a frame's answer names. */
  public static Element in(Frame frame, JsonNode answer, JsonNode number) {
    return new Element(frame, answer.path("doc").asString(""), number.asInt());
  }

  /** Another element of the same document. */
  public Element sibling(JsonNode otherNumber) {
    return new Element(frame, document, otherNumber.asInt());
  }

  /**
   * Calls the page script about this element.
   *
   * @throws Obstacle if the script finds one, or the document has gone
   */
  public JsonNode call(String method, ObjectNode arguments, Deadline deadline) {
    try {
      return frame.call(method, arguments.put("doc", document).put("element", number), deadline);
    } catch (DocumentGone _) {
      throw new Obstacle(Obstacle.Kind.NAVIGATED, "");
    }
  }

  public JsonNode call(String method, Deadline deadline) {
    return call(method, Json.object(), deadline);
  }

  /** As a reply names it: {@code button "Save" @3}, given the first two parts. */
  public String named(String head) {
    return head + " @" + ref();
  }

  /** Its ref in the workspace, given now if it has none. */
  public int ref() {
    return frame.tab().refs().of(this);
  }
}
