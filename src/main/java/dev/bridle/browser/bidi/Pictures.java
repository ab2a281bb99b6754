package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.browser.Area;
import dev.bridle.browser.BrowserTab.ImageFormat;
import dev.bridle.browser.BrowserTab.Paper;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Screenshots and PDFs. */
final class Pictures {
  private static final double JPEG_QUALITY = 0.8;
  private static final double CENTIMETRES_PER_INCH = 2.54;

  private Pictures() {}

  /** The protocol has no scale, so a smaller picture is made here. */
  static byte[] screenshot(
      BidiTab tab, @Nullable Area area, double scale, ImageFormat format, Deadline deadline) {
    String name = format.name().toLowerCase(Locale.ROOT);
    ObjectNode parameters = tab.about();
    parameters.putObject("format").put("type", "image/" + name).put("quality", JPEG_QUALITY);
    if (area != null) {
      ObjectNode clip = parameters.put("origin", "document").putObject("clip").put("type", "box");
      clip.put("x", area.x()).put("y", area.y());
      clip.put("width", area.width()).put("height", area.height());
    }
    byte[] picture = decode(tab.ask("browsingContext.captureScreenshot", parameters, deadline));
    return area == null || scale == 1
        ? picture
        : Shrinker.toWidth(picture, (int) Math.round(area.width() * scale), name);
  }

  static byte[] pdf(BidiTab tab, Paper paper, Deadline deadline) {
    ObjectNode parameters =
        tab.about()
            .put("background", paper.background())
            .put("orientation", paper.landscape() ? "landscape" : "portrait");
    parameters
        .putObject("page")
        .put("width", paper.width() * CENTIMETRES_PER_INCH)
        .put("height", paper.height() * CENTIMETRES_PER_INCH);
    return decode(tab.ask("browsingContext.print", parameters, deadline));
  }

  private static byte[] decode(JsonNode answer) {
    return Base64.getDecoder().decode(answer.path("data").asString(""));
  }
}
