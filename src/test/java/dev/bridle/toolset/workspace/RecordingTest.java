package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.Video;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code record=true}. The test plays the part of a node's recorder, which needs a container. */
class RecordingTest {
  private final String workspace = "w" + UUID.randomUUID();

  @TempDir Path data;

  @Test
  void recordIsRefusedUnlessItIsEnabled() {
    for (Client.Door door : Client.Door.values()) {
      var client = new Client(WorkspaceContract.shared(TestDriver.HEADLESS_SHELL), door, workspace);
      assertThat(client.fails(400, "open_session", "record", true)).contains("recording.enabled");
      assertThat(isRecording(client)).isFalse();
    }
  }

  @Test
  void withNoGridBridleRecordsAndALaterOpenDoesNotInheritThat() {
    try (Served served = start(TestDriver.HEADLESS_SHELL, "auto")) {
      var client = new Client(served, Client.Door.MCP, workspace);
      String page = "data:text/html,<body style=background:red>";
      JsonNode opened = client.call("open_session", "record", true, "url", page);
      assertThat(opened.path("recording").booleanValue()).isTrue();
      assertThat(opened.has("recording_error")).isFalse();
      assertThat(isRecording(client)).isTrue();

      assertThat(client.call("open_session").path("recording").booleanValue()).isFalse();
      assertThat(Video.colours(filed())).endsWith("red");
    }
  }

  @Test
  void aBrowserThatCannotBeRecordedOpensAndSaysWhy() {
    Map<String, String> variables =
        Map.of("BRIDLE_RECORDING_ENABLED", "true", "BRIDLE_RECORDING_FFMPEG", "/no/ffmpeg");
    try (Served served = WorkspaceContract.start(TestDriver.HEADLESS_SHELL, data, variables)) {
      JsonNode opened =
          new Client(served, Client.Door.REST, workspace).call("open_session", "record", true);
      assertThat(opened.path("recording").booleanValue()).isFalse();
      assertThat(opened.path("recording_error").asString()).contains("ffmpeg");
    }
  }

  @Test
  void aGridsVideoIsAwaitedAcrossARestart() throws IOException {
    byte[] video = Video.asFromANode(data.resolve("made"));
    String session;
    try (Served served = start(TestDriver.GRID_CHROME, "poll")) {
      var client = new Client(served, Client.Door.REST, workspace);
      session = record(client);
      client.call("end_browser");
      assertThat(isRecording(client)).isFalse();
    }
    Path foreign = Files.write(data.resolve("recordings/another-session.mp4"), video);
    Path copying = data.resolve("recordings/" + session + "/video.mp4.partial");

    try (Served _ = start(TestDriver.GRID_CHROME, "events")) {
      Files.createDirectories(copying.getParent());
      Files.write(copying, video);
      Files.move(copying, copying.resolveSibling("video.mp4"));

      assertThat(filed()).hasBinaryContent(video);
      Eventually.passes(() -> assertThat(copying.getParent()).doesNotExist());
      assertThat(foreign).exists();
    }
  }

  @Test
  @Tag("full")
  void theBrowserThatReplacesAReapedOneIsRecordedToo() throws IOException {
    byte[] video = Video.asFromANode(data.resolve("made"));
    try (Served served = start(TestDriver.GRID_FIREFOX, "poll")) {
      var client = new Client(served, Client.Door.MCP, workspace);
      String first = record(client);
      TestGrid.shared().end(first);
      client.script("return 1");
      assertThat(isRecording(client)).isTrue();
      String second = sessionAskedToRecord();
      assertThat(second).isNotEqualTo(first);
      client.call("end_browser");

      for (String session : List.of(first, second)) {
        Files.write(data.resolve("recordings/" + workspace + "_" + session + ".mp4"), video);
      }
      Eventually.passes(() -> assertThat(recordings()).hasSize(2));
    }
  }

  private Served start(TestDriver driver, String watch) {
    return WorkspaceContract.start(
        driver,
        data,
        Map.of(
            "BRIDLE_WORKSPACE_STORE", "memory",
            "BRIDLE_RECORDING_ENABLED", "true",
            "BRIDLE_RECORDING_SETTLE", "0",
            "BRIDLE_RECORDING_POLL", "200",
            "BRIDLE_RECORDING_WATCH", watch));
  }

  /** Gives the Grid's session. */
  private String record(Client client) {
    assertThat(client.call("open_session", "record", true).path("recording").booleanValue())
        .isTrue();
    return sessionAskedToRecord();
  }

  private String sessionAskedToRecord() {
    List<String> named = TestGrid.shared().sessionsWith("se:videoName", workspace);
    assertThat(named).hasSize(1);
    assertThat(TestGrid.shared().sessionsWith("se:recordVideo", "true")).containsAll(named);
    return named.getFirst();
  }

  private static boolean isRecording(Client client) {
    return client.read("workspace://current", "/browser").path("recording").booleanValue();
  }

  private Path filed() {
    Eventually.passes(() -> assertThat(recordings()).hasSize(1));
    return recordings().getFirst();
  }

  private List<Path> recordings() {
    Path folder = data.resolve("workspaces/" + workspace + "/recordings");
    try (Stream<Path> all = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return all.filter(file -> file.toString().matches(".*/rec-\\d{8}-\\d{4}( \\(1\\))?\\.mp4"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
