package dev.bridle.action.capture;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.FileUri;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists, reads, links to, keeps and deletes a workspace's files. */
@ActionSpec(
    name = "files",
    effect = Effect.ACTS,
    varies = true,
    optIn = true,
    paged = true,
    positional = "file",
    summary =
        "List the workspace's screenshots, PDFs, recordings and downloads, or read, link to, keep"
            + " or delete one.")
public final class ManageFiles implements Action<ManageFiles.Input, ManageFiles.Result> {
  /** What to do. */
  public enum Verb {
    LIST,
    READ,
    LINK,
    KEEP,
    DELETE
  }

  public record Input(
      @Doc(
              "Without it: read for a file, else list. link gives an address that needs no"
                  + " credentials. keep saves a file from expiry. delete also empties a section.")
          @Nullable Verb action,
      @Doc(
              value = "The workspace://files/… address of a file or a section.",
              hint = "workspace:// URI")
          @Nullable String file) {
    public Input {
      Arguments.require(
          file != null || action == null || action == Verb.LIST,
          "That action needs a file.",
          "Give its workspace://files/… address.");
    }
  }

  public record Result(
      @Doc("The files that were listed or acted on.") List<Kept> files,
      @Doc("The content of the file that was read, in base64.") @Nullable String content) {}

  @Override
  public Effect effect(Input input, Effect declared) {
    return input.action() == Verb.DELETE || input.action() == Verb.KEEP ? declared : Effect.READS;
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    call.browser().collectDownloads();
    WorkspaceFiles files = call.workspace().files();
    String uri = Objects.requireNonNullElse(input.file(), FileUri.ROOT);
    Optional<Section> section =
        FileUri.parse(uri).filter(at -> at.name() == null).map(FileUri::section);
    Verb verb = Objects.requireNonNullElse(input.action(), Verb.READ);
    if (section.isPresent()) {
      return onSection(verb, section.get(), call);
    }
    StoredFile file = files.find(uri);
    return switch (verb) {
      case LIST -> listed(List.of(file), call);
      case READ -> read(file, call);
      case LINK -> done(List.of(file), call, linkTo(file, call));
      case KEEP -> {
        StoredFile kept = files.keep(file);
        yield done(List.of(kept), call, "Kept as " + kept.uri() + ".");
      }
      case DELETE -> {
        files.delete(file);
        yield done(List.of(file), call, "Deleted " + file.uri() + ".");
      }
    };
  }

  private static Reply<Result> onSection(Verb verb, Section section, Call call) {
    WorkspaceFiles files = call.workspace().files();
    if (verb == Verb.LIST || verb == Verb.READ) {
      return listed(section == Section.FILES ? files.list() : files.list(section), call);
    }
    Arguments.require(
        verb == Verb.DELETE && section != Section.FILES,
        section.uri() + " is a section, and this takes one file.",
        "Give the address of a file in it.");
    List<StoredFile> gone = files.clear(section);
    return done(gone, call, "Deleted " + Texts.count(gone.size(), "file") + ".");
  }

  private static Reply<Result> listed(List<StoredFile> found, Call call) {
    Result result = result(found, null, call);
    var lines = new Prose();
    result
        .files()
        .forEach(file -> lines.line(file.place() + ", " + Texts.count(file.bytes(), "byte")));
    return Reply.of(
        result, Texts.count(found.size(), "file") + (found.isEmpty() ? "." : ":"), lines);
  }

  private static Reply<Result> read(StoredFile file, Call call) {
    byte[] content = call.workspace().files().read(file);
    String text =
        Texts.decode(content)
            .map(Foreign::text)
            .orElse(
                "("
                    + Texts.count(content.length, "byte")
                    + ", not text. REST gives them as content.)");
    return Reply.of(
        result(List.of(file), Base64.getEncoder().encodeToString(content), call),
        "",
        Prose.of(text.isEmpty() ? "(empty)" : text));
  }

  private static String linkTo(StoredFile file, Call call) {
    return call.workspace()
        .files()
        .link(file)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.UNSUPPORTED,
                "Links need a server that speaks HTTP.",
                file.path() == null
                    ? "Use bridle serve."
                    : "Use the file's path, which a listing gives, or bridle serve."));
  }

  private static Reply<Result> done(List<StoredFile> files, Call call, String head) {
    return Reply.of(result(files, null, call), head);
  }

  private static Result result(List<StoredFile> files, @Nullable String content, Call call) {
    return new Result(files.stream().map(file -> Kept.of(file, call)).toList(), content);
  }
}
