package dev.bridle.browser.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The browser is sent through a proxy that forwards nothing, and only notes what it is asked. */
class NoCallsHomeTest {
  private static final String CHROMIUM_WRAPPER =
      "#!/bin/sh\nexec '%s' --proxy-server=127.0.0.1:%d \"$@\"\n";
  private static final String FIREFOX_WRAPPER =
      """
      #!/bin/sh
      unset no_proxy NO_PROXY
      export http_proxy=http://127.0.0.1:%2$d https_proxy=http://127.0.0.1:%2$d
      exec '%1$s' "$@"
      """;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "GRID_.*|EXTENSION")
  void theBrowserAsksForNothingThatThePageDidNot(TestDriver driver, @TempDir Path folder)
      throws IOException {
    watch(driver, Duration.ZERO, folder);
  }

  /** Firefox puts much off until it has been running for a while. */
  @Test
  @Tag("full")
  void norDoesFirefoxLater(@TempDir Path folder) throws IOException {
    watch(TestDriver.FIREFOX, Duration.ofSeconds(100), folder);
  }

  private static void watch(TestDriver driver, Duration time, Path folder) throws IOException {
    List<String> asked = new CopyOnWriteArrayList<>();
    try (var proxy = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        var site = new Site()) {
      Thread.ofVirtual().start(() -> note(proxy, asked));
      site.page(
          "index",
          "<form><input name='email' aria-label='Email'><input type='password' name='p' aria-label='Password'><button>Go</button></form>");
      try (Agent agent = driver.agent(settings -> through(proxy, settings, folder))) {
        agent.call("navigate", "url", site.url("index"));
        agent.call(
            "fill",
            "fields",
            Map.of("label=Email", "a@example.test", "label=Password", "plum"),
            "submit",
            true);
        agent.call("evaluate", "script", "await fetch('http://control.test/').catch(() => 0)");
        Eventually.passes(() -> assertThat(asked).isNotEmpty());
        Deadline.in(time).pause(time);
      }
    }
    assertThat(asked).allMatch(line -> line.contains("control.test"));
  }

  private static Settings through(ServerSocket proxy, Settings settings, Path folder) {
    Path wrapper = folder.resolve("browser");
    String script =
        (settings.get(Keys.BROWSER).equals("firefox") ? FIREFOX_WRAPPER : CHROMIUM_WRAPPER)
            .formatted(settings.find(Keys.BROWSER_PATH).orElseThrow(), proxy.getLocalPort());
    try {
      Files.setPosixFilePermissions(
          Files.writeString(wrapper, script), PosixFilePermissions.fromString("rwx------"));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return settings.with(Keys.BROWSER_PATH, wrapper);
  }

  private static void note(ServerSocket proxy, List<String> asked) {
    while (!proxy.isClosed()) {
      try (Socket client = proxy.accept()) {
        String line =
            new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1))
                .readLine();
        if (line != null) {
          asked.add(line);
        }
      } catch (IOException _) {
        // The client left, or the test is over.
      }
    }
  }
}
