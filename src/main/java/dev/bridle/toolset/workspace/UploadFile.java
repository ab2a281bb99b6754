package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bridle.action.Arguments;
import dev.bridle.action.input.Upload;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.file.FileNames;
import dev.bridle.file.StoredFile;
import dev.bridle.server.Tool;
import dev.bridle.server.http.Multipart;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Gives a file to a page. */
@Offered(
    name = "upload_file",
    route = "POST /browser/upload",
    multipart = true,
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Give a file to a file input, even a hidden one: from text, from base64 content, or from the workspace's files. Give exactly one.")
final class UploadFile implements Operation<UploadFile.Input, UploadFile.Result> {
  public record Input(
      @Doc(Selector.DOC) Selector selector,
      @Doc(value = "The file's content, as text.", keepsEmpty = true) @Nullable String text,
      @Doc("The file's content, in base64.") @Nullable String content,
      @Doc("A workspace://files/… URI, of any section.") @Nullable String file,
      @Doc("The name that the page sees. Its extension decides the type.")
          @Nullable String filename,
      @Doc("Chooses the extension of a name that has none.") @Nullable String mimeType) {
    public Input {
      long others = Arguments.given(content, file);
      text = others > 0 && "".equals(text) ? null : text;
      Arguments.require(
          others + Arguments.given(text) == 1,
          "upload_file takes exactly one of text, content and file.",
          "Give just one.");
    }
  }

  public record Result(
      @Doc("The name that the page saw.") String filename, @Doc("The file's size.") long bytes) {}

  /** The form's fields, with its one file as the content, whatever that field is called. */
  static ObjectNode arguments(List<Multipart.Part> form) {
    ObjectNode arguments = Json.object();
    form.stream()
        .filter(part -> part.filename() == null)
        .forEach(part -> arguments.put(part.name(), new String(part.bytes(), UTF_8)));
    // A browser's form sends an input that was left empty as a file with no name.
    List<Multipart.Part> files =
        form.stream()
            .filter(part -> part.filename() != null)
            .filter(part -> !"".equals(part.filename()) || part.bytes().length > 0)
            .toList();
    if (files.isEmpty()) {
      return arguments;
    }
    Arguments.require(
        files.size() == 1 && arguments.path("content").asString("").isEmpty(),
        "The form holds more than one file.",
        "Send one in each request.");
    Multipart.Part file = files.getFirst();
    putIfBlank(arguments, "filename", file.filename());
    putIfBlank(arguments, "mime_type", file.type());
    putIfBlank(arguments, "text", "");
    return arguments.put("content", Base64.getEncoder().encodeToString(file.bytes()));
  }

  @Override
  public Result run(Input input, Job job) {
    Result file = describe(input, job);
    job.act(
        "upload",
        input
            .selector()
            .arguments()
            .put("text", input.text())
            .put("content", input.content())
            .put("file", input.file())
            .put("filename", file.filename()));
    return file;
  }

  private static Result describe(Input input, Job job) {
    if (input.file() != null) {
      StoredFile stored = job.call().workspace().files().find(input.file());
      return new Result(name(input, stored.name(), null), stored.bytes());
    }
    if (input.text() != null) {
      return new Result(name(input, "upload", "text/plain"), input.text().getBytes(UTF_8).length);
    }
    return new Result(
        name(input, "upload", null), Upload.decode(requireNonNull(input.content())).length);
  }

  private static String name(Input input, String usual, @Nullable String usualType) {
    String name = FileNames.ofType(requireNonNullElse(input.filename(), usual), input.mimeType());
    return FileNames.safe(input.filename() == null ? FileNames.ofType(name, usualType) : name);
  }

  private static void putIfBlank(ObjectNode arguments, String name, @Nullable String value) {
    if (arguments.path(name).asString("").isEmpty()) {
      arguments.put(name, value);
    }
  }
}
