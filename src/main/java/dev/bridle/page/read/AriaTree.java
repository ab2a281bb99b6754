package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Obstacle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The accessibility tree as lines of YAML, such as {@code - button "Save" [ref=e4]}, with each
 * frame's tree under its iframe. {@code e4} is the workspace's ref {@code @4}.
 */
public final class AriaTree {
  private static final int MOST_LINES = 10_000;

  /**
   * What to show.
   *
   * @param interactive only controls, headings, frames and players
   * @param compact no containers that lack a name
   * @param depth the deepest level, of which the first is 0
   * @param urls where each link leads
   */
  public record Options(boolean interactive, boolean compact, int depth, boolean urls) {
    public static final Options WHOLE = new Options(false, false, Integer.MAX_VALUE, false);
  }

  private final Options options;
  private final Deadline deadline;
  private final List<String> lines = new ArrayList<>();
  private final ObjectNode refs = Json.object();
  private boolean truncated;

  private AriaTree(Options options, Deadline deadline) {
    this.options = options;
    this.deadline = deadline;
  }

  public static AriaTree of(Frame frame, Options options, Deadline deadline) {
    var tree = new AriaTree(options, deadline);
    tree.add(frame, frame.survey("tree", tree.question(), deadline), 0);
    return tree;
  }

  public static AriaTree of(Element root, Options options, Deadline deadline) {
    var tree = new AriaTree(options, deadline);
    ObjectNode question = tree.question().put("doc", root.document()).put("element", root.number());
    try {
      tree.add(root.frame(), root.frame().survey("tree", question, deadline), 0);
    } catch (DocumentGone _) {
      throw new Obstacle(Obstacle.Kind.NAVIGATED, "");
    }
    return tree;
  }

  public String text() {
    return String.join("\n", lines);
  }

  /** The role and name of each ref in the text. */
  public ObjectNode refs() {
    return refs;
  }

  /** Whether the page has more lines than a tree may. */
  public boolean isTruncated() {
    return truncated;
  }

  private ObjectNode question() {
    ObjectNode question = Json.object();
    question
        .putObject("options")
        .put("interactive", options.interactive())
        .put("compact", options.compact())
        .put("urls", options.urls())
        .put("most", MOST_LINES);
    return question;
  }

  private void add(Frame frame, JsonNode answer, int outerDepth) {
    truncated |= answer.path("truncated").asBoolean(false);
    for (JsonNode row : answer.path("rows")) {
      int depth = outerDepth + row.path("depth").asInt();
      if (lines.size() == MOST_LINES) {
        truncated = true;
        return;
      }
      if (depth > options.depth()) {
        continue;
      }
      Element element = row.has("number") ? Element.in(frame, answer, row.path("number")) : null;
      lines.add("  ".repeat(depth) + line(row, element));
      if (element != null && row.path("role").asString().equals("iframe")) {
        frame
            .surveyChild(element.number(), "tree", question(), deadline)
            .ifPresent(inner -> add(inner.frame(), inner.json(), depth + 1));
      }
    }
  }

  private String line(JsonNode row, @Nullable Element element) {
    String role = row.path("role").asString();
    String name = row.path("name").asString("");
    var line = new StringBuilder("- " + role + (name.isEmpty() ? "" : " " + quote(name)));
    if (element != null) {
      line.append(" [ref=e").append(element.ref()).append(']');
      refs.putObject("e" + element.ref()).put("role", role).put("name", name);
    }
    row.path("marks").forEach(mark -> line.append(" [").append(mark.asString()).append(']'));
    if (!row.path("url").asString("").isEmpty()) {
      line.append(" [url=")
          .append(
              Snapshot.shown(row.path("url").asString()).replace("[", "%5B").replace("]", "%5D"))
          .append(']');
    }
    return row.has("value") ? line + ": " + quote(row.path("value").asString()) : line.toString();
  }

  /** So that no text of a page's can pose as a ref. */
  private static String quote(String text) {
    return Json.quote(text).replace("[ref=", "\\u005bref=");
  }
}
