package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Area;
import dev.bridle.browser.BrowserTab.ImageFormat;
import dev.bridle.browser.Size;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Tab;
import dev.bridle.page.input.Places;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Takes screenshots of a tab. */
public final class Camera {
  /** Models refuse, or shrink, anything larger. */
  public static final int LONGEST_SHOWN_SIDE = 2000;

  /** Beyond this a picture costs the browser hundreds of megabytes. */
  public static final int LONGEST_SIDE = 30_000;

  /** A picture at full size, and the same small enough for a model. */
  @SuppressWarnings("ArrayRecordComponent") // Pictures are never compared.
  public record Picture(byte[] full, byte[] shown, Size size, boolean shrunk, boolean cut) {}

  private final Tab tab;
  private final Size viewport;
  private final ImageFormat format;

  private final @Nullable Integer quality;

  public Camera(Tab tab, Size viewport, ImageFormat format) {
    this(tab, viewport, format, null);
  }

  /** With a {@code quality}, pictures are JPEGs of that, and not of the driver's own. */
  public Camera(Tab tab, Size viewport, ImageFormat format, @Nullable Integer quality) {
    this.quality = quality;
    this.tab = tab;
    this.viewport = tab.port().ownViewport().orElse(viewport);
    this.format = format;
  }

  /** The area of the whole page. */
  public Area page(Deadline deadline) {
    JsonNode extent = tab.top().call("extent", deadline);
    return new Area(0, 0, extent.path("width").asDouble(), extent.path("height").asDouble());
  }

  /** The area of an element, which is first brought into view. */
  public Area around(Element element, Deadline deadline) {
    Places.Box box = Places.reveal(element, deadline);
    Area view = view(deadline);
    double left = Math.max(0, Math.floor(view.x() + box.from().x()));
    double top = Math.max(0, Math.floor(view.y() + box.from().y()));
    double width = Math.ceil(view.x() + box.to().x()) - left;
    return new Area(
        left, top, Math.max(1, width), Math.max(1, Math.ceil(view.y() + box.to().y()) - top));
  }

  /** Takes the area, or the viewport if there is none. */
  public Picture take(@Nullable Area wanted, Deadline deadline) {
    Area area =
        wanted == null
            ? null
            : new Area(
                wanted.x(),
                wanted.y(),
                Math.min(wanted.width(), LONGEST_SIDE),
                Math.min(wanted.height(), LONGEST_SIDE));
    Size size = area == null ? viewport : new Size((int) area.width(), (int) area.height());
    byte[] full = shoot(area, 1, deadline);
    double scale = (double) LONGEST_SHOWN_SIDE / Math.max(size.width(), size.height());
    byte[] shown = scale >= 1 ? full : shoot(area == null ? view(deadline) : area, scale, deadline);
    return new Picture(full, shown, size, scale < 1, area != null && !area.equals(wanted));
  }

  /** As {@link #take}, with the snapshot's refs drawn over their controls for the moment. */
  public Picture takeAnnotated(@Nullable Area area, Snapshot snapshot, Deadline deadline) {
    Map<Frame, ArrayNode> labels = new LinkedHashMap<>();
    for (Line line : snapshot.lines()) {
      Element element = line.element();
      if (line.kind() == Line.Kind.CONTROL
          && element != null
          && !line.state().endsWith("covered")) {
        labels
            .computeIfAbsent(element.frame(), _ -> Json.array())
            .addArray()
            .add(element.number())
            .add("@" + element.ref());
      }
    }
    try {
      labels.forEach(
          (frame, list) -> frame.call("annotate", Json.object().set("labels", list), deadline));
      return take(area, deadline);
    } finally {
      for (Frame frame : labels.keySet()) {
        try {
          frame.call("clearAnnotations", deadline);
        } catch (Failure _) {
          // The command was sent, or the document has gone with its annotations.
        }
      }
    }
  }

  private byte[] shoot(@Nullable Area area, double scale, Deadline deadline) {
    return quality == null
        ? tab.port().screenshot(area, scale, format, deadline)
        : Jpeg.of(tab.port().screenshot(area, scale, ImageFormat.PNG, deadline), quality);
  }

  private Area view(Deadline deadline) {
    JsonNode extent = tab.top().call("extent", deadline);
    return new Area(
        extent.path("x").asDouble(),
        extent.path("y").asDouble(),
        viewport.width(),
        viewport.height());
  }
}
