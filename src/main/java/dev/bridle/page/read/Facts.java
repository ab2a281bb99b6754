package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the page script says of elements, made ready for a caller. */
public final class Facts {
  private Facts() {}

  /** Its role, name, tag, text, attributes and state, as {@code inspect/facts.js} gives them. */
  public static ObjectNode of(Element element, Deadline deadline) {
    JsonNode answer = element.call("facts", deadline);
    return withRef(element.frame(), answer, answer.path("facts"));
  }

  /** Its document's url, title and type, and as its id the number of its iframe's ref, or 0. */
  public static ObjectNode of(Frame frame, Deadline deadline) {
    JsonNode about = frame.survey("about", Json.object(), deadline);
    ObjectNode facts =
        Json.object().put("id", frame.owners().isEmpty() ? 0 : frame.owners().getFirst().ref());
    List.of("url", "title", "type").forEach(name -> facts.set(name, about.path(name)));
    return facts;
  }

  /** A part of a frame's answer, with a ref in place of the document's own number. */
  public static ObjectNode withRef(Frame frame, JsonNode answer, JsonNode facts) {
    ObjectNode all =
        Json.object().put("ref", "@" + Element.in(frame, answer, facts.path("number")).ref());
    facts.forEachEntry(all::set);
    return all.without("number");
  }

  /** The same, for each item of a list. */
  public static List<JsonNode> withRefs(Frame frame, JsonNode answer, JsonNode list) {
    return list.valueStream().<JsonNode>map(facts -> withRef(frame, answer, facts)).toList();
  }
}
