package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Json;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The four sections of files: their listings, their items, and keep_file. */
class SectionsTest extends FileContract {
  @Test
  void listingsNeedNoBrowserAndShowOnlyTheirOwnWorkspace() throws IOException {
    place("files", "a.txt", new byte[3]);
    place("recordings", "rec.mp4", new byte[5]);

    JsonNode root = list("");
    assertThat(root.propertyNames()).containsExactly("workspace", "count", "files", "folders");
    assertThat(root.path("count").asInt()).isEqualTo(1);
    assertThat(root.at("/files/0/url").asString()).isEqualTo("/kept/%s/a.txt", client.workspace());
    assertThat(root.at("/files/0/created").asLong())
        .isBetween(System.currentTimeMillis() - 600_000, System.currentTimeMillis());
    assertThat(root.path("folders").valueStream())
        .map(folder ->
            folder.path("name").asString() + folder.path("count") + folder.path("uri").asString())
        .containsExactly(
            "screenshots0workspace://files/screenshots",
            "recordings1workspace://files/recordings",
            "downloads0workspace://files/downloads");
    JsonNode recordings = list("recordings");
    assertThat(recordings.propertyNames())
        .containsExactly("workspace", "folder", "uri", "count", "files");
    assertThat(recordings.at("/files/0/keep_with").asString())
        .isEqualTo("keep_file(\"workspace://files/recordings/rec.mp4\")");
    assertThat(list("downloads").path("browser").asBoolean(true)).isFalse();
    assertThat(another().read("workspace://files", "/files").path("files")).isEmpty();
    assertThat(served.get("/files").statusCode()).isEqualTo(400);
  }

  @Test
  void keepingMovesAFileAndNumbersAClashOrAFoldersName() throws IOException {
    place("files", "a b.png", new byte[] {1});
    place("screenshots", "a b.png", new byte[] {2, 2});
    place("recordings", "downloads", new byte[] {3});

    JsonNode kept = keep("workspace://files/screenshots/a%20b.png").fields();

    assertThat((JsonNode) ((ObjectNode) kept).deepCopy().remove(List.of("created", "url")))
        .isEqualTo(
            Client.object(
                "kept", true,
                "from", "workspace://files/screenshots/a%20b.png",
                "uri", "workspace://files/a%20b%20%281%29.png",
                "name", "a b (1).png",
                "size", 2));
    assertThat(kept.path("created").asLong()).isPositive();
    assertThat(follow(kept)).containsExactly(2, 2);
    assertThat(keep("workspace://files/recordings/downloads").fields().path("name").asString())
        .isEqualTo("downloads (1)");
    assertThat(names("screenshots")).isEmpty();
    assertThat(names("recordings")).isEmpty();
    assertThat(names("")).hasSize(3);

    Client.Answer gone = keep("workspace://files/screenshots/a%20b.png");
    assertThat(gone.error()).contains("has no file");
    assertThat(gone.status()).isIn(0, 404);
    Client.Answer wrong = keep("workspace://files/flows/a");
    assertThat(wrong.error()).contains("screenshots");
    assertThat(wrong.status()).isIn(0, 400);
  }

  @Test
  void aDownloadIsToldOfAndGoesWithItsBrowserUnlessItIsKept() throws IOException {
    place("files", "report.csv", "old".getBytes(UTF_8));
    site.download("report", "report.csv", "a,b".getBytes(UTF_8));
    open("");

    JsonNode went = client.call("navigate", "url", site.url("report"));

    String uri = "workspace://files/downloads/report.csv";
    assertThat(went.path("notes").toString()).contains("Downloaded " + uri);
    JsonNode downloads = list("downloads");
    assertThat(downloads.path("browser").asBoolean()).isTrue();
    assertThat(follow(downloads.at("/files/0"))).asString(UTF_8).isEqualTo("a,b");
    assertThat(keep(uri).fields().path("name").asString()).isEqualTo("report.csv");
    assertThat(names("downloads")).containsExactly("report.csv");

    client.call("open_session", "fresh", true);
    assertThat(names("downloads")).isEmpty();
    download("next.txt", "x");
    client.call("end_browser");
    assertThat(names("downloads")).isEmpty();
    assertThat(follow(list("").at("/files/0"))).asString(UTF_8).isEqualTo("a,b");
  }

  @Test
  void overMcpAnItemIsItsBytesAndAVideoItsEntry() throws IOException {
    place("files", "100% a+b.csv", "a,b".getBytes(UTF_8));
    place("files", "a.pdf", new byte[] {1});
    place("screenshots", "s.png", new byte[] {2});
    place("recordings", "r.mp4", new byte[] {3});
    String csv = "workspace://files/100%25%20a%2Bb.csv";

    try (McpSyncClient mcp = client.connect()) {
      var blob = (McpSchema.BlobResourceContents) read(mcp, csv);
      assertThat(blob.mimeType()).isEqualTo("text/csv");
      assertThat(Base64.getDecoder().decode(blob.blob())).asString(UTF_8).isEqualTo("a,b");
      var video = (McpSchema.TextResourceContents) read(mcp, "workspace://files/recordings/r.mp4");
      assertThat(follow(Json.parse(video.text()))).containsExactly(3);
      assertThatThrownBy(() -> read(mcp, "workspace://files/downloads/no"))
          .hasMessageContaining("has no file");

      assertThat(((McpSchema.TextContent) fallback(mcp, csv)).text()).isEqualTo("a,b");
      assertThat(((McpSchema.TextContent) fallback(mcp, "workspace://files/a.pdf")).text())
          .contains("\"binary\":true", "application/pdf");
      assertThat(fallback(mcp, "workspace://files/screenshots/s.png"))
          .isInstanceOfSatisfying(
              McpSchema.ImageContent.class, image -> assertThat(image.data()).isEqualTo("Ag=="));
      assertThat(mcp.listResourceTemplates().resourceTemplates())
          .map(McpSchema.ResourceTemplate::uriTemplate)
          .contains("workspace://files/{name}", "workspace://files/downloads/{name}");
      assertThat(mcp.listTools().tools())
          .map(McpSchema.Tool::name)
          .filteredOn(name -> name.contains("file"))
          .containsExactlyInAnyOrder("upload_file", "keep_file");
    }
  }

  private static McpSchema.ResourceContents read(McpSyncClient mcp, String uri) {
    return mcp.readResource(McpSchema.ReadResourceRequest.builder(uri).build())
        .contents()
        .getFirst();
  }

  private static McpSchema.Content fallback(McpSyncClient mcp, String uri) {
    return mcp.callTool(Client.request("read_resource", Client.object("uri", uri)))
        .content()
        .getLast();
  }
}
