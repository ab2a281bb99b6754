package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bridle.action.capture.Pdf;
import dev.bridle.action.reading.Read;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Json;
import dev.bridle.file.FileNames;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.text.Concealed;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Makes a file of the page. */
@Offered(
    name = "print",
    route = "POST /browser/print",
    visits = true,
    step = true,
    summary =
        "Save the page as a PDF, or its current DOM as HTML, under workspace://files. Gives the file's URI and a link.")
final class Print implements Operation<Print.Input, Print.Result> {
  public enum Format {
    PDF,
    HTML
  }

  public record Input(
      @Doc(value = "What to make.", fallback = "pdf") Format format,
      @Doc(value = "Turn the paper sideways.", fallback = "false") boolean landscape,
      @Doc(value = "Print background colours and images.", fallback = "false") boolean background,
      @Doc("The name to save it by. One that is taken gets a number.") @Nullable String filename) {}

  public record Result(
      @Doc("The file: " + Drawer.ENTRY) ObjectNode file,
      @Doc("pdf or html.") String format,
      @Doc("Its size.") long bytes) {}

  @Override
  public Result run(Input input, Job job) {
    WorkspaceFiles files = job.call().workspace().files();
    StoredFile file =
        switch (input.format()) {
          case PDF -> files.find(pdf(input, job));
          case HTML ->
              files.put(Section.FILES, FileNames.ofCapture(input.filename(), "html"), html(job));
        };
    return new Result(
        Drawer.entry(file, job), input.format().name().toLowerCase(Locale.ROOT), file.bytes());
  }

  private static String pdf(Input input, Job job) {
    var printed = (Pdf.Result) job.act("pdf", Shape.write(input).without("format")).result();
    return requireNonNull(printed.file().uri());
  }

  private static byte[] html(Job job) {
    var read = (Read.Result) job.act("read", Json.object().put("format", "html")).result();
    String html = "<!DOCTYPE html>\n" + Concealed.mask(requireNonNull(read.content()).asString(""));
    // A byte order mark outranks what the page says of its encoding, which may be nothing.
    boolean plain =
        US_ASCII.newEncoder().canEncode(html) || html.matches("(?is).{0,900}charset=\"?utf-8.*");
    return (plain ? html : "\uFEFF" + html).getBytes(UTF_8);
  }
}
