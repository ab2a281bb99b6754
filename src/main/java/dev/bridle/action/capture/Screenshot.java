package dev.bridle.action.capture;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.Image;
import dev.bridle.browser.Area;
import dev.bridle.browser.BrowserTab;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.page.Finder;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.Camera;
import dev.bridle.page.read.Curtain;
import dev.bridle.page.read.Outline;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Prose;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a picture. */
@ActionSpec(
    name = "screenshot",
    effect = Effect.MOVES,
    positional = "path",
    summary = "A picture of the viewport, a target or the whole page. Dearer than snapshot.")
public final class Screenshot implements Action<Screenshot.Input, Screenshot.Result> {
  public record Input(
      @Doc("Only this element.") @Nullable Target target,
      @Doc(value = "The whole page, not just the viewport.", fallback = "false") boolean fullPage,
      @Doc(
              value = "Draw each control's ref on the picture.",
              hint = "Draw refs",
              fallback = "false")
          boolean annotate,
      @Doc("png by default, or what the path ends in.") BrowserTab.@Nullable ImageFormat format,
      @Doc("Where to save it, inside the working directory. For stdio and the command line only.")
          @Nullable String path,
      @Doc(value = "Its name among the workspace's screenshots.", listed = false)
          @Nullable String filename,
      @Doc(
              value = "If false, no file is made, and the reply has the picture at full size.",
              fallback = "true",
              listed = false)
          boolean save,
      @Doc(value = "For jpeg.", min = 0, max = 100, listed = false) @Nullable Integer quality) {
    public Input {
      Arguments.require(
          Arguments.given(path, filename) <= (save ? 1 : 0),
          "screenshot takes just one of path, filename and save false.",
          "Leave the others out.");
      Arguments.require(
          target == null || !fullPage,
          "screenshot takes target or full_page, not both.",
          "Leave one out.");
    }
  }

  public record Result(
      @Doc("The picture at full size.") Kept file,
      @Doc("Its width.") int width,
      @Doc("Its height.") int height) {}

  @Override
  public Effect effect(Input input, Effect declared) {
    return input.path() == null ? declared : Effect.ACTS;
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    var keeping = new Keeping(call, input.path());
    BrowserTab.ImageFormat format = formatOf(input);
    String type = format.name().toLowerCase(Locale.ROOT);
    Integer quality = input.quality();
    Arguments.require(
        quality == null || format == BrowserTab.ImageFormat.JPEG,
        "quality is for jpeg.",
        "Give that format, or leave it out.");
    Deadline deadline = call.deadline();
    Tab tab = call.tab(input.target());
    var camera = new Camera(tab, call.browser().options().viewport(), format, quality);
    Area area =
        input.target() != null
            ? new Finder(tab)
                .with(input.target(), deadline, element -> camera.around(element, deadline))
            : input.fullPage() ? camera.page(deadline) : null;
    Snapshot snapshot = input.annotate() ? Snapshot.of(tab, deadline) : null;
    Camera.Picture picture =
        Curtain.behind(
            tab,
            false,
            deadline,
            () ->
                snapshot != null
                    ? camera.takeAnnotated(area, snapshot, deadline)
                    : camera.take(area, deadline));
    Kept file =
        input.save()
            ? keeping.keep(
                WorkspaceFiles.Section.SCREENSHOTS, input.filename(), type, picture.full())
            : new Kept(null, null, picture.full().length, null);
    String head =
        (input.save()
                ? "Saved %s, %s.".formatted(file.place(), picture.size())
                : "A picture, " + picture.size() + ".")
            + (picture.cut() ? " It stops at " + Camera.LONGEST_SIDE + " px." : "")
            + (picture.shrunk() && input.save()
                ? " The image here is scaled down to " + Camera.LONGEST_SHOWN_SIDE + " px."
                : "");
    return new Reply<>(
        new Result(file, picture.size().width(), picture.size().height()),
        head,
        snapshot != null ? Outline.of(snapshot, true, call.budget()) : new Prose(),
        Reply.Body.ANSWER,
        new Image(
            "image/" + type,
            Base64.getEncoder().encodeToString(input.save() ? picture.shown() : picture.full())));
  }

  private static BrowserTab.ImageFormat formatOf(Input input) {
    boolean namedJpeg =
        Stream.of(input.path(), input.filename())
            .anyMatch(name -> name != null && name.matches("(?is).*\\.jpe?g"));
    return Objects.requireNonNullElse(
        input.format(), namedJpeg ? BrowserTab.ImageFormat.JPEG : BrowserTab.ImageFormat.PNG);
  }
}
