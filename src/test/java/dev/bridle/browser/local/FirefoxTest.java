package dev.bridle.browser.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.browser.WebSocketChannel;
import dev.bridle.browser.driver.Connection;
import dev.bridle.config.Keys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FirefoxTest {
  private static final String AGENT = "<p id=p></p><script>p.append(navigator.userAgent)</script>";

  @Test
  void runsBesideChromeAndLetsNobodyElseIn() throws IOException {
    List<ProcessHandle> others = ProcessHandle.current().children().toList();
    try (var site = new Site().page("index", AGENT);
        Agent agent = TestDriver.HEADLESS_SHELL.agent(settings -> settings)) {
      assertThat(agent.call("session", "action", "open", "browser", "firefox", "workspace", "fox"))
          .contains("Firefox/");
      String url = site.url("index");
      assertThat(agent.call("navigate", "url", url)).contains("Chrome/");
      assertThat(agent.call("navigate", "url", url, "workspace", "fox")).contains("Firefox/");

      URI socket = socketOfTheFirefoxThatIsNotAmong(others);
      String script =
          "await new Promise((say) => Object.assign(new WebSocket('%s'), { onopen: () => say('in'), onerror: () => say('refused') }))"
              .formatted(socket);
      assertThat(agent.call("evaluate", "script", script, "workspace", "fox")).contains("refused");
      assertNoSecondSession(socket);
      assertThat(agent.call("snapshot", "workspace", "fox")).contains("Firefox/");
    }
  }

  @Test
  void oneThatEndsAsItStartsIsQuoted(@TempDir Path folder) throws IOException {
    Path broken =
        Files.writeString(folder.resolve("firefox"), "#!/bin/sh\necho 'No libxul' >&2\nexit 1\n");
    Files.setPosixFilePermissions(broken, PosixFilePermissions.fromString("rwx------"));

    try (Agent agent = TestDriver.FIREFOX.agent(all -> all.with(Keys.BROWSER_PATH, broken))) {
      assertThat(agent.refused(ErrorCode.BROWSER_LOST, "snapshot", "timeout_ms", 30_000))
          .contains("ended as it started", "No libxul");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/opt/Firefox-Nightly, chrome, firefox",
    "/home/firefox/chromium, firefox, chrome",
    "/opt/librewolf, firefox, firefox",
    "/opt/wrapper, chrome, chrome"
  })
  void aPathServesOnlyItsOwnKind(Path path, String usual, String served) {
    var programs = new Programs(path, usual);

    assertThat(List.of("chrome", "firefox"))
        .filteredOn(kind -> programs.find(kind, false).orElseThrow().equals(path))
        .containsExactly(served);
  }

  private static void assertNoSecondSession(URI socket) {
    Deadline deadline = Deadline.in(Duration.ofSeconds(30));
    var stranger = new Connection(WebSocketChannel.open(socket, Map.of(), () -> {}, deadline));
    stranger.start(() -> {});
    try {
      var session = Json.object().set("capabilities", Json.object());
      assertThatThrownBy(() -> deadline.await(stranger.send("", "session.new", session), "it"))
          .hasMessageContaining("Maximum number of active sessions");
      assertThatThrownBy(
              () -> deadline.await(stranger.send("", "storage.getCookies", Json.object()), "them"))
          .hasMessageContaining("session does not exist");
    } finally {
      stranger.close();
    }
  }

  private static URI socketOfTheFirefoxThatIsNotAmong(List<ProcessHandle> others)
      throws IOException {
    List<String> arguments =
        ProcessHandle.current()
            .children()
            .filter(child -> !others.contains(child))
            .map(child -> List.of(child.info().arguments().orElse(new String[0])))
            .filter(all -> all.contains("--profile"))
            .findFirst()
            .orElseThrow();
    Path profile = Path.of(arguments.get(arguments.indexOf("--profile") + 1));
    JsonNode server = Json.parse(Files.readString(profile.resolve("WebDriverBiDiServer.json")));
    assertThat(server.path("ws_host").asString()).isEqualTo("127.0.0.1");
    return URI.create("ws://127.0.0.1:" + server.path("ws_port").asInt() + "/session");
  }
}
