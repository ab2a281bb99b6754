package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Examples;
import dev.bridle.testing.Examples.Example;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The toolset's skill: how it is served, and that its examples work. */
class SkillTest {
  private static final String ROOT = "skill://selenium-flow/";
  private static final List<String> FILES =
      List.of(
          "SKILL.md",
          "references/WORKSPACES.md",
          "references/READING_PAGES.md",
          "references/INTERACTION.md",
          "references/TROUBLESHOOTING.md",
          "references/CONFIGURATION.md",
          "references/FLOWS.md",
          "references/SECRETS.md",
          "references/SITE_DATA.md");

  @TempDir static Path data;
  @AutoClose static Served served;
  @AutoClose static Site shop;

  @BeforeAll
  static void serve() throws IOException {
    shop = new Site();
    Examples.openShop(shop, data.resolve("secrets"));
    served =
        WorkspaceContract.start(
            TestDriver.HEADLESS_SHELL,
            data,
            Map.of("BRIDLE_SECRETS_DIRS", data.resolve("secrets").toString()));
  }

  static List<String> files() {
    return FILES;
  }

  @ParameterizedTest
  @MethodSource("files")
  void everyExampleWorks(String file) {
    try (McpSyncClient client = Client.connect(served, "/mcp?workspace=w" + FILES.indexOf(file))) {
      for (Example example : Examples.in(read(client, ROOT + file), shop)) {
        if (example.word().equals("read")) {
          example.check(read(client, example.rest()));
        } else {
          Client.Answer answer =
              Client.answer(client.callTool(Client.request(example.word(), example.arguments())));
          assertThat(answer.error()).as(example.toString()).isEmpty();
          example.check(Json.text(answer.fields()));
        }
      }
    }
  }

  @Test
  void theManifestAndTheExtensionDescribeTheBytesThatAreServed() throws Exception {
    // No workspace is named.
    try (McpSyncClient client = Client.connect(served, "/mcp")) {
      JsonNode manifest = Json.parse(read(client, ROOT + "_manifest"));
      JsonNode entry =
          ask(served, "skills/get", Client.object("uri", ROOT + "SKILL.md")).at("/result/skill");
      assertThat(ask(served, "skills/list", Json.object()).at("/result/skills"))
          .containsExactly(entry);
      assertThat(manifest.path("skill").asString()).isEqualTo("selenium-flow");
      assertThat(entry.at("/frontmatter/name").asString()).isEqualTo("selenium-flow");
      assertThat(manifest.path("files")).hasSameSizeAs(FILES);
      assertThat(client.listResources().resources().stream().map(McpSchema.Resource::uri))
          .containsAll(FILES.stream().map(ROOT::concat).toList());
      for (int i = 0; i < FILES.size(); i++) {
        String file = FILES.get(i);
        byte[] bytes = read(client, ROOT + file).getBytes(UTF_8);
        String hash =
            "sha256:"
                + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        assertThat(manifest.path("files").get(i))
            .isEqualTo(Client.object("path", file, "size", bytes.length, "hash", hash));
        assertThat(entry.path("resources").get(i))
            .isEqualTo(Client.object("uri", ROOT + file, "digest", hash, "size", bytes.length));
      }
      assertThat(read(client, ROOT + "SKILL.md")).contains(FILES.subList(1, FILES.size()));
    }
    assertThat(served.post("/mcp", Served.INITIALIZE).body())
        .contains("io.modelcontextprotocol/skills");
  }

  @Test
  void aSettingRemovesIt(@TempDir Path other) {
    try (Served without =
        WorkspaceContract.start(TestDriver.HEADLESS_SHELL, other, Map.of("MCP_SKILL", "false"))) {
      assertThat(without.post("/mcp", Served.INITIALIZE).body()).doesNotContain("skills");
      assertThat(ask(without, "resources/list", Json.object()).toString())
          .contains("workspace://current")
          .doesNotContain("skill://");
      assertThat(ask(without, "skills/list", Json.object()).at("/error/code").asInt())
          .isEqualTo(-32601);
      assertThat(
              ask(without, "resources/read", Client.object("uri", ROOT + "SKILL.md")).has("error"))
          .isTrue();
    }
  }

  private static JsonNode ask(Served server, String method, ObjectNode params) {
    ObjectNode request =
        Client.object("jsonrpc", "2.0", "id", 1, "method", method, "params", params);
    return Json.parse(server.post("/mcp", Json.text(request)).body());
  }

  private static String read(McpSyncClient client, String uri) {
    var contents =
        client.readResource(McpSchema.ReadResourceRequest.builder(uri).build()).contents();
    return ((McpSchema.TextResourceContents) contents.getFirst()).text();
  }
}
