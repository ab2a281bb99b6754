package dev.bridle.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Logins that come from other tools, and go to them. */
class MoveLoginsTest extends Contract {
  @BeforeEach
  void offerAPageThatShowsItsCookies() {
    String helpers = "<script>" + Site.resourceText("pages/stored.js") + "</script>";
    site.handle(
        "who",
        request ->
            request
                .header("Cache-Control", "no-store")
                .html(helpers + "<p>Sent " + new TreeMap<>(request.cookieMap())));
  }

  @Test
  void whatPlaywrightWroteIsUsedAndGoesBackTheSame() throws Exception {
    String state =
        Site.resourceText("logins/playwright.json")
            .replace("http://127.0.0.1:18741", origin())
            .replaceFirst("\"expires\": \\d[\\d.]+", "\"expires\": 4102444800");

    assertThat(agent.call("logins", "action", "import", "text", state))
        .startsWith("Imported 3 cookies, 1 storage item, 3 databases of 1 host.");

    assertThat(agent.call("navigate", "url", site.url("who"))).contains("sid=abc123", "dark mode");
    assertThat(
            run(
                "[await stored(), (await get('rich')).when.getTime(), `${(await get('rich')).bytes}`]"))
        .contains("token=Grüße D", "86400000,\"1,2\"")
        .doesNotContain("sid");

    // Written anew, so that the export is Bridle's reading and not the text that it was given.
    run("await put({...await get('rich'), more: new Set([1])}, 'rich')");
    agent.call("logins", "action", "export", "path", "state.json");
    Path file = agent.directory().resolve("state.json");
    JsonNode exported = Json.parse(Files.readString(file));
    JsonNode original =
        Json.parse(state.replaceFirst("(\"bi\": \"5\"\\s*})", "$1, \"more\", [\"s\", 1]"));
    assertThat(exported.at("/origins/0/indexedDB"))
        .containsExactlyInAnyOrderElementsOf(original.at("/origins/0/indexedDB"));
    assertThat(exported.at("/origins/0/localStorage"))
        .isEqualTo(original.at("/origins/0/localStorage"));
    assertThat(exported.path("cookies")).hasSize(3).contains(original.at("/cookies/0"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void readsTheNotationOfOlderPlaywrightsIntoAnOpenPage() {
    String state =
        """
        {"origins": [{"origin": "%s", "indexedDB": [{"name": "app", "version": 1, "stores": [{"name": "all",
          "records": [{"key": "it", "valueEncoded": {"id": 1, "o": [
            {"k": "days", "v": {"id": 2, "a": [{"d": "1970-01-02T00:00:00.000Z"}]}}, {"k": "again", "v": {"ref": 2}}]}}]}]}]}]}
        """
            .formatted(origin());
    agent.call("navigate", "url", site.url("who"));

    agent.call("logins", "action", "import", "text", state);

    assertThat(run("const it = await get(); return [it.days[0].getTime(), it.again === it.days]"))
        .isEqualTo("[86400000,true]");
  }

  @Test
  void aPartitionedCookieGoesOutAsItCameIn() throws Exception {
    String state =
        """
        {"cookies": [{"name": "chip", "value": "1", "domain": "localhost", "path": "/", "secure": true,
          "sameSite": "None", "partitionKey": "https://top.test", "_crHasCrossSiteAncestor": true}]}
        """;

    agent.call("logins", "action", "import", "text", state);
    agent.call("logins", "action", "export", "path", "state.json");

    JsonNode cookies =
        Json.parse(Files.readString(agent.directory().resolve("state.json"))).path("cookies");
    assertThat(cookies.findValuesAsString("name")).containsExactly("chip");
    // Bridle's own Firefox has one jar, with no partitions.
    if (!driver.isFirefox() || driver == TestDriver.EXTENSION) {
      assertThat(cookies.findValuesAsString("partitionKey")).containsExactly("https://top.test");
    }
  }

  @Test
  void curlAndBridleShareAJar() throws Exception {
    site.page("login", "<p>In", Map.of("Set-Cookie", "user=ada; HttpOnly; Path=/"));
    curl("--cookie-jar", "jar.txt", site.url("login"));

    agent.call("logins", "action", "import", "path", "jar.txt");
    assertThat(agent.call("navigate", "url", site.url("who"))).contains("user=ada");
    assertThat(
            run(
                "document.cookie = 'theme=dark; max-age=900'; localStorage.a = 1; return document.cookie"))
        .isEqualTo("\"theme=dark\"");

    assertThat(agent.call("logins", "action", "export", "path", "back.txt"))
        .contains("2 cookies", "no place for localStorage");
    assertThat(curl("--cookie", "back.txt", site.url("who")))
        .contains("Sent {theme=dark, user=ada}");
  }

  @Test
  void saysWhatItLeftOutAndKeepsToTheSitesAndTheDirectory() {
    String jar =
        """
        localhost FALSE / FALSE 0 here 1
        localhost FALSE / FALSE 1000 old 2
        127.0.0.1 FALSE / FALSE 0 elsewhere 3
        """;

    assertThat(agent.call("logins", "action", "import", "text", jar, "sites", List.of("localhost")))
        .contains("Imported 1 cookie", "Expired", "\"old\"");
    assertThat(agent.call("logins")).contains("localhost: 1 cookie").doesNotContain("127.0.0.1");
    agent.refused(ErrorCode.BLOCKED, "logins", "action", "export", "path", "../state.json");

    String uri = agent.fields("logins", "action", "export").path("uri").asString();
    agent.call("session", "action", "forget");
    agent.call("logins", "action", "import", "file", uri);
    assertThat(agent.call("navigate", "url", site.otherUrl("who"))).contains("Sent {here=1}");
  }

  private String origin() {
    return site.url("").replaceFirst("(:\\d+).*", "$1");
  }

  private String run(String script) {
    return agent.call("evaluate", "script", script).lines().findFirst().orElseThrow();
  }

  private String curl(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("curl", "--silent", "--fail", "--noproxy", "*"));
    command.addAll(List.of(arguments));
    Process curl = new ProcessBuilder(command).directory(agent.directory().toFile()).start();
    String output = new String(curl.getInputStream().readAllBytes(), UTF_8);
    assertThat(curl.waitFor()).isZero();
    return output;
  }
}
