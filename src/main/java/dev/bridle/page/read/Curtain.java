package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Frame;
import dev.bridle.page.Tab;
import dev.bridle.text.Concealed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Hides the secrets that a tab shows while a picture is taken of it, or it is printed. */
public final class Curtain {
  private final ObjectNode question;
  private final Deadline deadline;
  private final List<Frame> drawn = new ArrayList<>();

  private Curtain(boolean printing, Deadline deadline) {
    this.question = Json.object().put("printing", printing);
    this.deadline = deadline;
  }

  public static <T> T behind(Tab tab, boolean printing, Deadline deadline, Supplier<T> capture) {
    if (!Concealed.any()) {
      return capture.get();
    }
    var curtain = new Curtain(printing, deadline);
    try {
      curtain.draw(tab.top(), tab.top().survey("exposed", curtain.question, deadline));
      return capture.get();
    } finally {
      curtain.open();
    }
  }

  private void draw(Frame frame, JsonNode exposed) {
    ObjectNode orders = Json.object().put("doc", exposed.path("doc").asString(""));
    ArrayNode spans = orders.putArray("spans");
    Concealed.find(exposed.path("text").asString(""))
        .forEach(place -> spans.addArray().add(place.from()).add(place.to()));
    // Nothing is known of what a frame shows that does not answer.
    ArrayNode silent = orders.putArray("frames");
    for (JsonNode element : exposed.path("frames")) {
      frame
          .surveyChild(element.asInt(), "exposed", question, deadline)
          .ifPresentOrElse(inner -> draw(inner.frame(), inner.json()), () -> silent.add(element));
    }
    if (!spans.isEmpty() || !silent.isEmpty() || exposed.path("fields").asInt() > 0) {
      drawn.add(frame);
      frame.call("drawCurtain", orders, deadline);
    }
  }

  private void open() {
    for (Frame frame : drawn) {
      try {
        frame.call("openCurtain", deadline);
      } catch (Failure _) {
        // The command was sent, or the document has gone.
      }
    }
  }
}
