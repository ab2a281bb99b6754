package dev.bridle.toolset.admin;

import static dev.bridle.toolset.admin.Deployment.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.config.KeyPolicy;
import dev.bridle.config.Keys;
import dev.bridle.file.FileUri;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.store.sqlite.SqliteStore;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import java.time.InstantSource;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The routes under /admin, as a program uses them. */
class AdminRoutesTest {
  private final Deployment server = Deployment.shared();
  private final String name = "w" + UUID.randomUUID();
  private final String at = "/admin/workspaces/" + name;

  @AfterEach
  void forget() {
    server.tool(name, "session", "action", "forget");
  }

  @Test
  void thePageNeedsNoCredentialsAndMayLoadNothingFromElsewhere() {
    var page = server.served.get(PREFIX + "/dashboard/workspaces/a");
    assertThat(page.body()).contains("<base href=\"./../../\">");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
        .doesNotContain("unsafe", "http");
    assertThat(server.served.get(PREFIX).headers().firstValue("Location")).contains("bridle/");
    String tag =
        server.served.get(PREFIX + "/console/admin.js").headers().firstValue("ETag").orElseThrow();
    assertThat(server.served.get(PREFIX + "/console/admin.js", "If-None-Match", tag).statusCode())
        .isEqualTo(304);
    assertThat(server.served.get(PREFIX + "/console/other.js").statusCode()).isEqualTo(404);
    assertThat(server.served.get(PREFIX + "/admin/workspaces").body())
        .isEqualTo("{\"error\":\"unauthorized\"}");
  }

  @Test
  void othersMayFrameItOnlyBySetting() {
    try (var other =
        new Deployment(
            Map.of(
                "BRIDLE_SECURITY_FRAME_ANCESTORS",
                "'self' https://Portal.example/",
                "BRIDLE_GRID_CONSOLE_URL",
                "http://127.0.0.1:4444/ui/"))) {
      assertThat(
              other
                  .served
                  .get(PREFIX + "/")
                  .headers()
                  .firstValue("Content-Security-Policy")
                  .orElseThrow())
          .contains("frame-src 'self' blob: http://127.0.0.1:4444;")
          .endsWith("frame-ancestors 'self' https://portal.example");
    }
    assertThatThrownBy(() ->
            Served.settings(
                server.data, Map.of("BRIDLE_SECURITY_FRAME_ANCESTORS", "a.example; script-src *")))
        .hasMessageContaining("security.frame_ancestors");
  }

  @Test
  void theListIsPushedToWhoeverHasItsSignedLink() throws Exception {
    String link = server.json("GET", "/admin/workspaces").path("events_url").asString();
    assertThat(server.served.get(link.replace("sig=", "sig=0")).statusCode()).isEqualTo(403);
    assertThat(server.served.get(PREFIX + "/admin/events").statusCode()).isEqualTo(403);
    try (var events = new Events(server.served.url(link))) {
      assertThat(events.until(_ -> true).has("events_url")).isFalse();
      server.tool(name, "navigate", "url", server.site.url("shop"));
      events.until(event ->
          event
              .path("workspaces")
              .valueStream()
              .anyMatch(row ->
                  row.path("key").asString().equals(name)
                      && row.path("title").asString("").equals(Deployment.TITLE)));
    }
    JsonNode row = server.row(name);
    assertThat(row.propertyNames())
        .contains(
            "browser",
            "url",
            "window",
            "live",
            "started",
            "recording",
            "capture",
            "counts",
            "flows_count",
            "opened_by");
    assertThat(row.path("live").asBoolean()).isTrue();
    assertThat(server.row(name).path("used")).as("looking is no use").isEqualTo(row.path("used"));
  }

  @Test
  void endClosesTheBrowserKeepsThePageAndTellsTheAgent() {
    assertThat(server.send("DELETE", at + "/session").statusCode()).isEqualTo(404);
    server.tool(name, "navigate", "url", server.site.url("shop"));
    server.json("DELETE", at + "/session");
    assertThat(server.row(name).path("live").asBoolean()).isFalse();
    Eventually.passes(() ->
        assertThat(server.row(name).path("url").asString("")).isEqualTo(server.site.url("shop")));
    assertThat(server.tool(name, "snapshot").path("text").asString())
        .contains("A person closed the browser", "Orders");
  }

  @Test
  void aWorkspaceOfTheWorkspaceToolsetIsEndedAndItsFlowsRunInItsOwnWay() {
    String named = "?workspace=" + name;
    server.json("POST", "/browser" + named, "url", server.site.url("shop"));
    assertThat(server.row(name).path("toolset").asString()).isEqualTo("workspace");
    server.json("DELETE", at + "/session");
    assertThat(server.send("POST", "/browser/script" + named, "script", "return 1").statusCode())
        .isEqualTo(404);

    String yaml = "steps:\n  - {tool: extract, args: {selector: {css: h1}}, return: true}\n";
    assertThat(
            server
                .send("PUT", at + "/flows/read", "yaml", yaml.replace("selector", "selecter"))
                .body())
        .contains("line 2", "selecter");
    server.json("PUT", at + "/flows/read", "yaml", yaml);
    assertThat(server.json("POST", at + "/flows/read/runs").at("/steps/0/result/text").asString())
        .isEqualTo("Orders");
  }

  @Test
  void aKeysWorkspaceIsListedAndKeepsItsKeysRules() {
    String token;
    try (var store = SqliteStore.in(server.data)) {
      token =
          new ApiKeys(store.records(), InstantSource.system())
              .add("ada", new KeyPolicy(Map.of("allow_origins", "http://localhost:1")));
    }
    server.served.post(PREFIX + "/v1/session?workspace=" + name, "", Served.bearer(token));
    JsonNode row = server.row(name);
    assertThat(row.path("opened_by").asString()).isEqualTo("key:ada");
    assertThat(server.served.get(PREFIX + "/admin/workspaces", Served.bearer(token)).statusCode())
        .isEqualTo(403);

    // A workspace that the console is the first to enter.
    String fresh = "/admin/workspaces/" + row.path("key").asString().replace(name, "fresh");
    server.json(
        "PUT",
        fresh + "/flows/go",
        "yaml",
        "steps: [{tool: navigate, args: {url: '%s'}}]".formatted(server.site.url("shop")));
    assertThat(server.json("POST", fresh + "/flows/go/runs").at("/steps/0/error").asString())
        .contains("BLOCKED");
  }

  @Test
  void filesAreKeptDeletedSinglyAndClearedByFolder() {
    server.tool(name, "navigate", "url", server.site.url("shop"));
    server.tool(name, "screenshot");
    server.tool(name, "screenshot");
    String shot =
        FileUri.encode(server.json("GET", at + "/files").at("/screenshots/0/name").asString());
    String link =
        server.json("POST", at + "/files/screenshots/" + shot + "/keep").path("url").asString();
    assertThat(server.served.get(link).statusCode()).isEqualTo(200);
    assertThat(server.json("DELETE", at + "/files/screenshots").path("deleted").asInt()).isOne();
    assertThat(server.row(name).at("/counts/files").asInt()).isOne();
    server.json("DELETE", at + "/files/" + shot);
    assertThat(server.send("DELETE", at + "/files/" + shot).statusCode()).isEqualTo(404);
    assertThat(server.send("POST", at + "/files/other/a.png/keep").statusCode()).isEqualTo(400);
    assertThat(server.send("GET", "/admin/workspaces/.hidden/files").statusCode()).isEqualTo(400);
  }

  @Test
  void aFlowIsCheckedStoredAsTypedAndMovedWithoutOverwriting() {
    String flow = at + "/flows/" + name;
    String yaml = "# Mine\nsteps:\n  - tool: press   # gently\n    args: {key: Enter}\n";
    server.json("PUT", flow, "yaml", yaml);
    assertThat(server.send("PUT", flow, "yaml", "steps:\n  - tool: klick\n").body())
        .contains("line 2", "klick");
    assertThat(server.send("PUT", flow, "yaml", yaml + "# " + Deployment.PASSWORD).body())
        .contains("stored secret")
        .doesNotContain(Deployment.PASSWORD);
    assertThat(server.send("PUT", flow).statusCode()).isEqualTo(400);
    assertThat(server.json("GET", flow).path("yaml").asString()).isEqualTo(yaml);

    server.json("POST", flow + "/move", "to", "global");
    assertThat(server.json("GET", flow).path("shared").asBoolean()).isTrue();
    server.json("PUT", flow, "yaml", yaml + "# Again");
    assertThat(server.send("POST", flow + "/move", "to", "global").statusCode()).isEqualTo(409);
    assertThat(server.send("POST", flow + "/move", "to", "../up").statusCode()).isEqualTo(400);
    assertThat(server.json("DELETE", flow).path("deleted").asBoolean()).isTrue();
    assertThat(server.json("GET", flow).path("yaml").asString()).isEqualTo(yaml);
    server.json("POST", flow + "/move", "to", name);
    assertThat(server.send("GET", "/admin/workspaces/global/flows/" + name).statusCode())
        .isEqualTo(404);
  }

  @Test
  void theTimelineHasChangesAndErrorsButNoPassword() {
    server.lookUp(name);
    server.tool(name, "fill", "target", "label=Password", "value", "typed-in-plain");
    server.tool(name, "fill", "target", "label=Password", "secret", "shop.password");
    server.send("POST", "/v1/click?workspace=" + name, "target", "text=Refund", "timeout_ms", 300);
    JsonNode steps = server.json("GET", at + "/timeline").path("steps");
    assertThat(steps.toString()).doesNotContain("typed-in-plain", Deployment.PASSWORD, "footprint");
    assertThat(steps.at("/0/outcome").asString()).isNotEqualTo("ok");
    assertThat(steps.at("/0/text").asString()).isNotBlank();
    assertThat(steps.at("/3/text").asString()).contains("A17 has shipped");
    assertThat(server.json("GET", at + "/timeline?before=3").path("steps")).hasSize(2);
    assertThat(server.tool(name, "journal").toString()).doesNotContain("has shipped");
    assertThat(
            server.send("POST", at + "/timeline/flow", "name", "none", "from", 6, "to", 6).body())
        .contains("no step that a flow could repeat");
    assertThat(
            server
                .send("POST", at + "/timeline/flow", "name", "none", "from", 3, "to", 2)
                .statusCode())
        .isEqualTo(400);
  }

  @Test
  void aCapturedWorkspaceOfTheWorkspaceToolsetIsTailedAndItsSavedSitesAreForgottenOneByOne()
      throws Exception {
    String named = "?workspace=" + name;
    server.json("POST", "/browser" + named, "url", server.site.otherUrl("shop"), "capture", true);
    assertThat(server.row(name).path("capture").asBoolean()).isTrue();
    try (var tail =
        new Events(server.url(at + "/tail?kind=console"), Served.bearer(Deployment.TOKEN))) {
      server.json("POST", "/browser/interact/click" + named, "selector", Map.of("css", "#find"));
      assertThat(tail.until(_ -> true).path("text").asString()).startsWith("Looking up");
    }
    server.json(
        "POST",
        "/browser/interact/click" + named,
        "selector",
        Map.of("css", "#find"),
        "url",
        server.site.url("shop"));
    assertThat(server.json("GET", at + "/network?filter=failed&pages=2").path("requests"))
        .hasSize(2);
    assertThat(Stream.of("/network?pages=6", "/console?level=loud", "/tail", "/network/9.9"))
        .map(path -> server.send("GET", at + path).statusCode())
        .containsExactly(400, 400, 400, 404);

    server.json("POST", "/browser/save-site-data" + named);
    server.json("DELETE", at + "/site-data/localhost");
    assertThat(server.json("GET", "/site-data" + named).path("sites").findValuesAsString("site"))
        .containsExactly("127.0.0.1");
    assertThat(server.json("GET", at + "/history").findValuesAsString("site"))
        .containsExactly("127.0.0.1");
    assertThat(server.row(name).path("live").asBoolean()).isTrue();
    server.json("DELETE", at + "/site-data");
    server.json("DELETE", at + "/history");
    assertThat(server.json("GET", at + "/site-data").path("sites")).isEmpty();
    assertThat(server.json("GET", at + "/history").path("history")).isEmpty();
  }

  @Test
  void secretsAndSettingsGiveNoValueAway() {
    assertThat(server.json("GET", "/admin/secrets").toString())
        .contains("\"password\"")
        .doesNotContain(Deployment.PASSWORD);
    JsonNode all = server.json("GET", "/admin/settings");
    assertThat(all.toString()).doesNotContain(Deployment.TOKEN);
    assertThat(all.findParents("key"))
        .hasSameSizeAs(Keys.all())
        .anyMatch(it ->
            it.path("key").asString().equals("auth.token")
                && it.path("value").isNull()
                && it.path("set").asBoolean())
        .anyMatch(it ->
            it.path("value").asString("").equals(PREFIX)
                && it.path("source").asString().contains("BRIDLE_ROUTE_PREFIX"));
  }
}
