package dev.bridle.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.cli.Logging;
import dev.bridle.cli.Wiring;
import dev.bridle.config.SecretKeys;
import dev.bridle.config.Settings;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.text.Concealed;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsAtRestTest {
  private static final String VALUE = "Zq9-hunter-Xw7";

  @Test
  void aRestartedServerHasItNeitherInItsStoreNorInItsReplies(@TempDir Path root)
      throws IOException {
    Files.writeString(Files.createDirectories(root.resolve("secrets/shop")).resolve("key"), VALUE);
    Path data = root.resolve("data");
    Settings settings =
        TestDriver.HEADLESS_SHELL
            .settings(data)
            .with(SecretKeys.DIRS, List.of(root.resolve("secrets")));
    try (var site = new Site()) {
      site.page("form", "<form action=done><input name=key></form>")
          .page("done", "<p>Hello " + VALUE);
      try (Toolset first = Wiring.toolset(settings)) {
        call(first, "navigate", "url", site.url("form"));
        assertThat(call(first, "fill", "target", "input", "secret", "shop.key", "submit", true))
            .contains("done?key=•••");
      }
      var stored = new StringBuilder();
      try (Stream<Path> files = Files.walk(data)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          stored.append(Files.readString(file, ISO_8859_1));
        }
      }
      assertThat(stored.indexOf("shop.key")).as("the journal is readable here").isNotNegative();
      assertThat(stored.indexOf(VALUE)).isNegative();
      try (Toolset second = Wiring.toolset(settings)) {
        assertThat(call(second, "snapshot"))
            .contains(site.url("done"), "Hello •••")
            .doesNotContain("key=");
      }
    }
  }

  @Test
  void theServersLogIsMaskedWithItsStackTraces() {
    PrintStream original = System.err;
    var log = new ByteArrayOutputStream();
    try (var _ = Concealed.register(new Redactor(List.of(VALUE)))) {
      System.setErr(new PrintStream(log, true, UTF_8));
      new Logging()
          .getLogger("test", getClass().getModule())
          .log(Level.ERROR, "At " + VALUE, new IllegalStateException("Got " + VALUE));
    } finally {
      System.setErr(original);
    }
    assertThat(log.toString(UTF_8)).contains("At •••", "Got •••").doesNotContain(VALUE);
  }

  private static String call(Toolset tools, String tool, Object... arguments) {
    return tools
        .call(new ToolCall(tool, Agent.arguments(arguments), Caller.remote("ada", null)))
        .text();
  }
}
