package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.Point;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Tab;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Where things in frames are in the tab's viewport. */
public final class Places {
  /** From the top left corner to the bottom right one. */
  public record Box(Point from, Point to) {
    private static final double PAST = 2;

    /** Just beyond the middle, as seen from {@code start}: sortable lists swap on crossing it. */
    Point pastCentre(Point start) {
      return new Point(past(from.x(), to.x(), start.x()), past(from.y(), to.y(), start.y()));
    }

    private static double past(double low, double high, double start) {
      double middle = (low + high) / 2;
      return middle + Math.signum(middle - start) * Math.min(PAST, (high - low) / 4);
    }
  }

  private Places() {}

  /** Scrolls the element into view if its middle is not, and tells where it is. */
  public static Box reveal(Element element, Deadline deadline) {
    element.call("bringIntoView", Json.object().put("ifNeeded", true), deadline);
    for (Element owner : element.frame().owners()) {
      owner.call("bringIntoView", Json.object().put("ifNeeded", true), deadline);
    }
    JsonNode bounds = element.call("bounds", deadline);
    var corner = new Point(bounds.path("right").asDouble(), bounds.path("bottom").asDouble());
    return new Box(
        inTab(element.frame(), point(bounds), deadline), inTab(element.frame(), corner, deadline));
  }

  /** The point itself, or the nearest to it that is in the tab's viewport. */
  static Point inViewport(Tab tab, Point point, Deadline deadline) {
    JsonNode size = tab.top().survey("viewport", Json.object(), deadline);
    return new Point(
        Math.clamp(point.x(), 0, Math.max(0, size.path("width").asDouble() - 1)),
        Math.clamp(point.y(), 0, Math.max(0, size.path("height").asDouble() - 1)));
  }

  static Point between(Point from, Point to, double part) {
    return new Point(from.x() + part * (to.x() - from.x()), from.y() + part * (to.y() - from.y()));
  }

  static Point point(JsonNode json) {
    return new Point(json.path("x").asDouble(), json.path("y").asDouble());
  }

  static ObjectNode json(Point point) {
    return Json.object().put("x", point.x()).put("y", point.y());
  }

  private static Point inTab(Frame frame, Point inFrame, Deadline deadline) {
    Point point = inFrame;
    for (Element owner : frame.owners()) {
      point = point(owner.call("project", json(point), deadline));
    }
    return point;
  }
}
