package dev.bridle.action.capture;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.browser.BrowserTab;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Curtain;
import dev.bridle.text.Texts;
import org.jspecify.annotations.Nullable;

/** Prints. */
@ActionSpec(
    name = "pdf",
    effect = Effect.MOVES,
    positional = "path",
    summary = "Print the page to a PDF file.")
public final class Pdf implements Action<Pdf.Input, Pdf.Result> {
  /** Paper sizes, in inches. */
  public enum Format {
    A4(8.27, 11.69),
    A3(11.69, 16.54),
    A5(5.83, 8.27),
    LETTER(8.5, 11),
    LEGAL(8.5, 14),
    TABLOID(11, 17);

    private final double width;
    private final double height;

    Format(double width, double height) {
      this.width = width;
      this.height = height;
    }

    public BrowserTab.Paper paper(boolean landscape, boolean background) {
      return new BrowserTab.Paper(width, height, landscape, background);
    }
  }

  public record Input(
      @Doc(value = "The paper size.", fallback = "a4") Format format,
      @Doc(value = "Turn the paper sideways.", fallback = "false") boolean landscape,
      @Doc(value = "Print background colours and images.", fallback = "false") boolean background,
      @Doc("Where to save it, inside the working directory. For stdio and the command line only.")
          @Nullable String path,
      @Doc(value = "Its name among the workspace's files.", listed = false)
          @Nullable String filename) {
    public Input {
      Arguments.require(
          path == null || filename == null,
          "pdf takes path or filename, not both.",
          "Leave one out.");
    }
  }

  public record Result(@Doc("The PDF.") Kept file) {}

  @Override
  public Effect effect(Input input, Effect declared) {
    return input.path() == null ? declared : Effect.ACTS;
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    var keeping = new Keeping(call, input.path());
    BrowserTab.Paper paper = input.format().paper(input.landscape(), input.background());
    Tab tab = call.tab(null);
    byte[] content =
        Curtain.behind(tab, true, call.deadline(), () -> tab.port().pdf(paper, call.deadline()));
    Kept file = keeping.keep(WorkspaceFiles.Section.FILES, input.filename(), "pdf", content);
    return Reply.of(
        new Result(file),
        "Saved %s, %s.".formatted(file.place(), Texts.count(file.bytes(), "byte")));
  }
}
