package dev.bridle.browser.attach;

import static dev.bridle.base.ErrorCode.BROWSER_LOST;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.Endpoint;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Probe;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Working in a browser that a person is using. */
class AttachTest {
  private static final String THEIRS =
      """
      <a id=sheet href=sheet></a>
      <script>
        document.cookie = 'user=Ada';
        document.addEventListener('visibilitychange', () => document.hidden && report('hidden'));
        cues.size = () => `${innerWidth}x${innerHeight}`;
        cues.cookie = () => document.cookie;
        cues.download = () => $('sheet').click();
      </script>
      """;

  @TempDir private Path folder;

  private final Site site = new Site();
  private final Probe pages = site.probe();

  @AfterEach
  void closeSite() {
    site.close();
  }

  @Test
  void usesTheirLoginAndLeavesTheirBrowserAsItWas() throws IOException {
    site.page("theirs", THEIRS).download("sheet", "a.csv", "a,b".getBytes(UTF_8));
    site.page(
        "ours",
        """
        <script>document.write(`<p>${document.cookie} ${innerWidth}</p>`)</script>
        <a href=sheet>Sheet</a> <a href=ours target=_blank>More</a>
        <input type=file onchange="files[0].text().then((text) => report('file', text))">
        """);
    try (var browser = new UsersBrowser(folder, site.url("theirs"))) {
      String size = pages.cue("size");

      try (Agent agent = agent(browser.httpAddress())) {
        assertThat(agent.call("navigate", "url", site.url("ours"))).contains("user=Ada 1280");
        agent.call("tabs", "action", "new");
        assertThat(agent.call("tabs", "action", "switch", "tab", "t1")).doesNotContain("theirs");
        assertThat(agent.call("screenshot")).contains("1280");
        agent.call("upload", "target", "css=input", "text", "Hello");
        pages.saw("file", "Hello");
        agent.call("click", "target", "css=[href=sheet]");
        Eventually.passes(() -> assertThat(agent.call("files")).contains("a.csv"));
        assertThat(browser.downloads().resolve("a.csv")).hasContent("a,b");
        pages.never("hidden");
        assertThat(pages.cue("size")).isEqualTo(size);

        assertThat(agent.call("click", "target", "css=[target]")).contains("t3", "user=Ada");
      }

      Eventually.passes(() -> assertThat(browser.tabs()).containsExactly(site.url("theirs")));
      assertThat(pages.cue("cookie")).isEqualTo("user=Ada");
      pages.cue("download");
      Eventually.passes(() -> assertThat(browser.downloads().resolve("a (1).csv")).exists());

      try (Agent agent = agent(browser.socketAddress())) {
        assertThat(agent.call("navigate", "url", site.url("ours"))).contains("user=Ada");
        browser.closeTab(site.url("theirs"));
      }
      Eventually.passes(() -> assertThat(browser.tabs()).containsExactly("about:blank"));
    }
  }

  @Test
  void saysWhyItCannotAttach() {
    try (Agent closed = agent("127.0.0.1:" + TestGrid.freePort());
        Agent other = agent(site.url("x"));
        Agent socket = agent("ws://127.0.0.1:" + TestGrid.freePort() + "/key?token=hunter2")) {
      assertThat(refusal(closed)).contains("--remote-debugging-port");
      assertThat(refusal(other)).contains("HTTP status 404");
      assertThat(refusal(socket)).contains("Could not connect").doesNotContain("hunter2");
    }
    try (Agent firefox =
        TestDriver.CHROMIUM.agent(
            all -> all.with(GridKeys.ATTACH, at(site.url("x"))).with(Keys.BROWSER, "firefox"))) {
      firefox.refused(UNSUPPORTED, "snapshot", "timeout_ms", 30_000);
    }
  }

  private static String refusal(Agent agent) {
    return agent.refused(BROWSER_LOST, "snapshot", "timeout_ms", 30_000);
  }

  private static Agent agent(String address) {
    return TestDriver.CHROMIUM.agent(all -> all.with(GridKeys.ATTACH, at(address)));
  }

  private static Endpoint at(String address) {
    return Endpoint.parse(address, List.of("http", "ws")).orElseThrow();
  }
}
