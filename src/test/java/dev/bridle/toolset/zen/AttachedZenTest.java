package dev.bridle.toolset.zen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.Settings;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.UsersFirefox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Every tool through the real extension, and what only a person's browser has. */
class AttachedZenTest extends ZenContract {
  private final UsersFirefox firefox = UsersFirefox.shared();

  @Override
  Settings settings(Path data) {
    return firefox.settings();
  }

  @Test
  void startsInTheUsersTabAndNeverClosesOrHidesIt() {
    site().page("mail", "<h1>Mail</h1>").page("news", "<h1>News</h1>");
    String news = firefox.openTab(site().url("news"));
    String mail = firefox.openTab(site().url("mail"));

    assertThat(textOf("h1")).isEqualTo("Mail");
    assertThat(zen().call("press", "key", "a").path("synthetic").asBoolean()).isTrue();
    assertThat(zen().text("click", "selector", "h1")).contains("Input was synthetic.");
    zen().refused("UNSUPPORTED_CAPABILITY", "tab_close");
    JsonNode other =
        zen()
            .call("tab_list")
            .path("tabs")
            .valueStream()
            .filter(tab -> tab.path("url").asString().equals(site().url("news")))
            .findAny()
            .orElseThrow();
    assertThat(other.path("targetId").asString()).matches("firefox:\\d+");
    assertThat(zen().call("tab_switch", "tab", other.path("id").asString()).path("id"))
        .isEqualTo(other.path("id"));
    assertThat(textOf("h1")).isEqualTo("News");
    Eventually.passes(() ->
        assertThat(firefox.badgeOn(site().url("mail")))
            .isNotEqualTo(firefox.badgeOn(site().url("news"))));
    open("<h1>Ours</h1>");
    zen().call("tab_switch", "tab", other.path("targetId").asString());
    assertThat(textOf("h1")).isEqualTo("News");
    open("<h1>Ours</h1>");
    zen().call("open", "url", site().url("index"), "session", "work");
    assertThat(zen().text("eval", "script", "document.hidden")).isEqualTo("true");
    zen().call("window_new");
    zen().call("open", "url", site().url("index"));
    Eventually.passes(
        () -> assertThat(zen().text("eval", "script", "document.hidden")).isEqualTo("false"));
    assertThat(firefox.activeUrl()).isEqualTo(site().url("mail"));
    assertThat(firefox.containers()).singleElement().asString().endsWith("work");

    zen().call("close", "all", true);
    Eventually.passes(() ->
        assertThat(firefox.urls())
            .contains(site().url("mail"), site().url("news"))
            .doesNotContain(site().url("index")));
    Eventually.passes(() -> assertThat(firefox.containers()).isEmpty());

    assertThat(textOf("h1")).isEqualTo("Mail");
    firefox.closeTab(mail);
    Eventually.passes(() -> zen().refused("TAB_GONE", "get_url"));
    firefox.closeTab(news);
  }

  @Test
  void aNamedSessionKeepsOutOfTheUsersPagesAndContainers() {
    // The script in the page's realm keeps this event to itself.
    site()
        .page(
            "probe",
            """
            <script>let scripted = true; addEventListener('bridle-drive', () => scripted = false);
            dispatchEvent(new FocusEvent('bridle-drive', {relatedTarget: new Comment()}));
            report(location.search.slice(1), scripted)</script>
            """);
    zen().call("open", "url", site().url("probe?ours"), "session", "work");
    String users = firefox.openTab(site().url("probe?users"));
    site().probe().sawOnly("ours", "true");
    site().probe().sawOnly("users", "false");
    firefox.closeTab(users);

    firefox.renameContainer("Bridle: work", "Bridle is not mine");
    zen().call("close", "session", "work");
    zen().call("open", "session", "work");
    assertThat(firefox.containers()).containsExactly("Bridle is not mine", "Bridle: work");
    firefox.renameContainer("Bridle is not mine", "Mine");
  }

  @Test
  void playsInATabBehindTheUsersOnlyOnceThatIsAskedToTheFront() {
    Film.serve(site(), "film.webm");
    JsonNode tab = open("<video muted src=film.webm></video><audio src=film.webm></audio>");
    assertThat(zen().refused("PLAYBACK_REJECTED", "media_play", "selector", "video"))
        .contains("zen_browser_tab_switch");

    zen().call("tab_switch", "tab", tab.path("id").asString());
    assertThat(firefox.activeUrl()).isEqualTo(site().url("index"));
    assertThat(zen().call("media_state", "sampleMs", 200).at("/media/0/paused").asBoolean())
        .isTrue();
    zen().call("media_play", "selector", "video");
    assertThat(zen().refused("PLAYBACK_REJECTED", "media_play", "selector", "audio"))
        .contains("Mute");
  }

  @Test
  void evalIsRefusedWhereACspForbidsItAndTheOtherToolsAreNot() {
    site()
        .page(
            "strict",
            "<h1>Bank</h1>",
            Map.of("Content-Security-Policy", "script-src 'nonce-page'"));
    zen().call("tab_new", "url", site().url("strict"));

    assertThat(zen().refused("UNSUPPORTED_CAPABILITY", "eval", "script", "1"))
        .containsIgnoringCase("eval");
    assertThat(textOf("h1")).isEqualTo("Bank");
  }

  @Test
  @Tag("full")
  void saysWhatIsMissingAndGoesOnInItsTabOnceThatIsBack() {
    site().page("mail", "<h1>Mail</h1>").page("news", "<h1>News</h1>");
    String mail = firefox.openTab(site().url("mail"));
    assertThat(textOf("h1")).isEqualTo("Mail");
    String news = firefox.openTab(site().url("news"));

    firefox.setStopped(true);
    zen().refused("EXTENSION_NOT_CONNECTED", "get_text", "selector", "h1");
    firefox.setStopped(false);
    Eventually.passes(() -> assertThat(textOf("h1")).isEqualTo("Mail"));
    firefox.reinstall();
    Eventually.passes(() -> assertThat(textOf("h1")).isEqualTo("Mail"));

    firefox.setContainers(false);
    assertThat(zen().refused("MISSING_PERMISSION", "get_url", "session", "work"))
        .contains("Enable isolated sessions");
    firefox.setContainers(true);
    firefox.setAutomation(false);
    assertThat(zen().refused("AUTOMATION_PERMISSION_MISSING", "get_text", "selector", "h1"))
        .contains("Enable browser automation");
    firefox.setAutomation(true);
    firefox.closeTab(mail);
    firefox.closeTab(news);
  }
}
