package dev.bridle.workspace.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.config.RecordingKeys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Video;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Videos of local browsers. */
@Tag(Contract.LOCAL)
class FilmTest extends Contract {
  private static final String PAUSE = "new Promise(done => setTimeout(done, 1500))";

  @Test
  void theVideoFollowsTheCurrentTabAndLastsAsLongAsTheBrowser() {
    site.page("blue", "<body style='background:#00f' onclick=\"style.background='#0f0'\">");
    long before = System.nanoTime();
    assertThat(
            agent.call(
                "session",
                "action",
                "open",
                "record",
                true,
                "width",
                801,
                "height",
                600,
                "timeout_ms",
                60_000))
        .contains(", recording,");
    open("<body style='background:#f00'>");
    agent.call("evaluate", "script", PAUSE);
    agent.call("tabs", "action", "new", "url", site.url("blue"));
    agent.call("session", "action", "set", "width", 500, "height", 700);
    agent.call("evaluate", "script", PAUSE);
    agent.call("evaluate", "script", "document.body.click()");
    String closed = agent.call("session", "action", "close");
    long tenths = (System.nanoTime() - before) / 100_000_000;

    JsonNode file = agent.fields("files", "file", "workspace://files/recordings").at("/files/0");
    assertThat(closed).contains("Recorded " + file.path("uri").asString());
    Path video = Path.of(file.path("path").asString());
    assertThat(Video.kind(video)).isEqualTo("h264,800,600");
    List<String> colours = Video.colours(video);
    assertThat(colours).hasSizeBetween(30, (int) tenths + 6).endsWith("green");
    assertThat(Collections.frequency(colours, "red")).isGreaterThan(5);
    assertThat(Collections.frequency(colours, "blue")).isGreaterThan(5);
    assertThat(colours.lastIndexOf("red")).isLessThan(colours.indexOf("blue"));

    assertThat(agent.fields("session", "action", "open").path("recording").asBoolean()).isFalse();
  }

  @Test
  void theNextBrowserFilesAVideoThatADeadProcessLeft() throws IOException {
    agent.call("session", "action", "open", "record", true, "timeout_ms", 60_000);
    open("<body style='background:#f00'>");
    agent.call("session", "action", "close");
    Path filed = Path.of(agent.fields("files").at("/files/0/path").asString());
    Path left = filed.getParent().resolveSibling(".recording/86400-1.mp4");
    Files.setLastModifiedTime(Files.move(filed, left), FileTime.fromMillis(0));

    agent.call("session", "action", "open");
    Path rescued = filed.resolveSibling("rec-19700102-0000.mp4");
    Eventually.passes(() -> assertThat(rescued).exists());
    assertThat(Video.colours(rescued)).endsWith("red");
  }

  @Test
  void aServerThatCannotRecordSaysWhyAndOpensNothing() {
    try (Agent without =
            driver.agent(settings -> settings.with(RecordingKeys.FFMPEG, Path.of("/no/ffmpeg")));
        Agent disabled = driver.agent(settings -> settings.with(RecordingKeys.ENABLED, false))) {
      assertThat(
              without.refused(ErrorCode.UNSUPPORTED, "session", "action", "open", "record", true))
          .contains("ffmpeg");
      assertThat(
              disabled.refused(ErrorCode.UNSUPPORTED, "session", "action", "open", "record", true))
          .contains("recording.enabled");
      assertThat(without.call("session")).contains("no browser open");
    }
  }
}
