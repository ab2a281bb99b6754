package dev.bridle.toolset.authoring;

import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.toolset.authoring.workflow.Browsing;
import dev.bridle.toolset.authoring.workflow.Replay;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Words the engine's list of controls as an observation. */
record Observer(Browsing browsing, Domains domains) {
  private static final int MOST_ELEMENTS = 120;
  private static final int LONGEST_TEXT = 8000;

  /** Of a page outside the domains, only the address. Of such a frame, only its entry. */
  ObjectNode observe(Browsing.Asker asker) {
    if (!domains.allow(browsing.url())) {
      return bare();
    }
    ObjectNode question = Json.object().put("limit", MOST_ELEMENTS).put("text_limit", LONGEST_TEXT);
    JsonNode frames = browsing.run("controls", question, asker).path("frames");
    ObjectNode observation = bare();
    if (!domains.allow(browsing.url())) {
      return observation;
    }
    var text = new StringJoiner(" ");
    ArrayNode elements = observation.withArrayProperty("elements");
    for (JsonNode frame : frames) {
      boolean main = observation.path("frames").isEmpty();
      ObjectNode entry =
          ((ObjectNode) frame).deepCopy().retain("id", "name", "url").put("main", main);
      observation.withArrayProperty("frames").add(entry);
      String url = frame.path("url").asString();
      // A variable that holds the site's address masks it here.
      if (main || url.startsWith(Concealed.MASK) || domains.allow(url)) {
        text.add(frame.path("text").asString());
        frame
            .path("controls")
            .valueStream()
            .limit(MOST_ELEMENTS - elements.size())
            .forEach(control -> {
              ObjectNode element =
                  Json.object()
                      .put("ref", "e" + (elements.size() + 1))
                      .setAll((ObjectNode) control);
              elements.add(main ? element : element.set("frame", frame.path("id")));
            });
      }
    }
    String all = text.toString().strip();
    return observation
        .put("title", frames.path(0).path("title").asString(""))
        .put(
            "visibleText",
            all.length() > LONGEST_TEXT ? Texts.shorten(all, LONGEST_TEXT - 1) : all);
  }

  /** The address alone. */
  ObjectNode bare() {
    ObjectNode observation =
        Json.object().put("timestamp", Replay.now()).put("url", Concealed.mask(browsing.url()));
    observation.put("title", "").put("visibleText", "").putArray("frames");
    observation.putArray("elements");
    return observation;
  }
}
