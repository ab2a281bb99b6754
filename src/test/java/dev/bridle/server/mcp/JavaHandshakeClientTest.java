package dev.bridle.server.mcp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.ImageContent;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The official Java client for the revisions that begin with {@code initialize}. */
class JavaHandshakeClientTest {
  @ParameterizedTest
  @ValueSource(strings = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"})
  void overHttp(String revision) throws Exception {
    try (var served = ServedFixture.open()) {
      var transport =
          HttpClientStreamableHttpTransport.builder(served.url(""))
              .supportedProtocolVersions(List.of(revision))
              .build();

      assertThat(converse(transport)).isEqualTo(revision);
    }
  }

  @Test
  void overStdio() throws Exception {
    List<String> command = FixtureProcess.command();
    var server =
        ServerParameters.builder(command.getFirst()).args(command.subList(1, command.size()));
    var transport = new StdioClientTransport(server.build(), McpJsonDefaults.getMapper());

    assertThat(converse(transport)).isEqualTo(transport.protocolVersions().getLast());
  }

  /** Returns the revision that was spoken. */
  private static String converse(McpClientTransport transport) throws InterruptedException {
    var reports = new CountDownLatch(3);
    try (var client =
        McpClient.sync(transport).progressConsumer(_ -> reports.countDown()).build()) {
      String revision = client.initialize().protocolVersion();
      assertThat(client.ping()).isEqualTo(Map.of());
      assertThat(client.listTools().tools().getFirst().name()).isEqualTo("echo");

      var echo = CallToolRequest.builder("echo").arguments(Map.of("say", "é😀")).build();
      assertThat(((TextContent) client.callTool(echo).content().getFirst()).text())
          .isEqualTo("é😀");

      var picture = client.callTool(CallToolRequest.builder("picture").build());
      assertThat(((ImageContent) picture.content().getLast()).data())
          .isEqualTo(FixtureToolset.PIXEL.base64());
      assertThat(client.callTool(CallToolRequest.builder("fail").build()).isError()).isTrue();

      client.callTool(CallToolRequest.builder("count").progressToken("counting").build());
      assertThat(reports.await(FixtureToolset.PATIENCE.toSeconds(), SECONDS)).isTrue();
      return revision;
    }
  }
}
