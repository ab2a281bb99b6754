package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.browser.bidi.Gap;
import dev.bridle.config.OptionKeys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** The options that say what kind of visitor a browser is. */
class PersonaOptionsTest extends Contract {
  private static final String AGENT =
      "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)"
          + " Chrome/131.0.0.0 Safari/537.36";
  private static final String SCRIPT = "<script src=persona.js></script>";

  @BeforeEach
  void serveTheQuestions() {
    site.handle(
        "persona.js",
        request ->
            request.contentType("text/javascript").result(Site.resourceText("pages/persona.js")));
    site.handle(
        "headers",
        request -> {
          ObjectNode headers = Json.object();
          request
              .headerMap()
              .forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
          request.header("Cache-Control", "no-store").result(Json.text(headers));
        });
  }

  @Test
  void pagesFramesPopupsAndWorkersAllSeeThemUntilTheyAreTakenBack() {
    set(
        "user_agent",
        AGENT,
        "locale",
        "de-DE",
        "time_zone",
        "Asia/Tokyo",
        "headers",
        Map.of("X-Team", "blue"));
    site.page("frame", SCRIPT).page("popup", SCRIPT);
    open(
        SCRIPT
            + """
            <iframe src="{OTHER}/frame"></iframe><button onclick="window.open('popup')">Open</button>
            <script>new Worker('persona.js').onmessage = (e) => report('worker', e.data)</script>\
            """);
    agent.call("click", "target", "text=Open");

    for (String realm : List.of("index", "frame", "popup", "worker")) {
      page.saw(realm);
      Map<String, String> seen = answers(page.reports(realm).getFirst());
      assertThat(seen)
          .as(realm)
          .containsAllEntriesOf(
              Map.of(
                  "agent",
                  AGENT,
                  "language",
                  "de-DE",
                  "number",
                  "1.234,5",
                  "zone",
                  "Asia/Tokyo",
                  "header",
                  "blue"));
      // See Gap.WORKER_OPTIONS.
      boolean sent = !(driver.isFirefox() && realm.equals("worker"));
      assertThat(seen.get("sentAgent").equals(AGENT)).as(realm).isEqualTo(sent);
      assertThat(seen.get("sentLanguage").equals("de-DE")).as(realm).isEqualTo(sent);
      assertThat(seen.get("hints")).as(realm).isEqualTo(driver.isFirefox() ? null : "Windows 131");
    }

    agent.call("tabs", "action", "close", "tab", "t1");
    assertThat(
            set(
                "user_agent",
                null,
                "locale",
                "fr-FR",
                "time_zone",
                "America/New_York",
                "headers",
                null))
        .doesNotContain("new browser");
    assertThat(answers(run("persona()")))
        .containsAllEntriesOf(
            Map.of("language", "fr-FR", "sentLanguage", "fr-FR", "zone", "America/New_York"))
        .doesNotContainKey("header")
        .doesNotContainValue(AGENT);
  }

  @Test
  void aPositionAndPermissionsAreForOneWorkspace() {
    String states =
        "Promise.all(['geolocation', 'notifications'].map(async (name) => (await navigator.permissions.query({name})).state))";
    set("geolocation", "52.5,13.4", "permissions", List.of("notifications"));
    open("<p>Page");

    assertThat(run(states)).isEqualTo("[\"granted\",\"granted\"]");
    assertThat(
            run(
                "new Promise((ok, fail) => navigator.geolocation.getCurrentPosition(({coords}) => ok([coords.latitude, coords.longitude]), fail))"))
        .isEqualTo("[52.5,13.4]");
    try (Agent other = driver.agent()) {
      other.call("navigate", "url", site.url("index"));
      assertThat(other.call("evaluate", "script", states)).doesNotContain("granted");
    }

    set("geolocation", null, "permissions", null);
    assertThat(run(states)).doesNotContain("granted");
  }

  @Test
  void aDeviceAndAColourSchemeComeFromSettingsToo() {
    agent.close();
    agent =
        driver.agent(settings ->
            settings
                .with(OptionKeys.DEVICE, "iphone")
                .with(OptionKeys.MOBILE, !driver.isFirefox())
                .with(OptionKeys.COLOR_SCHEME, "dark"));
    agent.call("session", "action", "open", "timeout_ms", 60_000);
    open("<meta name=viewport content='width=device-width'><button id=tap>Tap</button>" + SCRIPT);

    assertThat(run("[innerWidth, innerHeight, devicePixelRatio, 'ontouchstart' in window]"))
        .isEqualTo("[393,852,3,true]");
    assertThat(run("persona()")).contains("iPhone", "\"dark\":true");
    agent.call("click", "target", "text=Tap");
    page.clicked("tap");
  }

  @Test
  void whatFirefoxCannotDoIsRefusedAndChangesNothing() {
    open("<p>Page");
    Map.of(
            Gap.MOBILE_LAYOUT, Map.of("mobile", true),
            Gap.DEVICE_PERMISSIONS,
                Map.of("permissions", "clipboard-read,clipboard-write,camera,microphone"),
            Gap.OLD_TIME_ZONES, Map.of("time_zone", "US/Eastern"))
        .forEach((gap, options) -> {
          if (driver.isFirefox()) {
            assertThat(agent.failure("session", "action", "set", "options", options).text())
                .startsWith("UNSUPPORTED")
                .contains(gap.what());
          } else {
            agent.call("session", "action", "set", "options", options);
          }
        });

    String seen =
        run(
            "[innerWidth, new Date(0).getTimezoneOffset(), (await navigator.permissions.query({name: 'camera'})).state]");
    if (driver.isFirefox()) {
      assertThat(seen).startsWith("[1280,").doesNotContain("granted");
      assertThat(agent.call("session")).doesNotContain("Options");
    } else {
      assertThat(seen).endsWith(",300,\"granted\"]");
    }
  }

  private String set(Object... options) {
    return agent.call(
        "session", "action", "set", "options", Agent.arguments(options), "timeout_ms", 60_000);
  }

  private String run(String script) {
    return agent.call("evaluate", "script", script).lines().findFirst().orElseThrow();
  }

  private static Map<String, String> answers(String json) {
    Map<String, String> answers = new HashMap<>();
    Json.parse(json).forEachEntry((name, value) -> answers.put(name, value.asString()));
    return answers;
  }
}
