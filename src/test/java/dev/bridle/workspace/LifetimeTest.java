package dev.bridle.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.cli.RealServer;
import dev.bridle.cli.Run;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.TestDriver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing that a real server started outlives it. */
@EnabledOnOs(OS.LINUX)
class LifetimeTest {
  private static final String REQUESTS =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
      {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"navigate","arguments":{"url":"data:text/html,Ready"}}}
      """;

  enum Ending {
    END_OF_INPUT,
    TERMINATED,
    KILLED
  }

  @ParameterizedTest
  @CsvSource({
    "HEADLESS_SHELL, END_OF_INPUT",
    "HEADLESS_SHELL, TERMINATED",
    "HEADLESS_SHELL, KILLED",
    "CHROMIUM, KILLED",
    "FIREFOX, KILLED"
  })
  void leavesNoProcessOrProfile(TestDriver driver, Ending ending, @TempDir Path root)
      throws Exception {
    Run server = Run.start(RealServer.command(driver, root, "mcp"), root);
    try {
      server.process().getOutputStream().write(REQUESTS.getBytes(UTF_8));
      server.process().getOutputStream().flush();
      Run.eventually(
          "the page", () -> server.out().contains("\"id\":2") || !server.process().isAlive());
      assertThat(server.out()).as(server.err()).contains("Page data:");
      List<ProcessHandle> started = server.process().descendants().toList();
      assertThat(Processes.below(server.process().toHandle(), Processes.RENDERER)).isNotEmpty();
      List<Path> profiles = started.stream().flatMap(Processes::profileOf).toList();
      assertThat(profiles).isNotEmpty().allMatch(Files::exists);

      // Process.destroy would close the input too.
      switch (ending) {
        case END_OF_INPUT -> assertThat(server.finish().status()).isZero();
        case TERMINATED -> server.process().toHandle().destroy();
        case KILLED -> server.process().toHandle().destroyForcibly();
      }

      Eventually.passes(() -> {
        assertThat(started).noneMatch(Processes::isRunning);
        assertThat(profiles).noneMatch(Files::exists);
      });
    } finally {
      server.process().destroyForcibly();
    }
  }
}
