package dev.bridle.toolset.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.RealServer;
import dev.bridle.cli.Run;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Authors over stdio with the official client, and replays with no server. */
class AuthoringTest {
  private static final String PIN = "Zq9-pin-4471";

  @TempDir Path project;
  @AutoClose private final Site site = new Site();
  private McpSyncClient client;
  private String session;

  @BeforeEach
  void serveTheShop() {
    site.document(
        "index",
        """
        <title>Shop</title><label>Order <input id=order></label><input id=password type=password>
        <button onclick="state.textContent = password.value === '%s' ? 'Shipped ' + order.value + ' ' + password.value : 'Denied'">Show</button>
        <button>Delete order</button><a href="{OTHER}/index">Partner</a><p id=state></p>
        """
            .formatted(PIN));
  }

  @AfterEach
  void stopTheServer() {
    if (client != null) {
      client.closeGracefully();
    }
  }

  @Test
  void authorsRecoversPublishesAndReplays() throws Exception {
    JsonNode started = start();
    assertThat(client.listTools().tools()).hasSize(8);
    assertThat(started.at("/observation/elements").findValuesAsString("selector"))
        .contains("#order");

    JsonNode failed = perform("{'action':'click','selector':'#absent','timeout':500}");
    assertThat(failed.path("success").asBoolean() || failed.path("recorded").asBoolean()).isFalse();
    assertThat(
            perform("{'action':'type','selector':'#password','text':'typed-plainly'}")
                .path("error")
                .asString())
        .contains("environment reference");
    assertThat(perform("{'action':'click','text':'Delete order'}").path("error").asString())
        .contains("confirmation");
    assertThat(
            perform(
                    "{'action':'type','targetText':'Order','text':'{{order}}'}",
                    "variables",
                    Map.of("order", "A17"))
                .path("recorded")
                .asBoolean())
        .isTrue();
    perform("{'action':'type','selector':'#password','text':'{{env.SHOP_PIN}}'}");
    perform("{'action':'click','text':'Show'}");
    assertThat(
            perform("{'action':'extract','selector':'#state','as':'state'}")
                .path("result")
                .asString())
        .isEqualTo("Shipped A17 •••");
    assertThat(refused("browser_publish_flow", "path", "workflows/status.json"))
        .contains("assertion");
    assertThat(
            call(
                    "browser_verify",
                    "assertion",
                    json("{'action':'assert','selector':'#state','contains':'Shipped'}"))
                .path("success")
                .asBoolean())
        .isTrue();
    assertThat(refused("browser_publish_flow", "path", "../out.json")).contains("BLOCKED");
    assertThat(
            refused(
                "browser_publish_flow",
                "path",
                "workflows/status.json",
                "variables",
                Map.of("api_key", "x")))
        .contains("sensitive");
    assertThat(
            call(
                    "browser_publish_flow",
                    "path",
                    "workflows/status.json",
                    "variables",
                    Map.of("order", "A17"))
                .path("stepCount")
                .asInt())
        .isEqualTo(6);
    assertThat(call("browser_trace_get").findValuesAsString("kind"))
        .startsWith("session_started")
        .endsWith("published");
    call("browser_session_close");
    assertThat(refused("browser_observe")).contains("Unknown session");
    client.closeGracefully();
    assertThat(Path.of(started.path("tracePath").asString()))
        .content()
        .contains("session_closed", "[redacted]")
        .doesNotContain(PIN, "typed-plainly");

    for (Run.Result replay :
        List.of(
            bridle("bflow", "flow", "workflows/status.json", "--order=B2"),
            bridle("run", "workflows/status.json", "--param", "order=B2"))) {
      assertThat(replay.status()).as(replay.err()).isZero();
      assertThat(Json.parse(replay.out()).at("/data/state").asString()).isEqualTo("Shipped B2 •••");
    }
  }

  @Test
  void keepsToItsDomainsAndItsBudget() {
    start("maxSteps", 3);

    assertThat(
            perform("{'action':'goto','url':'%s'}".formatted(site.otherUrl("index")))
                .path("error")
                .asString())
        .contains("outside the allowed domains");
    assertThat(
            perform("{'action':'type','selector':'#order','text':'{{env.BRIDLE_LOG_LEVEL}}'}")
                .path("error")
                .asString())
        .contains("Bridle's own");
    JsonNode left = perform("{'action':'click','text':'Partner'}");
    assertThat(left.path("success").asBoolean()).isFalse();
    assertThat(left.at("/observation/visibleText").asString()).isEmpty();
    assertThat(refused("browser_perform", "step", json("{'action':'wait','durationMs':0}")))
        .contains("step limit");

    start("timeoutMs", 1000);
    Eventually.passes(
        () -> assertThat(result("browser_observe").content().toString()).contains("timed out"));
  }

  @Test
  void aProfileIsListedAndUsedOnlyAsACopyAndWithConsent() throws Exception {
    site.handle("who", request -> request.html("<p>User " + request.cookie("user")));
    site.handle(
        "in", request -> request.cookie("user", request.queryParam("as"), 3600).html("<p>In"));
    Files.createDirectories(project.resolve(".config/chromium/Default"));
    Files.writeString(
        project.resolve("in.json"),
        Json.text(
            json(
                "{'name':'in','steps':[{'action':'goto','url':'%s'}]}"
                    .formatted(site.url("in?as=ada")))));
    Run.Result direct =
        bridle("bflow", "flow", "in.json", "--profile=chromium-default", "--direct-profile");
    assertThat(direct.status()).as(direct.err()).isZero();
    start();

    assertThat(call("browser_profiles_list").toString())
        .contains("\"id\":\"chromium-default\"", "\"profileDirectory\":\"Default\"")
        .doesNotContain(project.toString());
    assertThat(
            refused(
                "browser_session_start",
                "goal",
                "g",
                "initialUrl",
                site.url("who"),
                "profile",
                "chromium-default"))
        .contains("confirmation");
    for (int i = 0; i < 2; i++) {
      assertThat(
              start(
                      "initialUrl",
                      site.url("who"),
                      "profile",
                      "chromium-default",
                      "profileAccessConfirmed",
                      true)
                  .at("/observation/visibleText")
                  .asString())
          .isEqualTo("User ada");
      perform("{'action':'goto','url':'%s'}".formatted(site.url("in?as=eve")));
      call("browser_session_close");
    }
  }

  @Test
  void replaysEveryKindOfStepMatcherAndFilter() throws Exception {
    site.resource("shop", "workflows/shop.html").document("inner", "<p class=note>From the frame");
    Files.writeString(project.resolve("all.json"), Site.resourceText("workflows/all.json"));

    Run.Result run = bridle("bflow", "run", "all.json", "--url=" + site.url("shop"), "--count=3");

    JsonNode result = Json.parse(run.out());
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(result.path("data"))
        .isEqualTo(Json.parse(Site.resourceText("workflows/all-data.json")));
    assertThat(result.path("steps").findValuesAsString("status"))
        .containsOnlyOnce("skipped", "fail");
    assertThat(project.resolve("output/data.csv")).content().contains("Kettle,/kettle,k1");
    assertThat(project.resolve("output/shot.png")).isNotEmptyFile();
    assertThat(project.resolve("output/page.pdf")).isNotEmptyFile();
    assertThat(project.resolve("output"))
        .isDirectoryContaining("glob:**flow-every-step-*-result.json")
        .isDirectoryContaining("glob:**-data.json");

    Files.writeString(
        project.resolve("bad.json"),
        "{\"name\":\"b\",\"steps\":[{\"action\":\"goto\",\"url\":\"{{a | shout}}\"},{\"action\":\"click\"}]}");
    Run.Result bad = bridle("bflow", "flow", "bad.json");
    assertThat(bad.status()).isEqualTo(2);
    assertThat(bad.err()).contains("Step 1", "no filter \"shout\"", "Step 2");
  }

  private JsonNode start(Object... more) {
    if (client == null) {
      List<String> command =
          new ArrayList<>(List.of("-c", "cd \"$0\" && exec \"$@\"", project.toString()));
      command.addAll(command("mcp", "--toolset", "authoring").command());
      var server = ServerParameters.builder("sh").args(command).env(environment()).build();
      client =
          McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
              .requestTimeout(Duration.ofMinutes(2))
              .build();
      client.initialize();
    }
    JsonNode started =
        call(
            "browser_session_start",
            Stream.concat(
                    Stream.of("goal", "Order status", "initialUrl", site.url("index")),
                    Stream.of(more))
                .toArray());
    session = started.path("sessionId").asString();
    return started;
  }

  private JsonNode perform(String step, Object... more) {
    return call(
        "browser_perform", Stream.concat(Stream.of("step", json(step)), Stream.of(more)).toArray());
  }

  private JsonNode call(String tool, Object... arguments) {
    return Json.parse(text(result(tool, arguments), false));
  }

  private String refused(String tool, Object... arguments) {
    return text(result(tool, arguments), true);
  }

  private static String text(CallToolResult result, boolean isError) {
    String text = ((TextContent) result.content().getFirst()).text();
    assertThat(Objects.equals(result.isError(), true)).as(text).isEqualTo(isError);
    assertThat(text).doesNotContain(PIN);
    return text;
  }

  private CallToolResult result(String tool, Object... arguments) {
    Map<String, Object> all = new HashMap<>();
    Agent.arguments(arguments).put("sessionId", session).forEachEntry(all::put);
    return client.callTool(CallToolRequest.builder(tool).arguments(all).build());
  }

  private Run.Result bridle(String... arguments) throws Exception {
    ProcessBuilder builder = command(arguments).directory(project.toFile());
    builder.environment().putAll(environment());
    return Run.start(builder, project).finish();
  }

  /** The headless shell cannot open a person's profile. */
  private ProcessBuilder command(String... arguments) {
    return RealServer.command(TestDriver.CHROMIUM, project.resolve("data"), arguments);
  }

  private Map<String, String> environment() {
    return Map.of(
        "SHOP_PIN",
        PIN,
        "BRIDLE_LOG_LEVEL",
        "warn",
        "HOME",
        project.toString(),
        "XDG_CONFIG_HOME",
        project.resolve(".config").toString());
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
