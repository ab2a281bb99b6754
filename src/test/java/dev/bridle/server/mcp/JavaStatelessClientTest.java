package dev.bridle.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.modern.McpSchema.ImageContent;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The official Java client for 2026-07-28. */
class JavaStatelessClientTest {
  @Test
  void overHttp() {
    try (var served = ServedFixture.open()) {
      assertConverses(
          McpClient.sync(HttpClientMcpTransport.builder(served.url("/mcp")).build()).build());
    }
  }

  @Test
  void overStdio() {
    List<String> command = FixtureProcess.command();
    var server =
        ServerParameters.builder(command.getFirst()).args(command.subList(1, command.size()));
    try (var transport = StdioMcpClientTransport.builder(server.build()).start()) {
      assertConverses(McpClient.sync(transport).build());
    }
  }

  private static void assertConverses(McpSyncClient client) {
    assertThat(client.discover().supportedVersions()).startsWith("2026-07-28");
    assertThat(client.listTools().list().tools().getFirst().name()).isEqualTo("echo");

    var echoed = client.tool("echo").arguments(Map.of("say", "é😀")).call();
    assertThat(((TextContent) echoed.content().getFirst()).text()).isEqualTo("é😀");
    assertThat(((ImageContent) client.tool("picture").call().content().getLast()).data())
        .isEqualTo(FixtureToolset.PIXEL.base64());
    assertThat(client.tool("fail").call().isError()).isTrue();

    List<String> reports = new CopyOnWriteArrayList<>();
    client.tool("count").progress(report -> reports.add(report.message())).call();
    assertThat(reports).containsExactly("Step 1", "Step 2", "Step 3");
  }
}
