package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The capture tool with its HAR files, and the checkpoint of the logins tool. */
class CaptureToolTest extends Contract {
  @Test
  void exportsEveryRequestSinceTheStartAsHar() throws IOException {
    site.handle("api", request -> request.contentType("application/json").result("{\"a\":\"Zoë\"}"))
        .handle("style.css", request -> request.contentType("text/css").result("p {}"))
        .handle("blob", request -> request.contentType("image/png").result(new byte[] {-119, 0, 1}))
        .redirect("door", "{HOME}/shop")
        .download("prices", "prices.txt", new byte[] {65})
        .document(
            "shop",
            """
            <link rel=icon href="data:,"><link rel=stylesheet href=style.css><a href=prices>Prices</a>
            <script>console.debug('quiet'); done = fetch('api?q=a%20b&n=1').then((r) => r.text())
              .then(() => fetch('blob')).then((r) => r.arrayBuffer()).then(() => 1)</script>\
            """);
    assertThat(agent.refused(INVALID_ARGUMENT, "capture", "action", "har"))
        .contains("Capture is off");
    agent.call("capture", "action", "start");
    agent.call(
        "session",
        "action",
        "open",
        "options",
        Json.parse("{\"headers\":{\"X-Key\":\"own-token\"}}"));
    agent.call("navigate", "url", site.url("door"));
    agent.call("evaluate", "script", "done");
    Eventually.passes(() ->
        assertThat(agent.call("capture", "action", "network"))
            .startsWith("5 requests")
            .doesNotContain("pending"));

    assertThat(agent.call("capture", "action", "console")).contains("debug \"quiet\"");
    assertThat(agent.call("capture", "action", "request", "id", "1.2"))
        .contains("/shop 200", "> x-key: •••", "< content-type: text/html");
    agent.refused(INVALID_ARGUMENT, "capture", "action", "har", "path", "pom.xml");
    assertThat(agent.call("capture", "action", "har", "path", "out/shop.har"))
        .startsWith("Exported 5 requests, 5 with");
    String text = Files.readString(agent.directory().resolve("out/shop.har"));
    assertThat(text).doesNotContain("own-token");
    JsonNode log = Json.parse(text).path("log");
    assertThat(log.path("version").asString()).isEqualTo("1.2");
    assertThat(log.at("/pages/0/title").asString()).isEqualTo(site.url("shop"));
    assertThat(log.at("/entries/0/response/redirectURL").asString()).isEqualTo(site.url("shop"));
    assertThat(entry(log, "style.css").at("/response/content/text").asString()).isEqualTo("p {}");
    assertThat(entry(log, "blob").at("/response/content/text").asString()).isEqualTo("iQAB");
    JsonNode api = entry(log, "api?q=a%20b&n=1");
    assertThat(api.at("/request/queryString/0")).hasToString("{\"name\":\"q\",\"value\":\"a b\"}");
    assertThat(api.at("/response/content/text").asString()).isEqualTo("{\"a\":\"Zoë\"}");
    assertThat(log.path("entries")).allSatisfy(CaptureToolTest::hasWhatTheFormatRequires);

    agent.call("click", "target", "text=Prices");
    Eventually.passes(() ->
        assertThat(agent.call("capture", "action", "network", "pages", 5))
            .as("a download brings no page")
            .startsWith("6 requests in 1 navigation"));
    assertThat(agent.call("capture", "action", "stop")).startsWith("Capture is off");
  }

  @Test
  void aCheckpointBringsALoginBack() {
    open("<p>Shop");
    agent.refused(NOT_FOUND, "logins", "action", "restore");
    agent.call("evaluate", "script", "document.cookie = 'user=ada'; localStorage.cart = '3'");

    assertThat(agent.call("logins", "action", "save"))
        .isEqualTo("Saved 1 cookie, 1 storage item of 1 host.");
    agent.call("evaluate", "script", "document.cookie = 'user=; max-age=0'; localStorage.clear()");
    assertThat(agent.call("logins", "action", "restore"))
        .startsWith("Restored 1 cookie, 1 storage item");

    agent.call("navigate", "url", "reload");
    assertThat(agent.call("evaluate", "script", "document.cookie + localStorage.cart"))
        .startsWith("\"user=ada3\"");
    agent.call("logins", "action", "discard", "sites", "localhost");
    assertThat(agent.call("logins", "action", "saved")).contains("127.0.0.1: 1 cookie");
    agent.call("session", "action", "forget");
    assertThat(agent.call("logins", "action", "saved")).contains("nothing");
  }

  private JsonNode entry(JsonNode log, String name) {
    return log.path("entries")
        .valueStream()
        .filter(entry -> entry.at("/request/url").asString().equals(site.url(name)))
        .findAny()
        .orElseThrow();
  }

  private static void hasWhatTheFormatRequires(JsonNode entry) {
    assertThat(Instant.parse(entry.path("startedDateTime").asString()))
        .isAfter(Instant.now().minusSeconds(600));
    assertThat(entry.path("pageref").asString()).isEqualTo("page_1");
    assertThat(entry.path("cache").isObject()).isTrue();
    assertThat(entry.path("time").asLong())
        .isEqualTo(entry.path("timings").valueStream().mapToLong(JsonNode::asLong).sum());
    assertThat(entry.path("request").propertyNames())
        .contains(
            "method",
            "url",
            "httpVersion",
            "cookies",
            "headers",
            "queryString",
            "headersSize",
            "bodySize");
    assertThat(entry.path("response").propertyNames())
        .contains(
            "status",
            "statusText",
            "httpVersion",
            "cookies",
            "headers",
            "content",
            "redirectURL",
            "headersSize",
            "bodySize");
  }
}
