package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The lines of a page or a part of it, with those of its frames in their places. */
public record Snapshot(String url, String title, List<Line> lines, boolean behindModal) {
  private static final int LONGEST_URL = 300;

  public static Snapshot of(Tab tab, Deadline deadline) {
    JsonNode answer = tab.top().survey("snapshot", Json.object(), deadline);
    return from(tab.top(), answer, deadline);
  }

  public static Snapshot of(Element element, Deadline deadline) {
    var arguments = Json.object().put("doc", element.document()).put("element", element.number());
    try {
      return from(
          element.frame(), element.frame().survey("snapshot", arguments, deadline), deadline);
    } catch (DocumentGone _) {
      throw new Obstacle(Obstacle.Kind.NAVIGATED, "");
    }
  }

  /** The line that says which page this is. */
  public String heading() {
    return heading(title, url);
  }

  public static String heading(String title, String url) {
    return "Page " + (title.isEmpty() ? "" : Texts.quote(title) + " ") + shown(url);
  }

  /** An address, at a length that a reply can afford. */
  public static String shown(String url) {
    return Texts.shorten(url, url.startsWith("data:") ? 40 : LONGEST_URL);
  }

  private static Snapshot from(Frame frame, JsonNode answer, Deadline deadline) {
    return new Snapshot(
        frame.tab().url(),
        answer.path("title").asString(""),
        linesOf(frame, answer, deadline),
        answer.path("behindModal").asBoolean(false));
  }

  private static List<Line> linesOf(Frame frame, JsonNode answer, Deadline deadline) {
    String document = answer.path("doc").asString();
    List<Line> lines = new ArrayList<>();
    for (JsonNode packed : answer.path("lines")) {
      Line line = Line.unpack(frame, document, packed);
      if (line.kind() != Line.Kind.FRAME || line.element() == null) {
        lines.add(line);
        continue;
      }
      var inner = frame.surveyChild(line.element().number(), "snapshot", Json.object(), deadline);
      List<Line> content =
          inner.map(child -> linesOf(child.frame(), child.json(), deadline)).orElse(List.of());
      String state =
          inner.isEmpty()
              ? "not responding"
              : content.isEmpty() ? "empty, or loads when scrolled to" : "";
      lines.add(line.withState(state));
      content.forEach(each -> lines.add(each.under(line)));
    }
    return lines;
  }
}
