package dev.bridle.toolset.admin;

import static dev.bridle.toolset.admin.Deployment.PREFIX;
import static dev.bridle.toolset.admin.Deployment.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.server.Node;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tool show, and its page inside the official host bridge. */
class AppsTest {
  private static final String RENDERS =
      "{\"extensions\":{\"io.modelcontextprotocol/ui\":{\"mimeTypes\":[\"text/html;profile=mcp-app\"]}}}";
  private static final String LIST = "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"tools/list\"}";

  private static String host;

  private final String name = "chat-" + UUID.randomUUID().toString().substring(30);
  private final String named = "?workspace=" + name;
  private final Site chat = new Site();
  private Deployment server = Deployment.shared();

  @BeforeAll
  static void bundleTheHost() throws Exception {
    host =
        Node.run(
            List.of(
                "-p",
                "require('esbuild').buildSync({entryPoints: ['apps-host.js'], bundle: true, write: false}).outputFiles[0].text"));
  }

  @AfterEach
  void leave() {
    chat.close();
    Deployment.shared().tool(name, "session", "action", "forget");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/mcp/workspace"})
  void isListedOnlyToHostsThatRenderApps(String door) {
    assertThat(listed(door, "{}")).doesNotContain("\"show\",\"description");
    assertThat(listed(door, RENDERS))
        .contains(door.equals("/mcp") ? "ui://bridle/component" : "ui://selenium-flow/component");
    String stateless =
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\",\"params\":{\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\",\"io.modelcontextprotocol/clientCapabilities\":"
            + RENDERS
            + "}}}";
    assertThat(
            post(door, stateless, "Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/list")
                .body())
        .contains("/component");
  }

  @Test
  void theSettingRemovesIt() {
    try (var without = new Deployment(Map.of("BRIDLE_MCP_APPS", "false"))) {
      server = without;
      assertThat(listed("/mcp/workspace", RENDERS))
          .contains("open_session")
          .doesNotContain("ui://");
      assertThat(
              post("/mcp", Served.toolCall("show", Agent.arguments("uri", "flow://flows"))).body())
          .contains("There is no tool");
    }
  }

  @Test
  void whatIsTooLargeIsRefused() {
    server.json(
        "PUT",
        "/admin/workspaces/" + name + "/flows/big",
        "yaml",
        "description: " + "a".repeat(100_000) + "\nsteps: [{tool: press, args: {key: a}}]");
    assertThat(
            post("/mcp", Served.toolCall("show", Agent.arguments("uri", "flow://flows/big")))
                .body())
        .contains("too large to show", "\"isError\":true")
        .hasSizeLessThan(1000);
  }

  @Test
  void drawsEveryResourceOfTheWorkspaceToolset() {
    server.json("POST", "/browser" + named, "url", server.site.url("shop"), "capture", true);
    server.json("POST", "/browser/interact/click" + named, "selector", Map.of("css", "#find"));
    server.json("POST", "/browser/screenshot" + named, "filename", "shop.png");
    server.json("POST", "/browser/save-site-data" + named);
    server.json(
        "PUT",
        "/flows/look" + named,
        "description",
        Person.MARKUP,
        "steps",
        List.of(Map.of("tool", "extract", "args", Map.of("selector", Map.of("css", "h1")))));
    try (Person person = inChat("/mcp/workspace")) {
      shows(person, "workspace://current", "context", "Capturing");
      shows(person, "workspace://site-data/127.0.0.1", "site", "cart");
      shows(person, "workspace://site-data", "sites", "1 cookie");
      shows(person, "flow://flows/look", "flow", "extract");
      shows(person, "flow://schema", "document", "json-schema.org");
      shows(person, "skill://selenium-flow/SKILL.md", "document", "open_session");
      shows(person, "workspace://nothing", "error", "There is no resource");
      drawsWhatBothToolsetsHave(person, "shop.png");
    }
  }

  @Test
  void drawsEveryResourceOfBridlesOwn() {
    server.tool(name, "capture", "action", "start");
    server.lookUp(name);
    server.tool(name, "logins", "action", "save");
    String shot = server.tool(name, "screenshot").at("/file/uri").asString().replaceAll(".*/", "");
    server.tool(name, "flow", "action", "save", "name", "look", "description", Person.MARKUP);
    try (Person person = inChat("/mcp")) {
      shows(person, "workspace://current", "context", "1280x720");
      shows(person, "workspace://site-data", "sites", "1 cookie · 1 stored item");
      drawsWhatBothToolsetsHave(person, shot);
    }
  }

  @Test
  @Tag("full")
  void withAPublicAddressTheFrameFollowsLinksThereAndOpensThemThroughTheHost() {
    try (var proxy = new Site()) {
      String base = proxy.url("public");
      try (var behind = new Deployment(Map.of("BRIDLE_PUBLIC_BASE_URL", base))) {
        server = behind;
        server.json("POST", "/browser" + named, "url", server.site.url("shop"));
        server.json("POST", "/browser/print" + named, "format", "html", "filename", "shop.html");
        String read =
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"resources/read\",\"params\":{\"uri\":\"ui://selenium-flow/component\"}}";
        assertThat(
                Json.parse(post("/mcp/workspace", read).body())
                    .at("/result/contents/0/_meta/ui/csp")
                    .toString())
            .isEqualTo("{\"resourceDomains\":[\"" + base.replaceFirst("(?<=\\d)/.*", "") + "\"]}");
        try (Person person = inChat("/mcp/workspace")) {
          shows(person, "workspace://files/shop.html", "file", "No preview");
          person.does("click target: link \"Open\"\nexpect text: \"Asked to open " + base + "\"");
        }
      }
    }
  }

  private void drawsWhatBothToolsetsHave(Person person, String shot) {
    shows(person, "secret://secrets", "secrets", "back office");
    shows(person, "workspace://console?level=warn", "console", "Looking up " + Person.MARKUP);
    shows(person, "flow://flows", "flows", Person.MARKUP);
    person.does(
        "click target: text=look\nexpect text: \"flow://flows/look\"\nclick target: button \"Back\"\nexpect gone: \"flow://flows/look\"");
    shows(person, "workspace://network", "network", "404");
    person
        .audit("app-network", "css=body.embedded")
        .does("click target: text=/stock\nexpect text: Response headers");
    shows(person, "workspace://files/screenshots/" + shot, "file", shot);
    shows(person, "workspace://files", "files", "Screenshots (1)");
    person
        .does(
            "click target: text=Screenshots (1)\nexpect target: 'css=.face img[src^=\"data:image/png\"]'")
        .audit("app-folder", "css=body.embedded");
    String seen =
        "[document.documentElement.dataset.theme, document.querySelectorAll('marquee').length, innerHeight === document.body.offsetHeight].join()";
    Eventually.passes(() ->
        assertThat(
                person
                    .agent()
                    .fields("evaluate", "target", "css=body.embedded", "script", seen)
                    .path("result")
                    .asString())
            .isEqualTo("dark,0,true"));
  }

  private static void shows(Person person, String uri, String component, String text) {
    assertThat(person.asks("show(" + Json.quote(uri) + ")").asString())
        .as(uri)
        .isEqualTo(component);
    person.agent().call("expect", "text", text, "timeout_ms", 30_000);
  }

  /** A real host calls the server from its own back end, and so does this one. */
  private Person inChat(String door) {
    chat.handle("host.js", request -> request.contentType("text/javascript").result(host))
        .document("chat", Site.resourceText("console/chat.html"))
        .handle(
            "mcp",
            request -> {
              String[] headers =
                  request.headerMap().entrySet().stream()
                      .filter(header -> header.getKey().matches("(?i)mcp-.*"))
                      .flatMap(header -> Stream.of(header.getKey(), header.getValue()))
                      .toArray(String[]::new);
              var reply = send(request.method().name(), door, request.body(), headers);
              reply
                  .headers()
                  .firstValue("Mcp-Session-Id")
                  .ifPresent(id -> request.header("Mcp-Session-Id", id));
              request
                  .status(reply.statusCode())
                  .contentType("application/json")
                  .result(reply.body().getBytes(StandardCharsets.UTF_8));
            });
    return new Person(TestDriver.HEADLESS_SHELL).opens(chat.url("chat"));
  }

  private String listed(String door, String capabilities) {
    String id =
        post(door, Served.INITIALIZE.replace("}}", ",\"capabilities\":" + capabilities + "}}"))
            .headers()
            .firstValue("Mcp-Session-Id")
            .orElseThrow();
    return post(door, LIST, "Mcp-Session-Id", id).body();
  }

  private HttpResponse<String> post(String door, String body, String... headers) {
    return send("POST", door, body, headers);
  }

  private HttpResponse<String> send(String method, String door, String body, String... headers) {
    return server.served.send(
        method,
        PREFIX + door + named,
        body,
        Stream.of(headers, Served.bearer(TOKEN)).flatMap(Stream::of).toArray(String[]::new));
  }
}
