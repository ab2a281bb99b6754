package dev.bridle.cli;

import static dev.bridle.testing.Served.bearer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.config.KeyPolicy;
import dev.bridle.server.Tool;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.server.http.Route;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Presence;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One key tries every tool and route on what another has, knowing its workspace's name, refs,
 * cursor, files and subject. The attempts follow from the catalogue, so a new tool is tried too.
 */
class TenantsTest {
  private static final String WORKSPACE = "?workspace=shop";
  private static final String READ_LOGIN = "document.cookie + localStorage.user";

  @TempDir static Path data;
  private static Served served;
  private static Site site;
  private static ApiKeys keys;
  private static String ada;
  private static String eve;

  /** In all that is Ada's, and in nothing that Eve sends. */
  private static String mark;

  private static String cursor;
  private static String file;
  private static String ref;
  private static String subject;
  private static String pageBefore;
  private static final List<String> COOKIES_FROM_EVE = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void adaLogsIn() {
    site = new Site();
    mark = site.token();
    served =
        Served.with(
            data, Map.of("BRIDLE_AUTH_TOKEN", "sesame", "BRIDLE_POLICY_ALLOW_LOCAL_PAGES", "true"));
    keys = (ApiKeys) served.offer().options().access().keys();
    // Whatever a tool makes of Eve's arguments, her browser stays with this test's site.
    var home =
        new KeyPolicy(Map.of("allow_origins", "127.0.0.1:" + URI.create(site.url("")).getPort()));
    ada = keys.add("ada", new KeyPolicy(Map.of()));
    eve = keys.add("eve", home);
    subject = keys.identify(ada).orElseThrow().subject();
    site.download("bill", "bill.txt", mark.getBytes(UTF_8))
        .handle(
            "blank",
            request -> {
              COOKIES_FROM_EVE.add(String.valueOf(request.header("Cookie")));
              request.html("<p>Nothing here");
            })
        .document(
            mark,
            """
            <title>{TOKEN}</title><input aria-label="Note" value="{TOKEN}"><a href="bill">Bill</a>
            <script>document.cookie = 'user={TOKEN}'; localStorage.user = '{TOKEN}';
            console.log('{TOKEN}'); document.write('<p>{TOKEN} is signed in'.repeat(300))</script>
            """);
    rest(ada, "navigate", Json.object().put("url", site.url(mark)));
    rest(ada, "click", Json.object().put("target", "text=Bill"));
    file = "workspace://files/downloads/bill.txt";
    Eventually.passes(() -> assertThat(rest(ada, "files", Json.object())).contains(file));
    ref = "@1";
    pageBefore = page();
    cursor =
        Json.parse(rest(ada, "snapshot", Json.object().put("max_tokens", 100)))
            .path("cursor")
            .asString();
    served.post("/v1/session?workspace=" + mark, "", bearer(ada));
  }

  @AfterAll
  static void adaNoticedNothing() {
    try (var _ = served;
        var _ = site) {
      assertThat(COOKIES_FROM_EVE).noneMatch(cookie -> cookie.contains(mark));
      assertThat(rest(ada, "snapshot", Json.object().put("cursor", cursor))).contains(mark);
      assertThat(page()).isEqualTo(pageBefore);
      assertThat(rest(ada, "files", Json.object())).contains(file);
      assertThat(rest(ada, "evaluate", Json.object().put("script", READ_LOGIN)))
          .contains("user=" + mark + mark);
    }
  }

  @TestFactory
  Stream<DynamicTest> noToolShowsOrTouchesAnotherKeysWorkspace() {
    return tools().stream().map(tool -> DynamicTest.dynamicTest(tool.name(), () -> tryAsEve(tool)));
  }

  @Test
  void theSameAttemptsShowTheirOwnerAllOfIt() {
    List<String> telling =
        tools().stream()
            .filter(tool -> tool.is(Tool.Trait.READ_ONLY) || tool.name().equals("files"))
            .filter(tool ->
                attempts(tool).stream()
                    .filter(
                        arguments -> !arguments.path("action").asString("").matches("keep|delete"))
                    .limit(tool.name().equals("snapshot") || tool.name().equals("read") ? 1 : 100)
                    .anyMatch(arguments -> tells(rest(ada, tool.name(), arguments))))
            .map(Tool::name)
            .toList();
    assertThat(telling).contains("snapshot", "read", "logs", "files");
  }

  @Test
  void noRouteShowsAnotherKeysAffairs() {
    List<String> open = new ArrayList<>();
    for (Route route : served.server().routes()) {
      String path = route.path().replaceAll("[{<][^}>]*[}>]", "shop") + WORKSPACE;
      var anonymous = served.send(route.method().name(), path, "");
      var asEve = served.send(route.method().name(), path, "", bearer(eve));
      assertThat(anonymous.body() + asEve.body()).as(path).doesNotContain(mark, "key:ada");
      switch (route.audience()) {
        case PUBLIC -> {
          if (route.path().matches(".*/\\{holder}/\\{name}|/admin/events|/(live|handoff)/.*")) {
            assertThat(asEve.statusCode()).as("a link with no signature").isEqualTo(403);
          } else {
            open.add(route.path());
          }
        }
        case CALLERS -> assertThat(anonymous.statusCode()).as(path).isEqualTo(401);
        case OWNER, COMMAND_LINE ->
            assertThat(List.of(anonymous.statusCode(), asEve.statusCode()))
                .as(path)
                .containsExactly(401, 403);
      }
    }
    open.removeIf(path -> path.matches("/|/dashboard.*|/console/.*|/admin/sign-in"));
    assertThat(open)
        .allMatch(path ->
            path.matches("/health|/ready|/started|/info|/browser/openapi.*|/\\.well-known/.*"));
  }

  @Test
  void anMcpSessionIsOfNoUseToAnotherKey() {
    String id =
        served
            .post("/mcp", Served.INITIALIZE, bearer(ada))
            .headers()
            .firstValue("Mcp-Session-Id")
            .orElseThrow();
    assertThat(List.of(ada, eve, "sesame"))
        .map(token ->
            served
                .post("/mcp", Served.PING, "Authorization", "Bearer " + token, "Mcp-Session-Id", id)
                .statusCode())
        .containsExactly(200, 404, 404);
  }

  @Test
  void aWorkspacesNameLeadsNowhereElse() {
    for (String name : List.of("..", "../shop", "%2e%2e%2fshop", subject + "/shop")) {
      assertThat(served.post("/v1/files?workspace=" + name, "", bearer(eve)).statusCode())
          .isEqualTo(400);
    }
    assertThat(rest("sesame", "files", Json.object())).doesNotContain(file);
  }

  @Test
  void onlyTheOwnerMayOpenLocalPages() throws IOException {
    Path page = Files.writeString(data.resolve("local.html"), "<p>On this machine");
    ObjectNode local = Json.object().put("url", page.toUri().toString());
    assertThat(rest(ada, "navigate", local)).contains("BLOCKED");
    assertThat(rest(ada, "tabs", local.deepCopy().put("action", "new"))).contains("BLOCKED");
    assertThat(rest("sesame", "navigate", local)).contains("On this machine");
  }

  @Test
  void aKeysLimitsOnBrowsersAndTabsAreItsOwn() {
    String small = keys.add("small", new KeyPolicy(Map.of("max_workspaces", "1", "max_tabs", "1")));
    ObjectNode blank = Json.object().put("url", "about:blank");
    assertThat(rest(small, "navigate", blank)).doesNotContain("error");
    assertThat(rest(small, "tabs", Json.object().put("action", "new"))).contains("LIMIT_EXCEEDED");
    assertThat(served.post("/v1/navigate", Json.text(blank), bearer(small)).body())
        .contains("LIMIT_EXCEEDED");
    assertThat(served.post("/v1/navigate", Json.text(blank), bearer("sesame")).statusCode())
        .isEqualTo(200);
    rest(small, "session", Json.object().put("action", "close"));
    assertThat(served.post("/v1/navigate", Json.text(blank), bearer(small)).statusCode())
        .isEqualTo(200);
  }

  @Test
  void revokingAKeyEndsItsCallsAndClosesItsPages() throws Exception {
    String brief = keys.add("brief", new KeyPolicy(Map.of()));
    String link = Json.parse(rest(brief, "screenshot", Json.object())).at("/file/url").asString();
    assertThat(served.get(link).statusCode()).isEqualTo(200);
    var page = new Presence(site);
    var waiting = new CountDownLatch(1);
    site.handle("waiting", _ -> waiting.countDown());
    rest(brief, "navigate", Json.object().put("url", page.url()));
    ObjectNode forEver =
        Json.object().put("script", "(fetch('waiting'), false)").put("timeout_ms", 100_000);
    var call = CompletableFuture.supplyAsync(() -> rest(brief, "expect", forEver));
    assertThat(waiting.await(30, SECONDS)).isTrue();
    assertThat(page.isOpen()).isTrue();

    keys.revoke("brief");

    assertThat(call.get(30, SECONDS)).contains("cancelled");
    assertThat(page.closes()).isTrue();
    assertThat(served.get(link).body()).contains("no longer holds");
  }

  private static void tryAsEve(Tool tool) {
    rest(eve, "handoff", Json.object().put("reason", "Earlier attempts").put("cancel", true));
    assertThat(rest(eve, "navigate", Json.object().put("url", site.url("blank"))))
        .contains("Nothing here");
    boolean overMcp = false;
    for (ObjectNode arguments : attempts(tool)) {
      overMcp = !overMcp;
      String reply =
          overMcp
              ? served
                  .post("/mcp?tools=all", Served.toolCall(tool.name(), arguments), bearer(eve))
                  .body()
              : rest(eve, tool.name(), arguments);
      assertThat(tells(reply)).as("%s gave %s", arguments, reply).isFalse();
      assertThat(reply).as("%s", arguments).doesNotContain("INTERNAL");
      // Eve's journal holds the baits that she sent herself.
      if (!tool.name().equals("journal")
          && !arguments.toString().contains("bill")
          && !arguments.toString().contains(subject)) {
        assertThat(reply).as("%s", arguments).doesNotContain("bill.txt", subject);
      }
    }
  }

  /** Each verb of the tool twice, for both doors, and then each text argument with each bait. */
  private static List<ObjectNode> attempts(Tool tool) {
    JsonNode properties = tool.input().path("properties");
    ObjectNode base = Json.object().put("workspace", "shop").put("timeout_ms", 2000);
    tool.input()
        .path("required")
        .forEach(name -> base.set(name.asString(), plausible(name.asString(), properties)));
    List<ObjectNode> verbs = new ArrayList<>(List.of(base));
    for (String name : List.of("action", "kind")) {
      properties
          .path(name)
          .path("enum")
          .forEach(verb -> verbs.add(base.deepCopy().set(name, verb)));
    }
    List<ObjectNode> attempts = new ArrayList<>();
    verbs.forEach(verb -> attempts.addAll(List.of(verb, verb)));
    attempts.add(base.deepCopy().put("cursor", cursor));
    for (var property : properties.properties()) {
      String name = property.getKey();
      // A filename would name a file of Eve's own after the bait, and so fail later lists.
      if (property.getValue().path("type").asString("").equals("string")
          && !name.equals("filename")
          && !property.getValue().has("enum")
          && !List.of("url", "workspace", "cursor", "script").contains(name)) {
        for (String bait : List.of(ref, file, subject)) {
          // Short, since Eve's page will never show what some tools now wait for.
          attempts.add(base.deepCopy().put(name, bait).put("timeout_ms", 150));
        }
      }
    }
    return attempts;
  }

  private static JsonNode plausible(String name, JsonNode properties) {
    JsonNode choices = properties.path(name).path("enum");
    return switch (name) {
      case "steps" -> Json.parse("[{\"tool\":\"snapshot\",\"args\":{\"workspace\":\"shop\"}}]");
      case "url" -> Json.parse(Json.quote(site.url("blank")));
      case "script" -> Json.parse(Json.quote(READ_LOGIN));
      default -> choices.isEmpty() ? Json.parse(Json.quote(ref)) : choices.get(0);
    };
  }

  private static boolean tells(String reply) {
    return reply.contains(mark)
        || reply.contains(Base64.getEncoder().encodeToString(mark.getBytes(UTF_8)));
  }

  private static List<Tool> tools() {
    return served.offer().toolset().tools();
  }

  private static String page() {
    String script = "[performance.timeOrigin, scrollY, document.querySelector('input').value]";
    return Json.parse(rest(ada, "evaluate", Json.object().put("script", script)))
        .required("text")
        .asString();
  }

  private static String rest(String token, String tool, ObjectNode arguments) {
    return served.post("/v1/" + tool + WORKSPACE, Json.text(arguments), bearer(token)).body();
  }
}
