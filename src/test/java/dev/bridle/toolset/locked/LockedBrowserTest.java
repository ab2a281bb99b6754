package dev.bridle.toolset.locked;

import static dev.bridle.testing.Served.PING;
import static dev.bridle.toolset.locked.LockedServer.ADA;
import static dev.bridle.toolset.locked.LockedServer.EVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Eventually;
import dev.bridle.testing.Presence;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.toolset.locked.LockedServer.Session;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ImageContent;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The eight tools, in a real browser. */
class LockedBrowserTest {
  @TempDir static Path data;
  private static Served served;

  @AutoClose private final Site site = new Site();
  @AutoClose private final Session session = Session.open(served, ADA);

  @BeforeAll
  static void serve() {
    try (var any = new Site()) {
      served = LockedServer.start(data, any, Map.of("BRIDLE_LOCKED_SCREENSHOT", "300KB"));
    }
  }

  @AfterAll
  static void nothingWasKept() throws IOException {
    served.close();
    try (var files = Files.walk(data)) {
      assertThat(files.filter(Files::isRegularFile)).isEmpty();
    }
  }

  @Test
  void theOfficialClientChecksAnApplicationWithExactlyEightTools() throws IOException {
    site.document("failed.js", "")
        .page(
            "app",
            """
            <script src="failed.js"></script><label>Name <input></label><div style="height:3000px">
            <button onclick="console.warn('saving'); fetch('missing');
              out.textContent = 'Hello ' + document.querySelector('input').value">Save</button>
            <p id="out"></p></div>\
            """);
    var transport =
        HttpClientStreamableHttpTransport.builder(served.url(""))
            .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + EVE))
            .build();
    try (var client = McpClient.sync(transport).requestTimeout(Duration.ofMinutes(1)).build()) {
      client.initialize();
      assertThat(client.listTools().tools())
          .map(McpSchema.Tool::name)
          .containsExactly(
              "browser_navigate",
              "browser_click",
              "browser_fill",
              "browser_wait",
              "browser_snapshot",
              "browser_screenshot",
              "browser_console_messages",
              "browser_network_errors");

      assertThat(text(client, "navigate", Map.of("url", site.url("app")))).contains("\"Name\" @1");
      text(client, "fill", Map.of("target", "@1", "value", "Ada"));
      assertThat(text(client, "click", Map.of("target", "text=Save"))).contains("Hello Ada");
      text(client, "wait", Map.of("text", "Hello Ada", "time_ms", 1));
      assertThat(text(client, "snapshot", Map.of())).contains("value=\"Ada\"");
      assertThat(text(client, "console_messages", Map.of())).contains("saving");
      assertThat(text(client, "network_errors", Map.of()))
          .containsPattern("missing failed 404")
          .doesNotContain("failed.js");

      CallToolResult picture = call(client, "screenshot", Map.of("full_page", true));
      byte[] png = Base64.getDecoder().decode(((ImageContent) picture.content().getLast()).data());
      assertThat(ImageIO.read(new ByteArrayInputStream(png)).getHeight()).isEqualTo(2000);
      assertThat(picture.content().getFirst().toString()).doesNotContain("workspace:");
    }
  }

  @Test
  void pagesReachOnlyTheAllowedOrigins() {
    var reached = new AtomicInteger();
    site.handle("forbidden", _ -> reached.incrementAndGet())
        .redirect("away", "{OTHER}/forbidden")
        .page(
            "app",
            """
            <img src="{OTHER}/forbidden"><iframe src="{OTHER}/forbidden"></iframe>
            <a href="{OTHER}/forbidden" target="_blank">Out</a>
            <script>fetch('{OTHER}/forbidden').catch(() => document.body.append('Refused'))</script>
            """);

    assertThat(navigate(site.otherUrl("forbidden"))).startsWith("BLOCKED");
    assertThat(navigate(site.url("away"))).startsWith("BLOCKED");
    navigate(site.url("app"));
    assertThat(session.call("browser_wait", "text", "Refused")).contains("As expected");
    assertThat(session.call("browser_network_errors")).contains(site.otherUrl("forbidden"));
    session.call("browser_click", "target", "text=Out");
    assertThat(reached).hasValue(0);
  }

  @Test
  void noScriptOfTheCallersRunsAndNoFileIsTouched() {
    site.page("app", "<p>Quiet</p><label>File <input type=file></label>");
    navigate(site.url("app"));
    String script = "document.body.append('Ran')";
    for (String url :
        List.of(
            "javascript:" + script,
            " Java\tScript:" + script,
            "data:text/html,<body><script>" + script + "</script>",
            "DATA:,Ran",
            "file://" + data,
            "view-source:" + site.url("app"),
            "blob:" + site.url("app"),
            "chrome://version",
            "about:blank")) {
      assertThat(navigate(url)).as(url).startsWith("BLOCKED: Only http and https");
    }
    assertThat(session.call("browser_wait", "script", script)).startsWith("INVALID_ARGUMENT");
    assertThat(session.call("browser_wait", "text", "Quiet", "script", script))
        .contains("no such argument: \"script\"");
    assertThat(session.call("browser_screenshot", "path", data + "/a.png"))
        .contains("no such argument: \"path\"");
    assertThat(session.call("browser_fill", "target", "label=File", "value", data.toString()))
        .contains("NOT_EDITABLE", "cannot be uploaded");
    assertThat(session.call("browser_snapshot")).contains("Quiet").doesNotContain("Ran");
  }

  @Test
  void nothingIsDownloaded() {
    site.download("report", "report.txt", "Figures".getBytes(UTF_8))
        .page("app", "<a href=report>Served</a> <a href='data:,Figures' download=a.txt>Made</a>");
    navigate(site.url("app"));
    for (String reply :
        List.of(
            session.call("browser_click", "target", "text=Served"),
            session.call("browser_click", "target", "text=Made"),
            navigate(site.url("report")))) {
      assertThat(reply).doesNotContain("workspace:", "Downloaded", "INTERNAL");
    }
  }

  @Test
  void sessionsShareNothingEvenUnderOneToken() {
    site.page(
            "login",
            "<script>document.cookie = 'user={TOKEN}'; localStorage.u = '{TOKEN}'</script>")
        .page(
            "who", "<body><script>document.body.append(document.cookie, localStorage.u)</script>");
    session.call("browser_navigate", "url", site.url("login"), "workspace", "shared");
    assertThat(navigate(site.url("who"))).contains("user=" + site.token());

    try (var second = Session.open(served.url("/mcp?workspace=shared"), ADA)) {
      assertThat(second.call("browser_navigate", "url", site.url("who"), "workspace", "shared"))
          .contains("undefined")
          .doesNotContain(site.token());
    }
  }

  @Test
  void deletingASessionEndsItsCallAndItsPage() throws Exception {
    Presence page = openPage(session);
    var waiting =
        CompletableFuture.supplyAsync(
            () -> session.call("browser_wait", "text", "Never", "timeout_ms", "60000"));

    assertThat(session.send("DELETE", "").statusCode()).isEqualTo(204);

    assertThat(waiting.get(30, SECONDS)).containsAnyOf("cancelled", "ended");
    assertThat(page.closes()).isTrue();
  }

  @Test
  void anIdleSessionExpiresWithItsPage() throws Exception {
    var limits = Map.of("BRIDLE_LOCKED_SESSION_IDLE", "1500ms", "BRIDLE_LOCKED_SESSIONS", "1");
    try (var brief = LockedServer.start(data, site, limits)) {
      Session idle = Session.open(brief, ADA);
      Presence page = openPage(idle);
      assertThat(idle.call("browser_wait", "text", "Open", "time_ms", "2000")).contains("expected");

      assertThat(page.closes()).isTrue();
      assertThat(idle.send("POST", PING).statusCode()).isEqualTo(404);
      Eventually.passes(() -> Session.open(brief, EVE));
    }
  }

  @Test
  void dialogsNeverBlockASession() {
    site.page(
        "app",
        """
        <button onclick="alert('Careful'); out.textContent = 'Answer ' + confirm('Sure?')">Go</button>
        <button onclick="setTimeout(alert, 1100, 'Late')">Later</button><p id="out"></p>\
        """);
    navigate(site.url("app"));

    assertThat(session.call("browser_click", "target", "text=Go"))
        .contains("Careful", "Sure?", "Dismissed the confirm", "Answer false")
        .doesNotContain("dialog tool");
    assertThat(session.call("browser_click", "target", "text=Go", "dialog", "accept"))
        .contains("Answer true");
    var heard = new StringBuilder(session.call("browser_click", "target", "text=Later"));
    while (!heard.toString().contains("Late\"")) {
      String snapshot = session.call("browser_snapshot");
      assertThat(snapshot).contains("Answer true");
      heard.append(snapshot);
    }
  }

  @Test
  void textLogsAndPicturesAreBounded() {
    site.page(
        "app",
        """
        <canvas width=600 height=600></canvas><script>
        const pen = document.querySelector('canvas').getContext('2d');
        const noise = pen.createImageData(600, 600);
        noise.data.forEach((_, i) => noise.data[i] = Math.random() * 256);
        pen.putImageData(noise, 0, 0);
        for (let i = 0; i < 1200; i++) {
          console.log('message ' + i);
          document.body.appendChild(document.createElement('p')).append('Paragraph number ' + i);
        }</script>\
        """);
    navigate(site.url("app"));

    String first = session.call("browser_snapshot", "max_tokens", "100000");
    assertThat(first).hasSizeLessThan(12_000).containsPattern("cursor: \\S+$");
    String cursor = first.substring(first.lastIndexOf(' ') + 1);
    assertThat(session.call("browser_snapshot", "cursor", cursor)).contains("Paragraph number");
    assertThat(session.call("browser_console_messages"))
        .containsPattern("^1,?000 messages \\(the log has dropped 200 older");
    assertThat(session.call("browser_screenshot")).startsWith("LIMIT_EXCEEDED");
    assertThat(session.call("browser_screenshot", "target", "text=Paragraph number 1199"))
        .startsWith("A picture");
  }

  private Presence openPage(Session in) throws InterruptedException {
    var page = new Presence(site);
    in.call("browser_navigate", "url", page.url());
    assertThat(page.isOpen()).isTrue();
    return page;
  }

  private String navigate(String url) {
    return session.call("browser_navigate", "url", url);
  }

  private static String text(McpSyncClient client, String tool, Map<String, Object> arguments) {
    return ((TextContent) call(client, tool, arguments).content().getFirst()).text();
  }

  private static CallToolResult call(McpSyncClient client, String tool, Map<String, Object> given) {
    var result =
        client.callTool(CallToolRequest.builder("browser_" + tool).arguments(given).build());
    assertThat(result.isError()).as(result.toString()).isNotEqualTo(true);
    return result;
  }
}
