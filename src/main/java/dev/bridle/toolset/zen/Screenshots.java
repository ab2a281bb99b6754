package dev.bridle.toolset.zen;

import static dev.bridle.toolset.zen.Profile.CORE;
import static dev.bridle.toolset.zen.ZenTool.Kind.MOVES;

import dev.bridle.action.Reply;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.config.ZenKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** The tool that takes pictures, and where it may put them. */
final class Screenshots {
  static final ZenTool TOOL =
      new ZenTool(
          CORE,
          "screenshot",
          MOVES,
          "A picture of the viewport, an element or the whole page, also saved on the server's disk. A client must pass on the image itself, not only its path.",
          "path, and refs if annotated",
          Screenshots::take,
          Param.text("path", "The file, counted from the screenshot directory."),
          Param.text("screenshotDir", "Another directory, inside the server's working directory."),
          Tools.selector("Only this element."),
          Param.flag("fullPage", false, "The whole page."),
          Param.flag("annotate", false, "Draw each control's ref number."),
          Param.choice("format", "By default what the path ends in, or png.", "png", "jpeg"),
          Param.integer("quality", 0, 100, "For jpeg only."));

  private static final int MOST_BYTES = 10 << 20;
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Screenshots() {}

  private static ObjectNode take(Job job) {
    String format =
        job.has("format")
            ? job.text("format")
            : job.text("path").matches("(?is).*\\.jpe?g") ? "jpeg" : "png";
    if (job.has("selector") && job.is("fullPage")) {
      throw Fault.invalid("Give selector or fullPage, not both.");
    }
    Path usual = job.call().settings().get(ZenKeys.SCREENSHOT_DIR).toAbsolutePath().normalize();
    Path file = file(job, usual, format);
    Path root = file.startsWith(usual) ? created(usual) : Path.of("").toAbsolutePath();
    if (!file.startsWith(root)) {
      throw Fault.invalid(
          "A screenshot is saved only inside %s or %s. Give a path in there."
              .formatted(usual, root));
    }
    ObjectNode arguments =
        job.onSelector()
            .put("path", file.toString())
            .put("format", format)
            .put("full_page", job.is("fullPage"))
            .put("annotate", job.is("annotate"));
    Reply<?> reply =
        job.writingIn(root).reply("screenshot", arguments.set("quality", job.argument("quality")));
    ObjectNode data = Json.object().set("path", Shape.write(reply.result()).at("/file/path"));
    Image image = reply.image();
    if (image != null && image.base64().length() / 4 * 3 <= MOST_BYTES) {
      job.show(image);
    } else {
      job.call().workspace().news().add("The image has over 10 MiB, so it is only in the file.");
    }
    if (job.is("annotate")) {
      data.set("refs", job.run("tree", job.onSelector().put("interactive", true)).path("refs"));
    }
    return data;
  }

  private static Path file(Job job, Path usual, String format) {
    try {
      Path folder =
          job.text("screenshotDir").isBlank()
              ? usual
              : Path.of(job.text("screenshotDir")).toAbsolutePath();
      String name =
          job.text("path").isBlank()
              ? "screenshot-" + STAMP.format(Instant.now()) + "." + format
              : job.text("path");
      return folder.resolve(name).normalize();
    } catch (InvalidPathException e) {
      throw Fault.invalid("That is not a usable path: " + e.getReason() + ".");
    }
  }

  private static Path created(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw new Fault(
          Code.BROWSER_ERROR,
          "The screenshot directory "
              + folder
              + " cannot be made ("
              + e
              + "). Set MCP_SCREENSHOT_DIR to another.");
    }
  }
}
