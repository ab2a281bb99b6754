package dev.bridle.browser.extension;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.bridle.cli.Wiring;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Probe;
import dev.bridle.testing.Site;
import dev.bridle.testing.UsersFirefox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Bridle's own tools in a Firefox that slows hidden tabs and has a user, as a real one does. */
class AttachedTest {
  private static final UsersFirefox FIREFOX = UsersFirefox.shared();
  private static Toolset server;

  private final Site site = new Site();
  private final Probe page = site.probe();
  private final List<String> usersTabs = new ArrayList<>();
  private Agent agent = new Agent(server, () -> {});

  @BeforeAll
  static void startServer() {
    server = Wiring.toolset(FIREFOX.settings());
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @AfterEach
  void tidy() {
    agent.close();
    usersTabs.forEach(FIREFOX::closeTab);
    FIREFOX.closeTabs(site.url(""));
    site.close();
  }

  @Test
  void worksBehindTheUsersTabWithTheirLoginAndClosesOnlyItsOwn() throws IOException {
    site.page("login", "<script>document.cookie = 'who=ada'</script>");
    site.page(
        "form",
        """
        <title>Form</title><p id=who></p><form onsubmit="event.preventDefault(); report('sent', $('a').value + $('b').value)">
        <input id=a onfocus="report('a', 'focus')" onchange="report('a', 'change')" onblur="report('a', 'blur')">
        <input id=b type=email value=x@><button>Send</button></form><a id=out href=login?again target=_blank>Out</a>
        <button id=pop onclick="window.open('login')">Pop</button><script>$('who').textContent = document.cookie</script>
        """);
    openAsUser("login");

    assertThat(go("form")).contains("who=ada");
    assertThat(agent.call("fill", "target", "#a", "value", "One"))
        .containsOnlyOnce("Input was synthetic.");
    agent.call("type", "target", "#b", "text", "two\n");
    page.sawOnly("a", "focus", "change", "blur");
    page.sawOnly("sent", "Onex@two");
    var picture =
        ImageIO.read(
            new ByteArrayInputStream(
                Base64.getDecoder().decode(agent.result("screenshot").image().base64())));
    assertThat(agent.call("evaluate", "script", "[innerWidth, innerHeight]"))
        .startsWith("[%d,%d]".formatted(picture.getWidth(), picture.getHeight()));
    assertThat(agent.fields("session", "action", "status").path("height").asInt())
        .isEqualTo(picture.getHeight());
    assertThat(agent.call("click", "target", "#pop")).contains(Gap.GESTURES.what());
    assertThat(agent.call("click", "target", "#out")).contains("opened tab t2");
    agent.call("tabs", "action", "switch", "tab", "t1");

    assertThat(FIREFOX.activeUrl()).isEqualTo(site.url("login"));
    assertThat(FIREFOX.badgeOn(site.url("form"))).isEqualTo("AI");
    assertThat(FIREFOX.badgeOn(site.url("login"))).isEqualTo("on");
    assertThat(FIREFOX.popupText()).contains("Connected", "Test page");
    agent.call("session", "action", "close");
    Eventually.passes(() -> assertThat(sitesTabs()).containsExactly(site.url("login")));
  }

  @Test
  void bindsAPageThatWasThereBeforeAndLeavesItOpen() {
    site.page(
        "mine",
        """
        <div id=host></div><button id=ask onclick="setTimeout(() => report('said', confirm('Sure?')), 100)">Ask</button>
        <script>$('host').attachShadow({mode: 'closed'}).innerHTML = '<button>Inside</button>'</script>
        """);
    String tab = openAsUser("mine");
    agent.call("session", "action", "open", "options", Map.of("active_tab", true));

    assertThat(agent.look()).contains(site.url("mine"), "button \"Inside\"");
    assertThat(agent.call("click", "target", "#ask")).contains("confirm", "Sure?");
    agent.call("dialog", "action", "dismiss");
    page.sawOnly("said", "false");
    try (var other = new Agent(server, () -> {})) {
      assertThat(
              other
                  .failure("session", "action", "open", "options", Map.of("active_tab", true))
                  .text())
          .contains("Another workspace");
    }

    // A dialog that the user causes is the browser's own, for them to answer.
    FIREFOX.click(tab, "#ask");
    Eventually.passes(
        () -> assertThatCode(() -> FIREFOX.acceptDialog(tab)).doesNotThrowAnyException());
    page.sawOnly("said", "false", "true");

    assertThat(agent.call("tabs", "action", "close")).contains("left it open");
    agent.call("session", "action", "close");
    assertThat(sitesTabs()).containsExactly(site.url("mine"));
  }

  @Test
  void containersHaveCookiesOfTheirOwnAndGoWhenClosed() {
    site.page(
        "jar",
        "<body><script>if (location.search) document.cookie = 'jar=' + location.search.slice(1); document.write(`[${/jar=\\w+/.exec(document.cookie)}]`)</script>");
    openAsUser("jar?user");
    try (var other = new Agent(server, () -> {})) {
      agent.call("session", "action", "open", "options", Map.of("container", "work"));
      other.call("session", "action", "open", "options", Map.of("container", "play"));
      assertThat(go("jar")).contains("[null]");
      go("jar?work");
      assertThat(other.call("navigate", "url", site.url("jar"))).contains("[null]");
      other.call("navigate", "url", site.url("jar?play"));
      assertThat(go("jar")).contains("[jar=work]");
      assertThat(FIREFOX.containers()).containsExactly("Bridle: work", "Bridle: play");
    }
    agent.close();
    agent = new Agent(server, () -> {});

    assertThat(go("jar")).contains("[jar=user]");
    Eventually.passes(() -> assertThat(FIREFOX.containers()).isEmpty());
  }

  @Test
  void typesAndClicksInAFrameOfAnotherOriginUnderAStrictPolicy() {
    Map<String, String> strict = Map.of("Content-Security-Policy", "script-src 'nonce-page'");
    site.page(
        "card",
        "<input id=number><button id=pay>Pay</button><script nonce=page>$('pay').onclick = () => report('paid', [$('number').value, prompt('Code?')])</script>",
        strict);
    site.page("shop", "<input id=outer autofocus><iframe src={OTHER}/card></iframe>", strict);
    go("shop");

    agent.call("fill", "target", "#number", "value", "4242");
    agent.call("press", "key", "7");
    assertThat(agent.call("click", "target", "#pay")).contains("Code?");
    agent.call("dialog", "action", "accept", "text", "123");

    page.sawOnly("paid", "[\"42427\",\"123\"]");
    assertThat(agent.failure("evaluate", "script", "1").text()).contains(Gap.STRICT_EVAL.what());
  }

  @Test
  void refusesByNameWhatItCannotDoOrEnforce() {
    site.page("index", "<p>Page");
    go("index");

    assertThat(agent.refused(UNSUPPORTED, "pdf")).contains(Gap.PDF.what());
    assertThat(agent.refused(UNSUPPORTED, "navigate", "url", "data:,x"))
        .contains(Gap.OTHER_SCHEMES.what());
    assertThat(agent.refused(UNSUPPORTED, "mock", "url", "**/x", "status", 200))
        .contains(Gap.INTERCEPTION.what());
    try (var other = new Agent(server, () -> {})) {
      assertThat(
              other.refused(
                  UNSUPPORTED, "session", "action", "open", "options", Map.of("locale", "de-DE")))
          .contains("(locale)");
    }
    try (var other = new Agent(server, () -> {})) {
      assertThat(
              other.refused(
                  BLOCKED,
                  "session",
                  "action",
                  "open",
                  "options",
                  Map.of("allow_origins", site.url("").replaceFirst("(:\\d+)/.*", "$1"))))
          .contains(Gap.NETWORK_RULES.what());
    }
    agent.call("session", "action", "forget");
    usersTabs.add(FIREFOX.openTab("about:license"));
    agent.call("session", "action", "open", "options", Map.of("active_tab", true));
    assertThat(agent.look()).contains(Gap.PRIVILEGED_PAGES.what());
    assertThat(go("index")).contains("Page");
  }

  @Test
  void theSwitchEndsACallAtOnceAndKeepsBridleOutButLosesNoContainer() {
    site.page("index", "<body><script>document.write(document.cookie)</script>");
    agent.call("session", "action", "open", "options", Map.of("container", "kept"));
    go("index");
    agent.call("evaluate", "script", "document.cookie = 'from=before'");
    var pending =
        CompletableFuture.supplyAsync(() ->
            agent.failure(
                "evaluate",
                "script",
                "new Promise(() => report('waiting'))",
                "timeout_ms",
                120_000));
    page.saw("waiting");

    FIREFOX.setStopped(true);
    try {
      assertThat(pending.join().text()).contains("stopped Bridle with the extension's switch");
      assertThat(agent.failure("snapshot").text()).contains("switch");
      assertThat(FIREFOX.badgeOn(site.url("index"))).isEqualTo("off");
    } finally {
      FIREFOX.setStopped(false);
    }
    awaitConnection();
    assertThat(agent.look()).contains("from=before");
    agent.call("session", "action", "close");
    Eventually.passes(() -> assertThat(FIREFOX.containers()).isEmpty());
  }

  @Test
  @Tag("full")
  void aPopupThatIsAllowedGivesTheFrontBackAndOneThatTheUserOpensIsTheirs() {
    site.page("mine", "<button onclick=\"window.open('popup?' + event.isTrusted)\">Open</button>");
    site.page("popup", "<p>Popup");
    try (var lenient = new UsersFirefox(true)) {
      String tab = lenient.openTab(site.url("mine"));
      Toolset own = Wiring.toolset(lenient.settings().with(ExtensionKeys.ACTIVE_TAB, true));
      try (var driver = new Agent(own, own::close)) {
        assertThat(driver.call("click", "target", "css=button")).contains("opened tab t2", "Popup");
        Eventually.passes(() -> assertThat(lenient.activeUrl()).isEqualTo(site.url("mine")));
        lenient.click(tab, "button");
        Eventually.passes(() -> assertThat(lenient.urls()).contains(site.url("popup?true")));
      }
      assertThat(lenient.urls())
          .containsExactlyInAnyOrder("about:blank", site.url("mine"), site.url("popup?true"));
    }
  }

  @Test
  @Tag("full")
  void aMissingPermissionSaysHowToGiveIt() {
    site.page("index", "<p>Page");
    FIREFOX.setContainers(false);
    try (var other = new Agent(server, () -> {})) {
      assertThat(
              other
                  .failure("session", "action", "open", "options", Map.of("container", "a"))
                  .text())
          .contains("Enable isolated sessions");
      go("index");
      FIREFOX.setAutomation(false);
      Eventually.passes(
          () -> assertThat(agent.failure("snapshot").text()).contains("Enable browser automation"));
      assertThat(FIREFOX.popupText()).contains("not enabled");
    } finally {
      FIREFOX.setAutomation(true);
      FIREFOX.setContainers(true);
    }
    assertThat(go("index")).contains("Page");
  }

  @Test
  void comesBackAfterARestartOfEitherSide() {
    site.page("mine", "<button onclick=\"report('said', confirm('Sure?'))\">Ask</button>");
    openAsUser("mine");
    agent.call("session", "action", "open", "options", Map.of("active_tab", true));
    agent.look();

    FIREFOX.reinstall();
    assertThat(agent.look()).contains("refs are stale", "button \"Ask\"");
    agent.call("click", "target", "css=button");
    agent.call("dialog", "action", "accept");
    page.sawOnly("said", "true");

    server.close();
    startServer();
    agent = new Agent(server, () -> {});
    agent.call("session", "action", "open", "options", Map.of("active_tab", true));
    assertThat(agent.look()).contains("button \"Ask\"");
    assertThat(sitesTabs()).containsExactly(site.url("mine"));
  }

  @Test
  @Tag("full")
  void takesNoCommandFromAServerWithAnotherCode() throws IOException {
    site.page("index", "<p>Page");
    go("index");
    try {
      FIREFOX.pair("0".repeat(32));
      Eventually.passes(() -> assertThat(FIREFOX.popupText()).contains("Not paired"));
      assertThat(agent.failure("snapshot").text()).contains("not paired", "pairing code");
    } finally {
      String code = Pairing.make(FIREFOX.settings().get(Keys.DATA_DIR)).code();
      FIREFOX.pair(" " + code.toUpperCase(Locale.ROOT) + " ");
    }
    awaitConnection();
    assertThat(agent.look()).contains("Page");
  }

  private static void awaitConnection() {
    Eventually.passes(() -> assertThat(FIREFOX.popupText()).contains("Connected"));
  }

  private String go(String name) {
    return agent.call("navigate", "url", site.url(name));
  }

  private String openAsUser(String name) {
    usersTabs.add(FIREFOX.openTab(site.url(name)));
    return usersTabs.getLast();
  }

  private List<String> sitesTabs() {
    return FIREFOX.urls().stream().filter(url -> url.startsWith(site.url(""))).toList();
  }
}
