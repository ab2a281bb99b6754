package dev.bridle.action.input;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.page.Finder;
import dev.bridle.page.Target;
import dev.bridle.page.input.Uploader;
import dev.bridle.page.settle.Act;
import dev.bridle.policy.CallerPaths;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a file to a page. */
@ActionSpec(
    name = "upload",
    effect = Effect.ACTS,
    positional = {"target", "path"},
    summary =
        "Give one of file, path, text or content to a file input, or to a button that opens a file chooser.")
public final class Upload implements Action<Upload.Input, Effects> {
  public record Input(
      @Doc("The file input, its label, or what opens the chooser.") Target target,
      @Doc(value = "A workspace://files/… address.", hint = "workspace:// URI")
          @Nullable String file,
      @Doc("A file inside the working directory. For stdio and the command line only.")
          @Nullable String path,
      @Doc(value = "The file's content, as text.", keepsEmpty = true) @Nullable String text,
      @Doc(value = "The file's content, in base64.", hint = "base64") @Nullable String content,
      @Doc("The name that the page sees. Its extension decides the type.")
          @Nullable String filename) {
    public Input {
      long others = Arguments.given(file, path, content);
      text = others > 0 && "".equals(text) ? null : text;
      Arguments.require(
          others + Arguments.given(text) == 1,
          "upload takes one of file, path, text and content.",
          "Give just one.");
    }
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Act act = call.act(input.target());
    Path file = stage(input, call);
    Path reached = call.tabs().context().reach(file, call.deadline());
    String name =
        new Finder(act.tab())
            .with(
                input.target(), call.deadline(), element -> Uploader.upload(act, element, reached));
    String done = "Gave " + Texts.quote(String.valueOf(file.getFileName())) + " to " + name + ".";
    return new Report(act.finish(), call).after(done);
  }

  private static Path stage(Input input, Call call) {
    WorkspaceFiles files = call.workspace().files();
    if (input.text() != null) {
      return files.stage(
          Objects.requireNonNullElse(input.filename(), "upload.txt"),
          input.text().getBytes(StandardCharsets.UTF_8));
    }
    if (input.content() != null) {
      return files.stage(
          Objects.requireNonNullElse(input.filename(), "upload.bin"), decode(input.content()));
    }
    if (input.file() != null) {
      StoredFile file = files.find(input.file());
      if (files.showsSecret(file)) {
        throw holdsSecret();
      }
      // A copy, since the file may be kept or deleted before the page reads it.
      return files.stage(
          Objects.requireNonNullElse(input.filename(), file.name()), files.content(file));
    }
    Path source = CallerPaths.confine(call.caller(), Objects.requireNonNull(input.path()));
    if (!Files.isRegularFile(source) || !Files.isReadable(source)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no file to read at " + Texts.quote(source.toString()) + ".",
          "Check the path.");
    }
    if (Concealed.any() && call.engine().secrets().areKeptIn(source)) {
      throw holdsSecret();
    }
    return input.filename() == null ? source : files.stage(input.filename(), source);
  }

  private static Failure holdsSecret() {
    return new Failure(
        ErrorCode.BLOCKED, "That file holds a stored secret.", "Use fill with secret to type it.");
  }

  /** Takes base64 as tools write it: wrapped, URL-safe, or in a data: address. */
  public static byte[] decode(String content) {
    String plain =
        content
            .replaceFirst("^data:[^,]*;base64,", "")
            .replaceAll("\\s", "")
            .replace('-', '+')
            .replace('_', '/');
    try {
      return Base64.getDecoder().decode(plain);
    } catch (IllegalArgumentException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "content is not base64.",
          "Encode it, or give it as text.",
          e);
    }
  }
}
