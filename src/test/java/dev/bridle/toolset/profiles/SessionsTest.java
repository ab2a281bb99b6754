package dev.bridle.toolset.profiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.cli.Stores;
import dev.bridle.config.KeyPolicy;
import dev.bridle.config.Keys;
import dev.bridle.config.ModelKeys;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.SecretKeys;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.store.Format;
import dev.bridle.store.Store;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestModel;
import java.io.ByteArrayInputStream;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Managed sessions on one server, with a real browser. */
class SessionsTest {
  private static final String SECRET = "Vk83Qp51zz";
  private static final String FORM =
      """
      <title>Shop</title><nav aria-label="Main"><a href="#top">Home: start</a></nav><h2>It's #1</h2>
      <label>Name <input id="name" value="old"></label><input type="checkbox" aria-label="Gift" checked>
      <select aria-label="Size"><option>S<option selected>M</select>
      <button id="save" onclick="out.textContent = 'Saved ' + document.querySelector('#name').value"
        oncontextmenu="out.textContent = 'Menu'; return false" onmouseover="this.title = 'over'">Save</button>
      <button id="ask" onclick="out.textContent = 'Sure: ' + confirm('Really?')">Ask</button>
      <button id="later" onclick="setTimeout(() => this.remove(), 1200)">Later</button>
      <p id="out">Nothing</p><ul><li data-n="1" title="a>b">Tea <b>4</b><li>Cake 6</ul><i id="secret" hidden></i>
      <div style="height: 3000px"></div><p id="end">- true: end</p>
      <script>onscroll = () => end.dataset.y = scrollY; onkeydown = e => end.dataset.key = e.key</script>
      """;

  @TempDir static Path data;
  private static Served server;
  private static TestModel model;
  private static Api api;

  @AutoClose private final Site site = new Site().page("form", FORM);

  @BeforeAll
  static void start() {
    model = new TestModel("openai");
    String models =
        "{'small':{'url':'%s','name':'small-1','api_key':'%s'}}"
            .formatted(model.url(), TestModel.KEY);
    server =
        Api.serve(
            data,
            settings ->
                settings
                    .with(ProfileKeys.BUCKETS, List.of("reports"))
                    .with(
                        SecretKeys.ENTRIES,
                        "{'shop':{'keys':{'pin':{'value':'%s'}}}}"
                            .formatted(SECRET)
                            .replace('\'', '"'))
                    .with(ModelKeys.ENTRIES, models.replace('\'', '"')));
    api = Api.of(server);
  }

  @AfterAll
  static void stop() {
    server.close();
    model.close();
  }

  @Test
  void everyActionReachesThePageAndLeavesARedactedEvent() {
    String profile = api.profile("");
    String session = api.open(profile, "'name':'Night run','agentId':'a7'");
    JsonNode page = api.go(session, site.url("form") + "?token=hush#top");
    assertThat(page.path("pageTitle").asString()).isEqualTo("Test page");
    String yaml = page.path("ariaSnapshot").asString();
    assertThat(yaml)
        .containsPattern("- button \"Save\" \\[ref=e\\d+]")
        .containsPattern("- textbox \"Name\" \\[ref=e\\d+]: \"old\"")
        .contains("- checkbox \"Gift\" [checked] [ref=e", "  - option \"M\" [selected]");
    assertThat(new YAMLMapper().readTree(yaml).toString())
        .contains("link \\\"Home: start\\\"", "heading \\\"It's #1\\\" [level=2]", "true: end\"}");
    String save = yaml.replaceFirst("(?s).*\"Save\" \\[ref=(e\\d+).*", "$1");

    api.act(session, "{'type':'type','selector':'#name','text':'Ada','clear':true}");
    api.act(session, "{'type':'type','selector':'#name','text':' L','delay':5}");
    api.act(session, "{'type':'hover','ref':'" + save + "'}");
    assertThat(
            api.act(session, "{'type':'click','ref':'" + save + "'}")
                .path("ariaSnapshot")
                .asString())
        .contains("Saved Ada L");
    api.act(session, "{'type':'click','ref':'e9999','selector':'button','button':'right'}");
    assertThat(api.text(session, "#out")).isEqualTo("Menu");
    assertThat(api.act(session, "{'type':'click','selector':'#ask'}").toString())
        .contains("Sure: false", "Really?");
    api.act(session, "{'type':'press','selector':'#name','key':'q'}");
    api.act(session, "{'type':'click','selector':'#later'}");
    api.act(session, "{'type':'wait','selector':'#later','state':'detached'}");
    api.act(session, "{'type':'wait','selector':'#secret','state':'attached'}");
    api.act(session, "{'type':'wait','ms':1,'selector':'#secret','state':'hidden'}");
    api.act(session, "{'type':'scroll','y':700}");
    assertThat(values(session, "'selector':'#end','mode':'attr','attribute':'data-y'"))
        .isEqualTo("[\"700\"]");
    assertThat(values(session, "'selector':'#end','mode':'attribute','attribute':'data-key'"))
        .isEqualTo("[\"q\"]");
    assertThat(values(session, "'selector':'li','mode':'html'")).isEqualTo("[\"Tea <b>4</b>\"]");
    assertThat(values(session, "'selector':'li','multiple':true"))
        .isEqualTo("[\"Tea 4\",\"Cake 6\"]");
    assertThat(api.get(session + "/snapshot").propertyNames())
        .containsExactlyInAnyOrder("ariaSnapshot", "url");
    JsonNode missed = api.attempt(session, "{'type':'click','selector':'#absent','timeout':100}");
    assertThat(missed.path("ok").asBoolean()).isFalse();
    assertThat(missed.path("errorMessage").asString()).contains("Nothing matches #absent");
    assertThat(api.error(400, "POST", session + "/actions", "{'type':'goto','url':'a.test'}"))
        .contains("scheme");
    assertThat(api.error(400, "POST", session + "/actions", "{'type':'click'}"))
        .contains("selector or ref");

    assertThat(api.error(409, "DELETE", "/browsers/" + profile, "")).contains("session records");
    assertThat(api.act(session, "{'type':'close'}").path("closed").asBoolean()).isTrue();
    assertThat(api.close(session)).isFalse();
    assertThat(api.error(404, "POST", session + "/actions", "{'type':'snapshot'}"))
        .contains("has ended");

    JsonNode events = api.get(session + "/events").path("events");
    assertThat(Api.each(events, "type"))
        .startsWith("create", "goto", "type", "type", "hover", "click")
        .endsWith("snapshot", "click", "close");
    assertThat(events.toString())
        .contains("[redacted:3 chars]", site.url("form"), "\"manual\"", "\"error\"")
        .doesNotContain("Ada", "hush", "#top", "\"q\"");
    assertThat(Api.each(api.get(session + "/events?skip=2&limit=2").path("events"), "sequence"))
        .containsExactly("3", "4");
    JsonNode record = api.session(session);
    assertThat(record.path("eventCount").asInt()).isEqualTo(events.size());
    assertThat(record.path("currentUrl").asString()).isEqualTo(site.url("form"));
    assertThat(
            api.get("/sessions?status=expired&agentId=a7&search=night&browserId=" + profile)
                .path("sessions"))
        .containsExactly(record);
    assertThat(api.get("/sessions?status=ready&browserId=" + profile).path("sessions")).isEmpty();

    api.expect(200, "DELETE", "/sessions/by-id/" + record.path("id").asString(), "");
    api.error(404, "GET", session + "/events", "");
    api.expect(204, "DELETE", "/browsers/" + profile, "");
  }

  @Test
  void hiddenTextIsExtractedAndAFailureHasValuesToo() {
    site.page(
        "data",
        "<p>Shown<p hidden> Folded </p><script type=application/ld+json>[1]</script><dialog id=ask><p>Cookies?</dialog><script>ask.showModal()</script>");
    String session = api.open(api.profile("'key':'reader'"), "");
    api.go(session, site.url("data"));
    assertThat(api.text(session, "title")).isEqualTo("Test page");
    assertThat(api.text(session, "script[type*=json]")).isEqualTo("[1]");
    assertThat(values(session, "'selector':'p','multiple':true"))
        .isEqualTo("[\"Shown\",\"Folded\",\"Cookies?\"]");
    assertThat(values(session, "'ref':'e9999'")).isEqualTo("[]");
    api.close(session);
    assertThat(api.get("/sessions?browserId=reader").path("sessions"))
        .containsExactly(api.session(session));
  }

  @Test
  void noSpellingOfAKeyOrAnAddressGetsIntoTheHistory() {
    String session = api.open(api.profile(""), "'config':{'access':{'blockList':['localhost']}}");
    api.go(session, site.url("form"));
    for (String key : List.of("KeyH", "Digit7", "Space", "Shift + j", "Control+a", "Enter")) {
      api.act(session, "{'type':'press','selector':'#name','key':'" + key + "'}");
    }
    for (String url :
        List.of(
            site.otherUrl("form") + "?q=a hush",
            site.url("form").replace("http:", "https:") + "?q=a hush&r=\\'hush",
            "javascript:alert(`hush`)")) {
      assertThat(refusal(api, session, url)).isNotEmpty();
    }
    api.close(session);
    JsonNode events = api.get(session + "/events").path("events");
    assertThat(events.findValuesAsString("key"))
        .hasSize(6)
        .containsOnly("[redacted:1 chars]", "Control+a", "Enter");
    assertThat(events.toString()).contains("Could not load https:").doesNotContain("hush");
  }

  @Test
  void aDialogHoldsUpNoPreviewAndBridlesOwnToolsCannotReachTheSession() {
    site.page(
        "late",
        "<p>Mine</p><script>cues.ring = () => { setTimeout(() => { alert('Ring'); report('answered') }) }</script>");
    String session = api.open(api.profile(""), "");
    api.go(session, site.url("late"));
    site.probe().cue("ring");
    Eventually.passes(() -> {
      assertThat(api.send("GET", session + "/screenshot/live", "").statusCode()).isEqualTo(200);
      assertThat(site.probe().reports("answered")).isNotEmpty();
    });
    assertThat(api.act(session, "{'type':'snapshot'}").path("notes").toString()).contains("Ring");

    String key = api.session(session).path("sessionKey").asString();
    assertThat(own("session?workspace=" + key, "{'action':'status'}")).contains("\"open\":false");
    api.close(session);
  }

  @Test
  void picturesAndPdfsAreArtifactsOfTheirTenantAlone() throws Exception {
    String profile =
        api.profile(
            "'artifactBucketKey':'reports','defaultSessionConfig':{'locale':'de-DE','viewport':{'width':900,'height':500}}");
    String session = api.open(profile, "'config':{'viewport':{'width':640,'height':480}}");
    api.go(
        session,
        site.page(
                "who",
                "<p id=who></p><script>who.textContent = navigator.language + innerWidth</script>")
            .url("who"));
    assertThat(api.text(session, "#who")).isEqualTo("de-DE640");
    api.go(session, site.url("form"));

    JsonNode whole = api.expect(201, "POST", session + "/screenshot", "{'fullPage':true}");
    assertThat(whole.at("/artifact/bucketKey").asString()).isEqualTo("reports");
    assertThat(whole.path("eventId")).isEqualTo(api.lastEvent(session).path("id"));
    assertThat(api.session(session).at("/lastScreenshot/fileId"))
        .isEqualTo(whole.at("/artifact/fileId"));
    assertThat(ImageIO.read(new ByteArrayInputStream(fetch(whole, "image/png"))).getHeight())
        .isGreaterThan(3000);
    byte[] coarse =
        fetch(
            api.expect(201, "POST", session + "/screenshot", "{'type':'jpeg','quality':5}"),
            "image/jpeg");
    assertThat(
            fetch(
                api.expect(201, "POST", session + "/screenshot", "{'type':'jpeg'}"), "image/jpeg"))
        .hasSizeGreaterThan(coarse.length);
    assertThat(
            ImageIO.read(
                    new ByteArrayInputStream(
                        fetch(
                            api.act(session, "{'type':'screenshot','selector':'#save'}"),
                            "image/png")))
                .getWidth())
        .isLessThan(100);
    assertThat(
            fetch(
                api.expect(201, "POST", session + "/pdf", "{'format':'Letter'}"),
                "application/pdf"))
        .startsWith("%PDF".getBytes(StandardCharsets.UTF_8));

    JsonNode before = api.session(session);
    HttpResponse<byte[]> live = api.send("GET", session + "/screenshot/live?type=jpeg", "");
    assertThat(live.headers().firstValue("Cache-Control")).contains("no-store");
    assertThat(live.headers().firstValue("Content-Type")).contains("image/jpeg");
    assertThat(ImageIO.read(new ByteArrayInputStream(live.body())).getWidth()).isEqualTo(640);
    assertThat(api.session(session)).isEqualTo(before);

    Api other = tenant("other");
    other.error(404, "GET", "/browsers/" + profile, "");
    other.error(404, "POST", "/sessions", "{'browserId':'" + profile + "'}");
    other.error(404, "GET", whole.at("/artifact/url").asString(), "");
    for (String path : List.of("", "/events", "/snapshot", "/screenshot/live")) {
      other.error(404, "GET", session + path, "");
    }
    other.error(404, "DELETE", session, "");
    assertThat(other.get("/sessions").path("sessions")).isEmpty();
    assertThat(api.close(session)).isTrue();
  }

  @Test
  void theListsOfHostsAndThePrivateNetworkGuardHold(@TempDir Path guardedData) {
    String session =
        api.open(
            api.profile(
                "'defaultSessionConfig':{'access':{'allowList':['localhost'],'blockList':['*.bad.localhost']}}"),
            "");
    api.go(session, site.otherUrl("form"));
    api.go(session, site.otherUrl("form").replace("localhost", "shop.localhost"));
    assertThat(refusal(api, session, site.url("form") + "?token=hush")).contains("allowList");
    assertThat(refusal(api, session, site.otherUrl("form").replace("localhost", "a.bad.localhost")))
        .contains("blockList");
    site.page("mixed", "<img src='{HOME}/pixel.png'>");
    assertThat(api.go(session, site.otherUrl("mixed")).path("notes").toString())
        .contains("127.0.0.1");
    assertThat(api.get(session + "/events").toString()).doesNotContain("hush");
    api.close(session);

    try (Served guarded = Served.with(guardedData, Map.of())) {
      Api client = Api.of(guarded);
      String open = client.open(client.profile(""), "'config':{'access':{'allowList':['*']}}");
      assertThat(refusal(client, open, site.url("form"))).contains("not public");
    }
  }

  @Test
  void aSessionEndsWhenIdleOrOldAndAPreviewIsNoUse() {
    String profile = api.profile("");
    String idle = api.open(profile, "'config':{'idleTimeoutMs':1000}");
    assertThat(
            Eventually.holds(
                () -> api.send("GET", idle + "/screenshot/live", "").statusCode() == 404))
        .isTrue();
    api.awaitEnd(idle, "closed", "idle-timeout");

    String old = api.open(profile, "'config':{'idleTimeoutMs':1000,'maxLifetimeMs':2500}");
    assertThat(api.attempt(old, "{'type':'wait','ms':60000}").path("ok").asBoolean()).isFalse();
    api.awaitEnd(old, "closed", "max-lifetime");
  }

  @Test
  void aLimitOnBrowsersRefusesASessionUntilOneIsClosed(@TempDir Path folder) {
    try (Served small = Api.serve(folder, settings -> settings.with(Keys.MAX_WORKSPACES, 1));
        Store store = Stores.of(Served.settings(folder, Map.of()))) {
      var keys = new ApiKeys(store.records(), InstantSource.system());
      Api owner = Api.of(small);
      Api modest =
          new Api(owner.origin(), keys.add("modest", new KeyPolicy(Map.of("max_workspaces", "1"))));
      String session = modest.open(modest.profile(""), "");
      String owners = "{'browserId':'" + owner.profile("") + "'}";

      assertThat(modest.error(429, "POST", "/sessions", "{'browserId':'test'}"))
          .contains("This key", "Close a session.");
      assertThat(owner.error(429, "POST", "/sessions", owners))
          .contains("Close a session, or raise limits.workspaces.");

      modest.close(session);
      Eventually.passes(() -> owner.expect(201, "POST", "/sessions", owners));
    }
  }

  @Test
  void aRevokedKeyLosesItsBrowsers() {
    Api leaver = tenant("leaver");
    String session = leaver.open(leaver.profile(""), "");
    try (Store store = Stores.of(Served.settings(data, Map.of()))) {
      new ApiKeys(store.records(), InstantSource.system()).revoke("leaver");
      leaver.error(401, "GET", session, "");
      Eventually.passes(() ->
          assertThat(
                  store
                      .records()
                      .list(
                          new Format("session", 1),
                          "key",
                          null,
                          10,
                          Deadline.in(Duration.ofSeconds(10))))
              .singleElement()
              .satisfies(stored ->
                  assertThat(stored.value().path("status").asString()).isEqualTo("error")));
    }
  }

  @Test
  void theProfilesModelMakesDataAndSeesNoSecret() {
    site.page("prices", "<ul><li>Tea 4<li>Cake 6 " + SECRET + "</ul>");
    String session =
        api.open(
            api.profile("'defaultModelKey':'small','defaultRunOptions':{'temperature':0.5}"), "");
    assertThat(api.go(session, site.url("prices")).toString()).doesNotContain(SECRET);
    model.says("[4, 6]");
    String asking =
        "{'selector':'li','multiple':true,'instruction':'The prices','schema':{'type':'array'}}";
    JsonNode result = api.expect(200, "POST", session + "/extract", asking).path("result");
    assertThat(result.path("data")).as("%s", result).hasToString("[4,6]");
    assertThat(result.path("values")).hasSize(2);
    assertThat(model.requests().getLast().toString())
        .contains("small-1", "Cake 6", "\"temperature\":0.5")
        .doesNotContain(SECRET);
    api.close(session);

    String without = api.open(api.profile(""), "");
    assertThat(
            api.expect(200, "POST", without + "/extract", asking)
                .at("/result/errorMessage")
                .asString())
        .contains("model.url");
    api.close(without);
  }

  @Test
  void bridlesOwnSessionTakesAProfilesOptionsRulesAndModel() {
    api.profile(
        "'key':'desk','defaultModelKey':'small','defaultSessionConfig':{'viewport':{'width':700,'height':500},'options':{'time_zone':'Asia/Tokyo'},'access':{'blockList':['localhost']}}");
    assertThat(own("session", "{'action':'open','profile':'desk','height':400}"))
        .contains("700x400", "Asia/Tokyo");
    assertThat(own("navigate", "{'url':'" + site.otherUrl("form") + "'}")).contains("BLOCKED");
    own("navigate", "{'url':'" + site.url("form") + "'}");
    model.says("{\"drink\": \"Tea\"}");
    assertThat(own("read", "{'instruction':'The drink'}")).contains("\"data\":{\"drink\":\"Tea\"}");
    assertThat(own("session", "{'action':'open','profile':'nobody'}"))
        .contains("NOT_FOUND", "no profile");
    own("session", "{'action':'forget'}");
  }

  private static String own(String tool, String arguments) {
    return server
        .post(
            "/v1/" + tool,
            arguments.replace('\'', '"').replaceFirst("}$", ",\"timeout_ms\":60000}"),
            Served.bearer(Api.TOKEN))
        .body();
  }

  private static Api tenant(String name) {
    try (Store store = Stores.of(Served.settings(data, Map.of()))) {
      return new Api(
          api.origin(),
          new ApiKeys(store.records(), InstantSource.system()).add(name, new KeyPolicy(Map.of())));
    }
  }

  private static String refusal(Api client, String session, String url) {
    return client
        .attempt(session, "{'type':'goto','url':'" + url + "'}")
        .path("errorMessage")
        .asString("");
  }

  private static String values(String session, String fields) {
    return api.expect(200, "POST", session + "/extract", "{" + fields + "}")
        .at("/result/values")
        .toString();
  }

  private static byte[] fetch(JsonNode reply, String type) {
    HttpResponse<byte[]> response = api.send("GET", reply.at("/artifact/url").asString(), "");
    assertThat(response.headers().firstValue("Content-Type")).contains(type);
    assertThat(reply.at("/artifact/contentType").asString()).isEqualTo(type);
    return response.body();
  }
}
