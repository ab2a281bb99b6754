package dev.bridle.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DotEnvTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFMCP_HTTP_PORT=9000\r\n",
        "  export mcp_http_port = '9000'  # ours",
        "MCP_HTTP_PORT=9000 # ours",
        "MCP_HTTP_PORT=\"9000\"#ours",
        "MCP_HTTP_PORT: 9000",
        "set MCP_HTTP_PORT=9000",
        "$env:MCP_HTTP_PORT = \"9000\";",
        "MCP_HTTP_PORT=“9000”",
        "MCP_HTTP_PORT=1\n# MCP_HTTP_PORT=2\nMCP_HTTP_PORT=9000",
        "MCP_HTTP_PORT=9000\nNOTE=\"two\nMCP_HTTP_PORT=1\nlines\"",
        "NAME=\"never closed\nMCP_HTTP_PORT=\"9000\"",
        "EMPTY=\nMCP_HTTP_PORT=9000"
      })
  void readsALineHoweverItIsWritten(String text) throws IOException {
    assertThat(load(text.getBytes(UTF_8)).get(Keys.PORT)).isEqualTo(9000);
    assertThat(load(text.getBytes(UTF_16LE)).get(Keys.PORT)).isEqualTo(9000);
  }

  @Test
  void anOldEncodingMattersOnlyInAValueThatIsUsed() throws IOException {
    assertThat(load("# café\nMCP_HTTP_PORT=9000".getBytes(ISO_8859_1)).get(Keys.PORT))
        .isEqualTo(9000);
    assertThatThrownBy(() -> load("MCP_SCREENSHOT_DIR=café".getBytes(ISO_8859_1)))
        .hasMessageContainingAll("MCP_SCREENSHOT_DIR", "Save it as UTF-8");
  }

  private Settings load(byte[] content) throws IOException {
    Files.write(folder.resolve(".env"), content);
    return ZenKeys.load(List.of(), Map.of("HOME", folder.toString()), folder);
  }
}
