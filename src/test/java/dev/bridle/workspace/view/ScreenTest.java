package dev.bridle.workspace.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.cli.Wiring;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.Video;
import dev.bridle.toolset.bridle.BridleToolset;
import java.awt.Color;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScreenTest {
  private static final Caller CALLER = Caller.remote(Caller.OWNER, "watched");

  /** Every frame is another red, and only the very last is green. */
  private static final String FLICKER =
      """
      new Promise(done => (function draw(left) {
        document.body.style.background = left ? `rgb(${255 - left} 0 0)` : '#0f0';
        left ? requestAnimationFrame(() => draw(left - 1)) : done();
      })(40))
      """;

  /** The test makes an engine of its own, with which no extension is paired. */
  static Stream<TestDriver> drivers() {
    return Stream.of(Contract.drivers()).filter(driver -> driver != TestDriver.EXTENSION);
  }

  @ParameterizedTest
  @MethodSource("drivers")
  void itRunsOnlyWhileWatchedAndASlowViewerGetsTheNewestPicture(
      TestDriver driver, @TempDir Path data) {
    Engine engine = Wiring.engineIn(driver.settings(data), null);
    try (Toolset toolset = new BridleToolset(engine);
        Site site = new Site().page("blue", "<body style='background:#00f'>")) {
      call(toolset, "navigate", "url", site.url("blue"), "timeout_ms", 60_000);
      Screen screen = engine.workspaces().toWatch(CALLER, "watched").orElseThrow().screen();
      assertThat(screen.isWatched()).isFalse();

      try (Screen.Watch slow = screen.watch()) {
        Eventually.passes(() -> assertThat(newest(slow)).isEqualTo("blue"));
        call(toolset, "evaluate", "script", FLICKER);
        try (Screen.Watch quick = screen.watch()) {
          Eventually.passes(() -> assertThat(newest(quick)).isEqualTo("green"));
        }
        assertThat(newest(slow)).isEqualTo("green");
      }
      assertThat(Eventually.holds(() -> !screen.isWatched())).isTrue();

      call(toolset, "navigate", "url", site.url("blue"));
      try (Screen.Watch later = screen.watch()) {
        assertThat(newest(later)).isEqualTo("blue");
      }
      call(toolset, "session", "action", "forget");
    }
  }

  private static void call(Toolset toolset, String tool, Object... arguments) {
    toolset.call(new ToolCall(tool, Agent.arguments(arguments), CALLER));
  }

  private static String newest(Screen.Watch watch) {
    byte[] jpeg =
        watch.next(Picture.NONE, Deadline.in(Duration.ofSeconds(20))).orElseThrow().jpeg();
    try {
      var colour = new Color(ImageIO.read(new ByteArrayInputStream(jpeg)).getRGB(50, 50));
      return Video.colour(colour.getRed(), colour.getGreen(), colour.getBlue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
