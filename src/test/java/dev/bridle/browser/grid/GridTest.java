package dev.bridle.browser.grid;

import static dev.bridle.base.ErrorCode.BROWSER_LOST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.Endpoint;
import dev.bridle.config.GridKeys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Workspaces on a standalone Grid. */
class GridTest {
  private static final int START_MS = 60_000;

  private final TestGrid grid = TestGrid.shared();
  private final Site site = new Site();

  @AfterEach
  void closeSite() {
    site.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"GRID_CHROME", "GRID_FIREFOX"})
  void movesFilesBothWaysAndFreesItsSlot(TestDriver driver) throws IOException {
    byte[] bytes = new byte[3_000_000];
    new Random(4).nextBytes(bytes);
    site.download("data", "größe 1.bin", bytes).download("sheet", "a.csv", "a,b".getBytes(UTF_8));
    site.page(
        "index",
        """
        <a href=data download="größe 1.bin">Data</a> <a href=sheet>Sheet</a> <input type=file id=f>
        <script>
          cues.read = () => void f.files[0].text().then((t) => report('file', f.files[0].name + t));
        </script>
        """);
    List<String> before = grid.sessions();
    try (Agent agent = driver.agent(settings -> settings)) {
      agent.call("navigate", "url", site.url("index"), "timeout_ms", START_MS);
      String session = sessionBeside(before);

      // A browser reads a file only when asked, so this one must have been given a copy.
      Files.writeString(agent.directory().resolve("é ;.txt"), "Hello");
      agent.call("upload", "target", "#f", "path", "é ;.txt");
      Files.delete(agent.directory().resolve("é ;.txt"));
      site.probe().cue("read");
      site.probe().saw("file", "é ;.txtHello");

      for (String link : List.of("data", "sheet", "sheet")) {
        agent.call("click", "target", "css=[href=" + link + "]");
      }
      Eventually.passes(() -> assertThat(agent.call("files")).contains("3 files", "a (1).csv"));
      assertThat(String.join("\n", agent.replies())).contains("1.bin (3000000 bytes)");
      assertThat(agent.call("files", "file", "workspace://files/downloads/a.csv")).endsWith("a,b");

      agent.call("session", "action", "close");
      Eventually.passes(() -> assertThat(grid.sessions()).doesNotContain(session));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GRID_CHROME", "GRID_FIREFOX"})
  void theCallAfterASessionHasEndedOpensAnother(TestDriver driver) {
    site.page("index", "<button>Still here</button>");
    List<String> before = grid.sessions();
    try (Agent agent = driver.agent(settings -> settings)) {
      agent.call("navigate", "url", site.url("index"), "timeout_ms", START_MS);

      grid.end(sessionBeside(before));

      assertThat(agent.call("snapshot", "timeout_ms", START_MS)).contains("Reopened", "Still here");
    }
  }

  @Test
  void takesExtraCapabilitiesAndAnAddressInTheOldStyle() {
    site.page(
        "index",
        "<script>report('seen', navigator.userAgent + matchMedia('(hover)').matches)</script>");
    String extra = "{\"goog:chromeOptions\": {\"args\": [\"--user-agent=Extra\"]}}";
    Endpoint oldStyle = Endpoint.parse(grid.url() + "/wd/hub", List.of("http")).orElseThrow();
    try (Agent agent =
        TestDriver.GRID_CHROME.agent(
            all -> all.with(GridKeys.CAPABILITIES, extra).with(GridKeys.URL, oldStyle))) {
      agent.call("navigate", "url", site.url("index"), "timeout_ms", START_MS);

      site.probe().saw("seen", "Extratrue");
    }
  }

  @Test
  void saysWhatIsWrongWithItsAddressAndShowsNoPassword() {
    assertThat(refusalAt(grid.url("hunter2"))).contains("refused the user name and password");
    assertThat(refusalAt(grid.url().replaceFirst("//.*@", "//"))).contains("wants a user name");
    assertThat(refusalAt(grid.url() + "/elsewhere")).contains("does not answer as a Selenium Grid");
    assertThat(refusalAt(site.url("x"))).contains("HTTP status 404");
    assertThat(refusalAt("http://ann:hunter2@127.0.0.1:" + TestGrid.freePort()))
        .contains("cannot be reached");
  }

  private String refusalAt(String url) {
    Endpoint address = Endpoint.parse(url, List.of("http")).orElseThrow();
    try (Agent agent = TestDriver.GRID_CHROME.agent(all -> all.with(GridKeys.URL, address))) {
      String text = agent.refused(BROWSER_LOST, "snapshot", "timeout_ms", START_MS);
      assertThat(text).contains("127.0.0.1").doesNotContain("hunter2", "s3cret");
      return text;
    }
  }

  private String sessionBeside(List<String> earlier) {
    List<String> added = grid.sessions().stream().filter(id -> !earlier.contains(id)).toList();
    assertThat(added).hasSize(1);
    return added.getFirst();
  }
}
