package dev.bridle.toolset.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.config.KeyPolicy;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestRedis;
import dev.bridle.toolset.admin.Person;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The live view and handoffs on a server with a token. */
class LiveRoutesTest {
  private static final String TOKEN = "the-token";
  private static final String RED =
      "<body style='background:#f00;height:100vh' onclick=\"style.background='#0f0'\">";
  private static final String MIDDLE =
      "document.querySelector('canvas').getContext('2d').getImageData(50, 50, 1, 1).data";

  @TempDir Path data;

  @AutoClose
  final Site site = new Site().page("red", RED).page("blue", "<body style='background:#00f'>");

  @Test
  void aLiveLinkShowsItsWorkspaceAndNoOtherAndTakesNoInput() {
    try (Served served = serve(Map.of())) {
      assertThat(served.get("/admin/workspaces/default/live").statusCode()).isEqualTo(401);
      String link = liveLink(served);
      var viewer = new Viewer(link);
      assertThat(viewer.until(_ -> true).path("open").asBoolean()).isFalse();

      call(served, TOKEN, "navigate", "url", site.url("red"));
      viewer.sees("red");
      call(served, TOKEN, "tabs", "action", "new", "url", site.url("blue"));
      viewer.sees("blue");
      assertThat(new Viewer(link.replace("/default", "/other")).frameStatus()).isEqualTo(403);
      assertThat(new Viewer(link.replace("/live/default", "/handoff/default/0")).handsBack())
          .isEqualTo(403);

      call(served, TOKEN, "session", "action", "close");
      viewer.until(scene -> !scene.path("open").asBoolean());
    }
  }

  @Test
  void theOperatorWatchesInTheConsoleAndTakesOver() {
    try (Served served = serve(Map.of());
        var person = new Person(TestDriver.HEADLESS_SHELL)) {
      Agent operator = person.agent();
      call(served, TOKEN, "navigate", "url", site.url("red"));
      person.opens(served.url("/")).signsIn(TOKEN);
      operator.call("click", "target", "text=default");
      operator.call("click", "target", "link \"Live\"");
      operator.call("expect", "script", MIDDLE + "[0] > 200");
      person.audit("live");

      operator.call("click", "target", "button \"Take over\"");
      operator.call("expect", "target", "button \"Hand back\"", "state", "visible");
      operator.call("click", "target", "css=canvas");
      operator.call("expect", "script", MIDDLE + "[1] > 200");
      operator.call("expect", "text", "Handed over");
      person.audit("live-taken-over");
      assertThat(send(served, TOKEN, "snapshot").body()).contains("BLOCKED", "console");

      operator.call("click", "target", "button \"Hand back\"");
      operator.call("expect", "target", "button \"Take over\"", "state", "visible");
      call(served, TOKEN, "snapshot");
    }
  }

  @Test
  void anAgentCanNeitherJoinNorEndWhatTheOperatorTookUnasked() {
    try (Served served = serve(Map.of())) {
      assertThat(takeOver(served, "nobody").statusCode()).isEqualTo(404);
      call(served, TOKEN, "navigate", "url", site.url("red"));
      String path = Json.parse(takeOver(served, "default").body()).path("path").asString();

      for (boolean cancel : new boolean[] {false, true}) {
        assertThat(send(served, TOKEN, "handoff", "reason", "Mine", "cancel", cancel).body())
            .contains("BLOCKED", "Only they")
            .doesNotContain("sig=");
      }
      assertThat(
              Json.text(
                  call(
                      served,
                      TOKEN,
                      "handoff",
                      "reason",
                      "Mine",
                      "wait",
                      true,
                      "timeout_ms",
                      2000)))
          .contains("not handed back yet")
          .doesNotContain("sig=");

      assertThat(new Viewer(served.url("/" + path)).handsBack()).isEqualTo(204);
      JsonNode waited = call(served, TOKEN, "handoff", "reason", "Mine", "wait", true);
      assertThat(waited.path("state").asString()).isEqualTo("returned");
    }
  }

  @Test
  void aHandoffEndsOnTimeAndItsLinkStartsWithThePublicAddress() {
    Map<String, String> more =
        Map.of("BRIDLE_HANDOFF_TTL", "1s", "BRIDLE_PUBLIC_BASE_URL", "https://bridle.example.test");
    try (Served served = serve(more)) {
      String link = call(served, TOKEN, "handoff", "reason", "Quick").path("url").asString();
      assertThat(link).startsWith("https://bridle.example.test/handoff/default/");

      JsonNode waited = call(served, TOKEN, "handoff", "reason", "Quick", "wait", true);
      assertThat(waited.path("state").asString()).isEqualTo("expired");
      var late = new Viewer(link.replace("https://bridle.example.test", served.url("")));
      assertThat(late.frameStatus()).isEqualTo(410);
      call(served, TOKEN, "snapshot");
    }
  }

  @Test
  void aKeysHandoffKeepsToItsPolicyAndEndsWithTheKey() {
    try (Served served = serve(Map.of())) {
      var keys = (ApiKeys) served.offer().options().access().keys();
      String looks = keys.add("looks", new KeyPolicy(Map.of("read_only", "true")));
      String asks = keys.add("asks", new KeyPolicy(Map.of("confirm", "true")));
      assertThat(send(served, looks, "handoff", "reason", "Do").body()).contains("read-only");
      assertThat(send(served, asks, "handoff", "reason", "Do").body())
          .contains("CONFIRMATION_REQUIRED");

      var person =
          new Viewer(
              call(served, asks, "handoff", "reason", "Do", "confirmed", true)
                  .path("url")
                  .asString());
      assertThat(person.frameStatus()).isEqualTo(200);
      call(served, TOKEN, "snapshot");
      keys.revoke("asks");
      assertThat(person.frameStatus()).isEqualTo(403);
      assertThat(person.tries(Viewer.at("down", 0, 0)).statusCode()).isEqualTo(403);
    }
  }

  @Test
  void onAGridAnyServerShowsTheBrowserAndAHandoffOutlastsItsServer() {
    shareAHandoff("chrome");
  }

  @Test
  @Tag("full")
  void soItIsWithFirefox() {
    shareAHandoff("firefox");
  }

  private void shareAHandoff(String browser) {
    Map<String, String> shared =
        Map.of(
            "BRIDLE_GRID_URL", TestGrid.shared().url(),
            "BRIDLE_GRID_WAIT", "60s",
            "BRIDLE_BROWSER", browser,
            "BRIDLE_REDIS_URL", TestRedis.shared().url(),
            "BRIDLE_REDIS_PREFIX", TestRedis.newPrefix());
    try (Served second = serve(shared)) {
      String link;
      try (Served first = serve(shared)) {
        call(first, TOKEN, "navigate", "url", site.url("blue"), "timeout_ms", 90_000);
        var viewer = new Viewer(liveLink(second));
        viewer.sees("blue");
        call(first, TOKEN, "tabs", "action", "new", "url", site.url("red"));
        viewer.sees("red");
        link = call(first, TOKEN, "handoff", "reason", "Press").path("url").asString();
        link = link.replace(first.url(""), second.url(""));
      }
      try (Served third = serve(shared)) {
        assertThat(send(third, TOKEN, "snapshot").body()).contains("BLOCKED", "A person");
        var waited =
            CompletableFuture.supplyAsync(
                () -> call(third, TOKEN, "handoff", "reason", "Press", "wait", true),
                Thread::startVirtualThread);
        var person = new Viewer(link);
        person.clicks(0.5, 0.5);
        person.sees("green");
        assertThat(person.handsBack()).isEqualTo(204);

        assertThat(waited.join().path("state").asString()).isEqualTo("returned");
        call(third, TOKEN, "session", "action", "forget");
      }
    }
  }

  private Served serve(Map<String, String> more) {
    Map<String, String> variables = new HashMap<>(more);
    variables.put("BRIDLE_AUTH_TOKEN", TOKEN);
    return Served.with(data, variables);
  }

  private static HttpResponse<String> takeOver(Served served, String key) {
    return served.post("/admin/workspaces/" + key + "/handoff", "", Served.bearer(TOKEN));
  }

  private static String liveLink(Served served) {
    String body = served.get("/admin/workspaces/default/live", Served.bearer(TOKEN)).body();
    return served.url("/" + Json.parse(body).path("path").asString());
  }

  private static JsonNode call(Served served, String token, String tool, Object... arguments) {
    HttpResponse<String> response = send(served, token, tool, arguments);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return Json.parse(response.body());
  }

  private static HttpResponse<String> send(
      Served served, String token, String tool, Object... arguments) {
    return served.post("/v1/" + tool, Json.text(Agent.arguments(arguments)), Served.bearer(token));
  }
}
