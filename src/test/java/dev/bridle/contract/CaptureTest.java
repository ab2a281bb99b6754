package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.ToolResult;
import dev.bridle.testing.Contract;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;

class CaptureTest extends Contract {
  private static final int RED = 0xFFFF0000;

  @Test
  void aTallPageIsScaledForTheModelAndSavedWhole() throws IOException {
    open(
        "<body style='margin:0'><div style='height:4900px'></div><div style='height:100px;background:red'></div>");

    ToolResult reply = agent.result("screenshot", "full_page", true);

    BufferedImage shown = shown(reply);
    BufferedImage saved = ImageIO.read(fileOf(reply).toFile());
    assertThat(shown.getHeight()).isBetween(1990, 2000);
    assertThat(shown.getRGB(10, 1980)).isEqualTo(RED);
    assertThat(saved.getHeight()).isEqualTo(5000);
    assertThat(saved.getRGB(10, 4950)).isEqualTo(RED);
    assertThat(reply.text()).contains(saved.getWidth() + "x5000", "scaled down");
  }

  @Test
  void theViewportIsWhatIsScrolledToAtAnySize() throws IOException {
    open(
        "<body style='margin:0'><div style='height:4000px'></div><div style='height:3000px;background:red'></div>");
    agent.call("session", "action", "set", "width", 2400, "height", 300);
    agent.call("evaluate", "script", "scrollTo(0, 4000)");

    BufferedImage shown = shown(agent.result("screenshot"));

    assertThat(List.of(shown.getWidth(), shown.getHeight())).containsExactly(2000, 250);
    assertThat(shown.getRGB(5, 5)).isEqualTo(RED);
  }

  @Test
  void takesAnElementInAFrameFarDown() throws IOException {
    site.page(
        "inner",
        "<div style='height:600px'></div><div id=box style='width:80px;height:40px;background:red'></div>");
    open(
        "<div style='height:3000px'></div><iframe style='margin-left:90px;border:7px solid' src={OTHER}/inner></iframe>");

    BufferedImage shown = shown(agent.result("screenshot", "target", "#box"));

    assertThat(List.of(shown.getWidth(), shown.getHeight())).containsExactly(80, 40);
    assertThat(List.of(shown.getRGB(1, 1), shown.getRGB(78, 38))).containsOnly(RED);
  }

  @Test
  void annotationsAreDrawnAndRemoved() {
    site.page("inner", "<button>Inner</button>");
    open(
        "<h1>Form</h1><input aria-label=Name> <a href=x>Help</a><p><iframe src={OTHER}/inner></iframe>");
    String plain = agent.result("screenshot").image().base64();

    ToolResult annotated = agent.result("screenshot", "annotate", true, "path", "marked.png");

    assertThat(annotated.text()).contains("button \"Inner\" @");
    assertThat(annotated.image().base64()).isNotEqualTo(plain);
    assertThat(agent.result("screenshot").image().base64()).isEqualTo(plain);
  }

  @Test
  void savesToAPathInsideTheWorkingDirectoryOnly() throws IOException {
    open("<p>Page");

    assertThat(agent.result("screenshot", "path", "shots/a.jpg").image().mimeType())
        .isEqualTo("image/jpeg");
    assertThat(Files.readAllBytes(agent.directory().resolve("shots/a.jpg"))).startsWith(0xFF, 0xD8);
    agent.refused(BLOCKED, "screenshot", "path", "../a.png");
    assertThat(agent.failure("screenshot", "path", "shots").code()).isEqualTo(INVALID_ARGUMENT);

    assertThat(agent.call("screenshot", "path", "shots/a.jpg")).startsWith("Saved");
    Path notes = Files.writeString(agent.directory().resolve("shots/notes.md"), "Mine");
    agent.refused(INVALID_ARGUMENT, "screenshot", "path", "shots/notes.md");
    assertThat(notes).hasContent("Mine");
  }

  @Test
  void printsThePage() throws IOException {
    open("<h1>Invoice 42</h1><style>@media print { nav { display: none } }</style><nav>Menu</nav>");

    try (var pdf =
        Loader.loadPDF(
            fileOf(agent.result("pdf", "format", "Letter", "landscape", true)).toFile())) {
      assertThat(new PDFTextStripper().getText(pdf)).contains("Invoice 42").doesNotContain("Menu");
      assertThat(pdf.getPage(0).getMediaBox().getWidth()).isEqualTo(792);
    }
  }

  private static BufferedImage shown(ToolResult reply) throws IOException {
    return ImageIO.read(
        new ByteArrayInputStream(Base64.getDecoder().decode(reply.image().base64())));
  }

  private static Path fileOf(ToolResult reply) {
    return Path.of(reply.fields().at("/file/path").asString());
  }
}
