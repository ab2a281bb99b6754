package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Saving site data on request, and what new browsers get of it. */
class SiteDataTest extends WorkspaceContract {
  private static final String SEEN =
      "<script>seen = [document.cookie, localStorage.l, sessionStorage.s].join('|')</script>";

  @Test
  void aNewBrowserHasTheLastSaveBeforeItsFirstPage() {
    site.page("login", "", Map.of("Set-Cookie", "sid=hidden; HttpOnly; Path=/; SameSite=Lax"))
        .page("look", SEEN)
        .handle("sid", request -> request.result(String.valueOf(request.cookie("sid"))));
    assertThat(listing().path("saved_at").isNull()).isTrue();
    assertThat(client.call("open_session", "url", site.otherUrl("look")).has("site_data"))
        .isFalse();
    client.script("localStorage.l = 'far'; sessionStorage.s = 'left behind'");
    client.call("navigate", "url", site.url("login"));
    client.script(
        """
        document.cookie = 'c=1; max-age=9999; path=/'; localStorage.l = 'near'; sessionStorage.s = 'tab';
        await new Promise((done) => indexedDB.open('db').onsuccess = done)\
        """);

    JsonNode saved = client.call("save_site_data", "url", site.url("look"));
    assertThat(saved.path("saved"))
        .hasToString("{\"cookies\":2,\"sites\":[\"127.0.0.1\",\"localhost\"],\"skipped\":[]}");
    assertThat(saved.path("uri").asString()).isEqualTo("workspace://site-data");
    client.script("localStorage.l = 'after the save'");

    String origin = site.url("").replaceFirst("(:\\d+).*", "$1");
    assertThat(listing().at("/sites/0"))
        .isEqualTo(
            Json.parse(
                """
                {"site":"127.0.0.1","uri":"workspace://site-data/127.0.0.1","cookies":2,
                 "storage":[{"origin":"%s","local_storage":1,"session_storage":1}]}\
                """
                    .formatted(origin)));
    JsonNode near = client.read("workspace://site-data/127.0.0.1", "/site-data/127.0.0.1");
    assertThat(near.at("/storage/0/local_storage/l").asString()).isEqualTo("near");
    assertThat(near.at("/cookies/0/value").asString()).isEqualTo("1");
    assertThat(near.at("/cookies/0/expiry").asLong()).isGreaterThan(Instant.now().getEpochSecond());
    assertThat(near.at("/cookies/1"))
        .isEqualTo(
            Json.parse(
                """
                {"name":"sid","value":"•••","domain":"127.0.0.1","path":"/","expiry":null,
                 "http_only":true,"secure":false,"same_site":"Lax","shared":false}\
                """));
    assertThat(client.rest("GET", "/site-data/elsewhere.test", "").statusCode()).isEqualTo(400);

    assertThat(client.call("open_session", "capture", true).path("site_data"))
        .hasToString(
            "{\"restored\":[\"127.0.0.1\",\"localhost\"],\"skipped\":[],\"uri\":\"workspace://site-data\"}");
    JsonNode first =
        client.call(
            "execute_script",
            "script",
            "return [seen, await (await fetch('sid')).text(), (await indexedDB.databases()).length]");
    assertThat(first.path("result")).hasToString("[\"c=1|near|tab\",\"hidden\",0]");
    assertThat(first.has("site_data")).isFalse();
    // This browser has not been to the other site, whose storage is saved again all the same.
    assertThat(client.call("save_site_data").at("/saved/sites")).hasSize(2);
    assertThat(client.read("workspace://network?pages=5", "/capture/network?pages=5").path("pages"))
        .hasSize(1);
    assertThat(seenAt(site.otherUrl("look"))).isEqualTo("|far|");

    client.script("localStorage.clear()");
    assertThat(client.call("save_site_data").at("/saved/sites")).hasToString("[\"127.0.0.1\"]");
  }

  @Test
  void anInsecureBrowserGetsNoneAndAnOpenWithoutItErasesIt() {
    open(SEEN);
    client.script("document.cookie = 'c=1'; localStorage.l = 'near'");
    client.call("save_site_data");

    JsonNode insecure = client.call("open_session", "insecure", true).path("site_data");
    assertThat(insecure.path("restored")).isEmpty();
    assertThat(insecure.at("/skipped/0/reason").asString()).contains("bad certificates");
    assertThat(seenAt(site.url("start"))).isEqualTo("||");
    assertThat(listing().path("sites")).hasSize(1);

    JsonNode erased = client.call("open_session", "insecure", false, "restore_site_data", false);
    assertThat(erased.at("/site_data/forgotten")).hasToString("[\"127.0.0.1\"]");
    assertThat(seenAt(site.url("start"))).isEqualTo("||");
    assertThat(listing().path("sites")).isEmpty();
  }

  @Test
  void theOldestOriginGoesFirstWhenTheSaveIsOverAMillionBytes() {
    site.page("big", "<script>localStorage.l = 'é'.repeat(300_000)</script>");
    client.call("open_session", "url", site.otherUrl("big"));

    JsonNode saved = client.call("save_site_data", "url", site.url("big")).path("saved");

    assertThat(saved.path("sites")).hasToString("[\"127.0.0.1\"]");
    assertThat(saved.at("/skipped/0/site").asString()).startsWith("http://localhost:");
    assertThat(saved.at("/skipped/0/reason").asString()).contains("1,000,000");
  }

  @Test
  void theBrowserThatReplacesALostOneHasTheDataAndIsCapturedAndAFlowSaysSo() {
    open(SEEN, "capture", true);
    client.script("document.cookie = 'c=1'");
    client.call("save_site_data");
    var step =
        Map.of(
            "tool",
            "execute_script",
            "return",
            true,
            "args",
            Map.of("script", "console.error('x'); return seen"));
    client.call("save_flow", "name", "look", "steps", List.of(step));
    // As the end of an idle browser does, this leaves the workspace open.
    served.post("/v1/session?workspace=" + client.workspace(), "{\"action\":\"close\"}");

    JsonNode report = client.call("run_flow", "name", "look");

    assertThat(report.at("/steps/0/result/result").asString()).isEqualTo("c=1||");
    assertThat(report.at("/site_data/restored")).hasToString("[\"127.0.0.1\"]");
    assertThat(report.at("/page/errors").asInt()).isOne();
  }

  private String seenAt(String url) {
    return client
        .call("execute_script", "url", url, "script", "return seen")
        .path("result")
        .asString();
  }

  private JsonNode listing() {
    return client.read("workspace://site-data", "/site-data");
  }
}
