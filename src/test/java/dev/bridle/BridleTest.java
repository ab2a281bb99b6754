package dev.bridle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.testing.Site;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java API. */
class BridleTest {
  @TempDir Path data;

  @Test
  void drivesABrowserWhoseLoginOutlastsIt() throws IOException {
    Map<String, String> settings = Map.of("data.dir", data.toString(), "browser.width", "640");
    try (var site = new Site()) {
      site.page(
          "index",
          """
          <label>Name <input id=who onkeydown="out.textContent = event.key"></label><p id=out></p>
          <button onclick="document.cookie = out.textContent = 'as=' + who.value">Sign in</button>
          """);
      try (var bridle = Bridle.start(settings)) {
        assertThat(bridle.navigate(site.url("index")).text()).contains("button \"Sign in\" @");
        bridle.fill("label=Name", "Ada");
        assertThat(bridle.press("Escape").text()).contains("+ Escape");
        bridle.click("button \"Sign in\"");
        bridle.expect("as=Ada");
        assertThat(bridle.read("#out")).isEqualTo("as=Ada");
        assertThat(bridle.snapshot().fields()).containsEntry("url", site.url("index"));
        assertThat(bridle.evaluate("[1, {a: true}]")).isEqualTo(List.of(1, Map.of("a", true)));
        byte[] picture = bridle.call("screenshot", Map.of()).image().orElseThrow();
        assertThat(ImageIO.read(new ByteArrayInputStream(picture)).getWidth()).isEqualTo(640);

        Workspace other = bridle.workspace("other");
        other.navigate(site.url("index"));
        assertThat(other.evaluate("document.cookie")).isEqualTo("");
      }
      try (var bridle = Bridle.start(settings)) {
        bridle.navigate(site.url("index"));
        assertThat(bridle.evaluate("document.cookie")).isEqualTo("as=Ada");
      }
    }
  }

  @Test
  void failsWithCodes() {
    assertThatThrownBy(() -> Bridle.start(Map.of("browser.knd", "firefox")))
        .isInstanceOf(BridleException.class)
        .hasMessageContaining("browser.knd");
    assertThatThrownBy(() -> Bridle.start(Map.of("browser.kind", "lynx")))
        .hasMessageContainingAll("lynx", "firefox");

    var bridle = Bridle.start(Map.of("data.dir", data.toString()));
    try (bridle) {
      assertThatThrownBy(() -> bridle.call("navigate", Map.of()))
          .isInstanceOfSatisfying(
              BridleException.class, e -> assertThat(e.code()).isEqualTo("INVALID_ARGUMENT"));
    }
    assertThatThrownBy(bridle::snapshot).isInstanceOf(IllegalStateException.class);
  }
}
