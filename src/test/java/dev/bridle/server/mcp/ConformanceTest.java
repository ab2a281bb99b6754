package dev.bridle.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.Node;
import dev.bridle.server.ServedFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The official suite, which fails on a new failure and also on an excused one that now passes. */
class ConformanceTest {
  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void passesAllButTheExcusedScenarios(String revision) throws Exception {
    try (var served = ServedFixture.start(ConformanceToolset.create(), null, List.of())) {
      String report =
          Node.run(
              List.of(
                  "node_modules/@modelcontextprotocol/conformance/dist/index.js",
                  "server",
                  "--url=" + served.url("/mcp"),
                  "--suite=all",
                  "--spec-version=" + revision,
                  "--expected-failures=expected-failures.yaml"));

      Files.writeString(Path.of("target", "conformance-" + revision + ".txt"), report);
      assertThat(report).contains("✓ tools-list", "✓ tools-call-with-progress");
    }
  }
}
