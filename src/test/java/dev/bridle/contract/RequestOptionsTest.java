package dev.bridle.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.SecureSite;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestProxy;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The options that change how a browser reaches sites. */
@Tag(Contract.ABOVE_THE_PORT)
class RequestOptionsTest extends Contract {
  private static final String PASSWORD = "pa:ss@w0rd";

  private final List<String> heard = new CopyOnWriteArrayList<>();

  @Test
  void aChallengeWithNoLoginIsGivenUp() {
    guard("private");
    open("<p>Page");
    assertThat(outcomeOf(site.url("private"))).containsAnyOf("401", "ERR_INVALID_AUTH_CREDENTIALS");
    if (driver == TestDriver.CHROMIUM || driver == TestDriver.GRID_CHROME) {
      // Full Chromium waits for a person, unless some login is set: see options.md.
      set("credentials", "https://ada:secret@elsewhere.test");
    }
    open("<p>Page");
    assertThat(status("private")).isEqualTo("401");
    assertThat(open("<iframe src=private></iframe><p>Framed"))
        .contains("Framed")
        .doesNotContain("Still busy");
  }

  @Test
  void credentialsGoOnceAndOnlyToTheirOrigin() {
    guard("private");
    String origin = site.url("").replaceFirst("(:\\d+).*", "$1");
    set("credentials", "ada:wrong");
    assertThat(outcomeOf(site.url("private"))).contains("401");
    assertThat(heard).containsExactly(basic("ada:wrong"));

    heard.clear();
    assertThat(
            set("credentials", Map.of("username", "ada", "password", PASSWORD, "origin", origin)))
        .contains("credentials=\"for " + origin);
    assertThat(outcomeOf(site.url("private"))).contains("Welcome");
    heard.clear();
    assertThat(outcomeOf(site.otherUrl("private"))).contains("401");
    assertThat(heard).isEmpty();

    set("credentials", "none");
    assertThat(outcomeOf(site.url("private"))).doesNotContain("Welcome");
    assertThat(agent.replies())
        .noneMatch(reply -> reply.contains(PASSWORD) || reply.contains("wrong"));
  }

  @Test
  void aProxyCarriesAllButItsBypassListAndTheLoginSurvivesTheChange() throws IOException {
    if (driver == TestDriver.GRID_FIREFOX) {
      // A session that the tests hand on would remember the proxy's login.
      agent.close();
      agent = driver.agent(settings -> settings);
    }
    site.handle("login", request -> request.header("Set-Cookie", "user=ada; Path=/").html("<p>In"));
    site.handle(
        "who",
        request ->
            request.header("Cache-Control", "no-store").html("<p>User: " + request.cookie("user")));
    agent.call("navigate", "url", site.url("login"));
    agent.call("navigate", "url", site.url("who"));

    try (var proxy = new TestProxy("bob:" + PASSWORD)) {
      var login =
          Map.of(
              "server",
              proxy.url(),
              "username",
              "bob",
              "password",
              PASSWORD,
              "bypass",
              "localhost");
      assertThat(set("proxy", login, "ignore_certificate_errors", true))
          .contains(
              "needed a new browser", "Reopened " + site.url("who"), proxy.url() + " with a login");
      assertThat(agent.look()).contains("User: ada");
      assertThat(proxy.carried()).contains("GET " + site.url("who"));
      assertThat(outcomeOf(SecureSite.url(site.url("who")))).contains("User: ada");
      assertThat(proxy.carried()).anyMatch(request -> request.startsWith("CONNECT 127.0.0.1:"));
      assertThat(outcomeOf(site.otherUrl("who"))).contains("User: null");
      assertThat(proxy.carried()).noneMatch(request -> request.contains("localhost"));

      set("proxy", proxy.url().replace("//", "//bob:wrong@"));
      assertThat(outcomeOf(site.url("who"))).doesNotContain("User:");
      assertThat(proxy.wrongLogins()).isBetween(1, 6);
    }
    assertThat(agent.replies())
        .noneMatch(reply -> reply.contains(PASSWORD) || reply.contains("wrong"));
  }

  @Test
  void aSelfSignedCertificateIsAcceptedOnlyWhereThatWasAskedFor() {
    site.document("frame", "<p>Inner");
    site.document(
        "index",
        "<p>Outer<iframe src='%s'></iframe>".formatted(SecureSite.url(site.otherUrl("frame"))));
    String url = SecureSite.url(site.url("index"));
    set("ignore_certificate_errors", true);
    assertThat(agent.call("navigate", "url", url)).contains("Outer", "Inner");

    try (Agent other = driver.agent()) {
      assertThat(other.failure("navigate", "url", url).code())
          .isEqualTo(ErrorCode.NAVIGATION_FAILED);
    }
    assertThat(set("ignore_certificate_errors", false))
        .contains("Could not reopen", "ignore_certificate_errors");
  }

  @Test
  void imagesAndMediaAreBlockedUntilTheyAreNot() {
    for (String name : List.of("picture", "sound", "code")) {
      site.handle(
          name,
          request -> {
            heard.add(name);
            request.header("Cache-Control", "no-store").status(404);
          });
    }
    String body =
        """
        <img src=picture onerror="report('over', 'picture')"><script src=code></script>
        <audio src=sound preload=auto onerror="report('over', 'sound')"></audio>
        """;
    site.page("frame", body);
    set("block_images", true, "block_media", true);
    open(body + "<iframe src='{OTHER}/frame'></iframe>");
    Eventually.passes(() -> assertThat(page.reports("over")).hasSize(4));
    assertThat(heard).containsOnly("code");
    assertThat(agent.call("logs", "kind", "network")).contains("[block_images]", "[block_media]");

    set("block_images", false);
    open(body);
    Eventually.passes(() -> assertThat(page.reports("over")).hasSize(6));
    assertThat(heard).containsOnly("code", "picture");
  }

  private void guard(String name) {
    site.handle(
        name,
        request -> {
          String given = request.header("Authorization");
          if (given != null) {
            heard.add(given);
          }
          request.header("Cache-Control", "no-store");
          if (basic("ada:" + PASSWORD).equals(given)) {
            request.html("<p>Welcome");
          } else {
            request
                .status(401)
                .header("WWW-Authenticate", "Basic realm=\"Test\"")
                .html("<p>Keep out");
          }
        });
  }

  private String set(Object... options) {
    return agent.call(
        "session", "action", "set", "options", Agent.arguments(options), "timeout_ms", 30_000);
  }

  private String status(String url) {
    return agent
        .call("evaluate", "script", "(await fetch('" + url + "')).status")
        .lines()
        .findFirst()
        .orElseThrow();
  }

  /** The reply, or the text of a navigation that failed at once. */
  private String outcomeOf(String url) {
    try {
      return agent.call("navigate", "url", url);
    } catch (Failure e) {
      assertThat(e.code()).as(e.text()).isEqualTo(ErrorCode.NAVIGATION_FAILED);
      return e.text();
    }
  }

  private static String basic(String login) {
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }
}
