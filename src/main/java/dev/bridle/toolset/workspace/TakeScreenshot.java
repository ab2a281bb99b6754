package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Reply;
import dev.bridle.action.capture.Screenshot;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.browser.Size;
import dev.bridle.file.FileNames;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Takes a picture. */
@Offered(
    name = "screenshot",
    route = "POST /browser/screenshot",
    visits = true,
    waits = true,
    step = true,
    pictures = true,
    summary =
        "A PNG of the viewport, one element or the whole page. It is saved among the screenshots, with a link. To read text, extract is far cheaper.")
final class TakeScreenshot implements Operation<TakeScreenshot.Input, TakeScreenshot.Result> {
  public record Input(
      @Doc("Only this element. " + Selector.DOC) @Nullable Selector selector,
      @Doc(value = "The whole page, unless there is a selector.", fallback = "false")
          boolean fullPage,
      @Doc(value = "The page's width, for this picture only.", min = 100, max = 10_000)
          @Nullable Integer width,
      @Doc(value = "Its height, likewise.", min = 100, max = 10_000) @Nullable Integer height,
      @Doc(value = "Save it under workspace://files/screenshots.", fallback = "true") boolean save,
      @Doc("The name to save it by. One that is taken gets a number.") @Nullable String filename) {}

  public record Result(
      @Doc("The picture's width. REST gives the picture as image, in base64.") int width,
      @Doc("Its height.") int height,
      @Doc("Its size.") int bytes,
      @Doc("The saved file: " + Drawer.ENTRY) @Nullable ObjectNode file,
      @Doc("Why it could not be saved.") @Nullable String fileError) {}

  @Override
  public Result run(Input input, Job job) {
    Reply<?> reply = atSize(input, job);
    var taken = (Screenshot.Result) reply.result();
    Image image = requireNonNull(reply.image());
    job.show(image);
    byte[] png = Base64.getDecoder().decode(image.base64());
    ObjectNode entry = null;
    String error = null;
    if (input.save()) {
      WorkspaceFiles files = job.call().workspace().files();
      try {
        StoredFile file =
            files.put(Section.SCREENSHOTS, FileNames.ofCapture(input.filename(), "png"), png);
        entry = Drawer.entry(file, job);
      } catch (Failure e) {
        error = e.message();
      }
    }
    return new Result(taken.width(), taken.height(), png.length, entry, error);
  }

  private static Reply<?> atSize(Input input, Job job) {
    Size before = job.call().browser().options().viewport();
    var wanted =
        new Size(
            Objects.requireNonNullElse(input.width(), before.width()),
            Objects.requireNonNullElse(input.height(), before.height()));
    if (wanted.equals(before)) {
      return take(input, job);
    }
    resize(wanted, job);
    try {
      return take(input, job);
    } finally {
      resize(before, job);
    }
  }

  private static Reply<?> take(Input input, Job job) {
    ObjectNode arguments =
        input.selector() != null
            ? input.selector().arguments()
            : Json.object().put("full_page", input.fullPage());
    return job.act("screenshot", arguments.put("save", false));
  }

  private static void resize(Size size, Job job) {
    job.act(
        "session",
        Json.object().put("action", "set").put("width", size.width()).put("height", size.height()));
  }
}
