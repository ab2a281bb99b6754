package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.NAVIGATION_FAILED;
import static dev.bridle.base.ErrorCode.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Failure;
import dev.bridle.server.ToolResult;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Witness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class NavigateTest extends Contract {
  @Test
  void aPageOrFrameThatFailsToLoadIsNotWaitedFor() {
    try (var mute = new Witness()) {
      open(
          "<button onclick=\"frames[0].location = '%s'\">Frame</button><iframe></iframe><a href='%<s'>Page</a>"
              .formatted(mute.origin("http")));

      assertThat(agent.call("click", "target", "text=Frame"))
          .contains("failed")
          .doesNotContain("Still busy");
      assertThat(agent.call("click", "target", "link \"Page\""))
          .contains("failed")
          .doesNotContain("Still busy");
    }
  }

  @Test
  void goesBackAndForwardAndReloads() {
    var loads = new AtomicInteger();
    site.handle(
        "counter",
        request ->
            request.header("Cache-Control", "no-store").html("<p>Load " + loads.incrementAndGet()));
    assertThat(open("<title>First</title><button>One</button>"))
        .contains(site.url("index"), "button \"One\" @");
    assertThat(go(site.url("counter"))).contains("Load 1");

    assertThat(go("reload")).contains("Load 2");
    assertThat(go("back")).contains("button \"One\" @");
    assertThat(go("forward")).contains(site.url("counter"), "Load ");
    assertThat(agent.failure("navigate", "url", "forward").text())
        .startsWith("NAVIGATION_FAILED")
        .contains("no later page");
  }

  @Test
  void movesWithinADocument() {
    open("<h1 id=top>Top</h1><script>history.pushState(0, '', 'second')</script>");

    assertThat(agent.fields("navigate", "url", "back").path("url").asString())
        .isEqualTo(site.url("index"));
    assertThat(go(site.url("index#top"))).contains("index#top", "# Top");
  }

  @Test
  void followsRedirectsOfEveryKind() {
    site.redirect("http", "{OTHER}/meta")
        .document("meta", "<meta http-equiv=refresh content='0;url={HOME}/script'>")
        .document("script", "<script>location.replace('end')</script>")
        .document("end", "<p>Arrived");

    assertThat(go(site.url("http"))).contains(site.url("end"), "Arrived");
  }

  @Test
  void anHttpErrorIsAPageWithItsStatus() {
    site.handle("broken", request -> request.status(503).html("<p>Back soon"));

    ToolResult reply = agent.result("navigate", "url", site.url("broken"));

    assertThat(reply.text()).contains("HTTP 503", "Back soon");
    assertThat(reply.fields().path("status").asInt()).isEqualTo(503);
  }

  @Test
  void anHttpErrorWithNoBodyStillGivesItsStatus() {
    site.handle("empty", request -> request.status(404));

    // One browser shows an empty page, and another its own error page.
    try {
      go(site.url("empty"));
    } catch (Failure e) {
      assertThat(e.code()).isEqualTo(NAVIGATION_FAILED);
    }

    assertThat(agent.replies().getLast()).contains("HTTP 404");
  }

  @Test
  void aFailureNamesItsCauseAndTheNextNavigationWorks() throws IOException {
    site.redirect("loop", "{HOME}/loop");
    int closedPort;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }

    assertThat(agent.failure("navigate", "url", "127.0.0.1:" + closedPort).text())
        .startsWith("NAVIGATION_FAILED")
        .contains("REFUSED");
    assertThat(agent.failure("navigate", "url", site.url("loop")).text())
        .startsWith("NAVIGATION_FAILED")
        .contains("REDIRECTS");
    assertThat(agent.failure("navigate", "url", "http://127.0.0.1:99999/").text())
        .contains("invalid URL");
    assertThat(open("<p>Fine")).contains("Fine");
  }

  @Test
  void repliesThoughLoadNeverFires() {
    assertThat(open("<p>Readable</p><img src=never>")).contains("Readable", "Still busy");
  }

  @Test
  void aServerThatNeverAnswersLeavesTheTabWhereItWas() {
    open("<p>Still here");

    assertThat(agent.refused(TIMEOUT, "navigate", "url", site.otherUrl("never"))).contains("never");
    assertThat(agent.look()).contains("Still here");
  }

  @Test
  void anAnswerWithNoContentLeavesTheTabWhereItWas() {
    site.handle("nothing", request -> request.status(204));
    open("<p>Still here");

    assertThat(agent.failure("navigate", "url", site.url("nothing")).code())
        .isEqualTo(NAVIGATION_FAILED);
    assertThat(agent.look()).contains("Still here");
  }

  @Test
  void showsWhatIsNotHtml() {
    site.handle(
        "data", request -> request.contentType("application/json").result("{\"stock\":42}"));
    site.handle(
        "drawing",
        request ->
            request
                .contentType("image/svg+xml")
                .result("<svg xmlns='http://www.w3.org/2000/svg'><text y='20'>Label</text></svg>"));

    assertThat(go(site.url("data"))).contains("{\"stock\":42}");
    assertThat(agent.call("read")).contains("{\"stock\":42}");
    assertThat(go(site.url("drawing"))).contains("Label");
    assertThat(agent.call("read")).contains("Label");
    assertThat(go("data:text/html,<p>Inline")).contains("Inline");
    assertThat(go("about:blank")).contains("Nothing to see");
  }

  @Test
  void aLinkForAnotherProgramLeavesThePageUsable() {
    open("<a href='bridle-test://meeting'>Join</a>");

    assertThat(agent.call("click", "target", "text=Join")).doesNotContain("Still busy");
    assertThat(agent.look()).contains("Join");
  }

  @Test
  void refusesLocalFiles() throws IOException {
    Path file = Files.writeString(agent.directory().resolve("own.html"), "<p>Private");

    assertThat(agent.refused(BLOCKED, "navigate", "url", file.toUri().toString()))
        .contains("allow_local_pages");
  }

  private String go(String url) {
    return agent.call("navigate", "url", url);
  }
}
