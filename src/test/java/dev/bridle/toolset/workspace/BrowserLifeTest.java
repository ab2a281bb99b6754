package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.SecureSite;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Opening, ending and restoring a workspace's browser. */
class BrowserLifeTest extends WorkspaceContract {
  @Test
  void onlyOpenSessionOpensABrowserAndItRestoresSizeAndPageButNoCookies() {
    assertThat(client.fails(400, "navigate", "url", site.url("start")))
        .startsWith("This workspace has no browser")
        .contains("open_session");
    assertThat(current().path("live").asBoolean()).isFalse();

    JsonNode opened = open("<p>Hello", "width", 900, "height", "700", "script_timeout", 7);
    assertThat(opened.path("workspace").asString()).isEqualTo(client.workspace());
    assertThat(opened.path("browser").asString())
        .isEqualTo(driver().isFirefox() ? "firefox" : "chrome");
    assertThat(opened.path("title").asString()).isEqualTo("Test page");
    assertThat(opened.at("/settings/script_timeout").asInt()).isEqualTo(7);
    client.script(
        "document.cookie = 'a=1; max-age=999'; document.body.style.height = '3000px'; scrollTo(0, 500)");
    assertThat(client.script("return [document.cookie, scrollY]")).hasToString("[\"a=1\",500]");
    assertThat(current().path("live").asBoolean()).isTrue();

    assertThat(client.call("end_browser"))
        .isEqualTo(Client.object("success", true, "workspace", client.workspace()));
    assertThat(client.fails(404, "execute_script", "script", "return 1")).contains("open_session");
    JsonNode ended = current();
    assertThat(ended.path("live").asBoolean()).isFalse();
    assertThat(ended.path("url").asString()).isEqualTo(site.url("start"));
    assertThat(ended.path("window").asString()).isEqualTo("900x700");

    assertThat(client.call("open_session").path("url").asString()).isEqualTo(site.url("start"));
    assertThat(client.script("return [innerWidth, innerHeight, document.cookie]"))
        .hasToString("[900,700,\"\"]");
    JsonNode fresh = client.call("open_session", "fresh", true);
    assertThat(fresh.path("url").asString()).isEqualTo("about:blank");
    assertThat(fresh.path("width").asInt()).isEqualTo(900);
  }

  @Test
  void bridlesOwnToolsSayThatNoLoginIsSavedInSuchABrowser() {
    open("<p>Hello");
    String snapshot = "/v1/snapshot?workspace=" + client.workspace();

    assertThat(served.post(snapshot, "").body()).contains("Hello", "neither restored nor saved");
    assertThat(served.post(snapshot, "").body()).doesNotContain("neither restored nor saved");
  }

  @Test
  void onlyAnInsecureBrowserAcceptsABadCertificate() {
    String url = SecureSite.url(site.page("start", "<p>Hello").url("start"));
    assertThat(client.fails(400, "open_session", "url", url)).containsIgnoringCase("certificate");
    assertThat(client.call("open_session", "url", url, "insecure", true).path("title").asString())
        .isEqualTo("Test page");
  }

  private JsonNode current() {
    return client.read("workspace://current", "/browser");
  }
}
