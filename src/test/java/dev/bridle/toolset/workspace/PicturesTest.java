package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.file.Folders;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** screenshot and print. */
class PicturesTest extends FileContract {
  private static final String PAGE =
      """
      <style>html { scrollbar-width: none } body { margin: 0; background: #00f }</style>
      <div style="height: 2400px"></div>
      <div id=red style="width: 120px; height: 100px; background: #f00"></div>\
      """;

  @Test
  void aScreenshotIsShownSavedAndLinked() throws IOException {
    open(PAGE, "width", 640, "height", 480);

    JsonNode shot = client.call("screenshot", "filename", "home");

    assertThat(shot.path("title").asString()).isEqualTo("Test page");
    assertThat(picture(shot, 640, 480).getRGB(5, 5)).isEqualTo(0xff0000ff);
    JsonNode file = shot.path("file");
    assertThat(file.propertyNames())
        .containsExactlyInAnyOrder(
            "name", "uri", "size", "created", "content_type", "image", "url", "keep_with");
    assertThat(file.path("uri").asString()).isEqualTo("workspace://files/screenshots/home.png");
    assertThat(file.path("content_type").asString()).isEqualTo("image/png");
    assertThat(file.path("image").asBoolean()).isTrue();
    assertThat(follow(file))
        .isEqualTo(png(shot))
        .hasSize(shot.path("bytes").asInt())
        .hasSize(file.path("size").asInt());

    assertThat(client.call("screenshot", "save", false).has("file")).isFalse();
    client.call("screenshot", "filename", "home.png");
    assertThat(names("screenshots")).containsExactly("home (1).png", "home.png");
  }

  @Test
  void takesAnElementTheWholePageOrAnotherSizeForOnce() throws IOException {
    open("", "width", 640, "height", 480);
    site.page("tall", PAGE);

    JsonNode whole = client.call("screenshot", "url", site.url("tall"), "full_page", true);
    assertThat(picture(whole, 640, 2500).getRGB(5, 2490)).isEqualTo(0xffff0000);
    JsonNode element = client.call("screenshot", "selector", css("#red"), "full_page", true);
    assertThat(picture(element, 120, 100).getRGB(60, 50)).isEqualTo(0xffff0000);
    picture(client.call("screenshot", "width", 500), 500, 480);

    assertThat(
            client.fails(
                400, "screenshot", "selector", css("#no"), "wait_timeout", 0, "height", 300))
        .contains("#no");
    assertThat(client.script("return innerWidth + 'x' + innerHeight").asString())
        .isEqualTo("640x480");
  }

  @Test
  void aPictureThatCannotBeSavedIsStillGiven() throws IOException {
    open(PAGE, "width", 640, "height", 480);
    Path folder = Files.createDirectories(data().resolve("workspaces", client.workspace()));
    Files.createFile(folder.resolve("screenshots"));

    JsonNode shot = client.call("screenshot");

    picture(shot, 640, 480);
    assertThat(shot.has("file")).isFalse();
    assertThat(shot.path("file_error").asString()).contains("cannot be used");
  }

  @Test
  void printsAPdfOrTheCurrentDomIntoTheKeptFiles() throws IOException {
    open("<p id=p>Before</p><script>p.textContent = 'Grüße ' + 6 * 7</script>");

    JsonNode upright = client.call("print");
    JsonNode sideways =
        client.call("print", "landscape", true, "background", true, "filename", "../wide");
    JsonNode html = client.call("print", "format", "HTML", "filename", "page");

    assertThat(upright.path("format").asString()).isEqualTo("pdf");
    assertThat(follow(upright.path("file"))).hasSize(upright.path("bytes").asInt());
    assertThat(widthOverHeight(upright)).isLessThan(1);
    assertThat(widthOverHeight(sideways)).isGreaterThan(1);
    assertThat(html.path("format").asString()).isEqualTo("html");
    assertThat(html.path("file").has("keep_with")).isFalse();
    assertThat(new String(follow(html.path("file")), UTF_8))
        .startsWith("<!DOCTYPE html>")
        .contains("<p id=\"p\">Grüße 42</p>");
    assertThat(names("")).hasSize(3).startsWith("page.html", "_wide.pdf");
    assertThat(client.fails(400, "print", "format", "docx")).contains("pdf, html");
  }

  @Test
  void aPageThatShowsASecretIsStoredWithoutIt() throws IOException {
    Path secret = Files.createDirectories(data().resolve("secrets", client.workspace()));
    Files.writeString(secret.resolve("password"), site.token());
    open("<input id=i oninput='p.textContent = this.value'><p id=p></p>");
    client.call(
        "write",
        "selector",
        css("#i"),
        "secret",
        Map.of("name", client.workspace(), "key", "password"));

    client.call("print", "format", "html", "filename", "page");
    Folders.delete(secret);

    assertThat(data().resolve("workspaces", client.workspace(), "files", "page.html"))
        .content(UTF_8)
        .contains("<p id=\"p\">•••</p>")
        .doesNotContain(site.token());
  }

  private double widthOverHeight(JsonNode printed) throws IOException {
    String pdf = withObjectsUnpacked(follow(printed.path("file")));
    Matcher box = Pattern.compile("/MediaBox *\\[ *0 0 ([0-9.]+) ([0-9.]+)").matcher(pdf);
    assertThat(pdf.startsWith("%PDF") && box.find()).as("a PDF with a page").isTrue();
    return Double.parseDouble(box.group(1)) / Double.parseDouble(box.group(2));
  }

  /** Firefox compresses the objects that describe pages. */
  private static String withObjectsUnpacked(byte[] pdf) throws IOException {
    var text = new StringBuilder(new String(pdf, ISO_8859_1));
    Matcher packed = Pattern.compile("(?s)/ObjStm.*?stream\\r?\\n").matcher(text.toString());
    while (packed.find()) {
      try (var in =
          new InflaterInputStream(new ByteArrayInputStream(pdf, packed.end(), pdf.length))) {
        text.append(new String(in.readAllBytes(), ISO_8859_1));
      }
    }
    return text.toString();
  }

  private static byte[] png(JsonNode shot) {
    return Base64.getDecoder().decode(shot.path("image").asString());
  }

  private static BufferedImage picture(JsonNode shot, int width, int height) throws IOException {
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png(shot)));
    assertThat(new int[] {image.getWidth(), image.getHeight()})
        .containsExactly(width, height)
        .containsExactly(shot.path("width").asInt(), shot.path("height").asInt());
    return image;
  }
}
