package dev.bridle.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.FixtureToolset;
import dev.bridle.server.Node;
import dev.bridle.server.ServedFixture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Both generations of the official TypeScript client. The conversation is in clients.js. */
class TypeScriptClientsTest {
  private static final List<String> ALL_PASSED =
      List.of("sdk 1 passed", "client 2 passed on 2025-11-25", "client 2 passed on 2026-07-28");

  @Test
  void overHttp() throws Exception {
    try (var served = ServedFixture.start(new FixtureToolset(), "sesame", List.of())) {
      assertThat(Node.run(List.of("clients.js", "http", served.url("/mcp"), "sesame")))
          .contains(ALL_PASSED);
    }
  }

  @Test
  void overStdio() throws Exception {
    List<String> arguments = new ArrayList<>(List.of("clients.js", "stdio"));
    arguments.addAll(FixtureProcess.command());

    assertThat(Node.run(arguments)).contains(ALL_PASSED);
  }
}
