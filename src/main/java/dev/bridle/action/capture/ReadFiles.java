package dev.bridle.action.capture;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists and reads a workspace's files. */
@ActionSpec(
    name = "files",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    positional = "file",
    summary = "List the workspace's screenshots, PDFs and downloads, or read one.")
public final class ReadFiles implements Action<ReadFiles.Input, ReadFiles.Result> {
  private static final long LARGEST_BYTES = 32L << 20;

  public record Input(
      @Doc(
              value = "The workspace://files/… address of a file to read.",
              hint = "workspace:// URI to read")
          @Nullable String file) {}

  public record Result(
      @Doc("The workspace's files, or the one that was read.") List<Kept> files,
      @Doc("The file's content, in base64.") @Nullable String content) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    call.browser().collectDownloads();
    WorkspaceFiles files = call.workspace().files();
    if (input.file() == null) {
      List<Kept> all = files.list().stream().map(file -> Kept.of(file, call.caller())).toList();
      var lines = new Prose();
      all.forEach(file -> lines.line(file.place() + ", " + Texts.count(file.bytes(), "byte")));
      return Reply.of(
          new Result(all, null),
          Texts.count(all.size(), "file") + (all.isEmpty() ? "." : ":"),
          lines);
    }
    StoredFile file = files.find(input.file());
    if (file.bytes() > LARGEST_BYTES) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          file.uri() + " is over 32 MiB.",
          "Take it from the data directory.");
    }
    byte[] content = masked(files.read(file));
    String text =
        Texts.decode(content)
            .map(Foreign::text)
            .orElse(
                "("
                    + Texts.count(content.length, "byte")
                    + ", not text. REST gives them as content.)");
    var result =
        new Result(
            List.of(Kept.of(file, call.caller())), Base64.getEncoder().encodeToString(content));
    return Reply.of(result, "", Prose.of(text.isEmpty() ? "(empty)" : text));
  }

  /** Masked before it is encoded, since a mask in the middle of base64 would spoil the rest. */
  private static byte[] masked(byte[] content) {
    Optional<String> text = Concealed.any() ? Texts.decode(content) : Optional.empty();
    if (text.filter(Concealed::isIn).isPresent()) {
      return Concealed.mask(text.get()).getBytes(StandardCharsets.UTF_8);
    }
    if (Concealed.any() && Concealed.isIn(Base64.getEncoder().encodeToString(content))) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The file holds a secret, and is not text in which that could be masked.",
          "Have the user take it from the data directory.");
    }
    return content;
  }
}
