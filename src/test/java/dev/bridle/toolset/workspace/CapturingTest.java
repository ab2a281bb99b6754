package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The console and the network, as open_session(capture=true) keeps them. */
class CapturingTest extends WorkspaceContract {
  @Test
  void keepsTheFirstPagesRowsAndTellsOfItsTroublesUntilAnOpenWithoutCapture() {
    site.handle("api", request -> request.contentType("application/json").result("{\"a\":\"Zoë\"}"))
        .handle("style.css", request -> request.contentType("text/css").result("p {}"))
        .document(
            "first",
            """
            <link rel=icon href="data:,"><link rel=stylesheet href=style.css><img src=gone.png>
            <script>console.debug('quiet'); console.log('one'); console.warn('two');
            console.error('é'.repeat(5000));
            window.done = fetch('api').then((r) => r.text()).then(() => fetch('missing')).then((r) => r.text());
            throw new TypeError('three')</script>\
            """)
        .redirect("door", "{HOME}/first");
    assertThat(read("console"))
        .isEqualTo(Client.object("capture", false, "how", "open_session(capture=true)"));

    JsonNode opened = client.call("open_session", "url", site.url("door"), "capture", true);
    assertThat(opened.path("capture").asBoolean()).isTrue();
    assertThat(opened.at("/page/errors").asInt()).isEqualTo(2);
    assertThat(opened.at("/page/see").asString()).isEqualTo("workspace://console?level=error");
    client.script("return done");

    JsonNode console = read("console");
    assertThat(column(console.path("entries"), "level"))
        .containsExactly("error", "error", "warn", "info");
    JsonNode thrown = console.at("/entries/0");
    assertThat(thrown.propertyNames())
        .containsExactlyInAnyOrder(
            "seq", "at", "level", "type", "text", "source", "context", "nav");
    assertThat(thrown.path("type").asString()).isEqualTo("exception");
    assertThat(thrown.path("text").asString()).contains("TypeError: three");
    assertThat(thrown.path("source"))
        .hasToString("{\"url\":\"" + site.url("first") + "\",\"line\":5}");
    assertThat(console.at("/entries/1/text").asString().getBytes(UTF_8)).hasSizeBetween(4000, 4096);
    assertThat(console.at("/not_kept/debug").asInt()).isOne();
    assertThat(column(console.path("pages"), "url")).containsExactly(site.url("first"));
    JsonNode errors = read("console?level=ERROR");
    assertThat(List.of(errors.path("count").asInt(), errors.path("total").asInt()))
        .containsExactly(2, 4);
    assertThat(read("console?level=warn").path("count").asInt()).isEqualTo(3);

    Eventually.passes(() -> assertThat(row("missing").path("took_ms").isNumber()).isTrue());
    JsonNode network = read("network");
    assertThat(column(network.path("requests"), "url"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("door", "first", "gone.png", "api", "missing").map(site::url).toList());
    assertThat(network.at("/not_kept/static").asInt()).isOne();
    assertThat(row("door").path("id").asString()).isEqualTo("1.1");
    assertThat(row("door").path("status").asInt()).isEqualTo(302);
    assertThat(row("first").path("navigation").asBoolean()).isTrue();
    ObjectNode api = row("api");
    assertThat(api.path("size").asInt()).isPositive();
    assertThat(api.remove(List.of("id", "seq", "at", "url", "size", "took_ms", "context")))
        .isEqualTo(
            Json.parse(
                """
                {"method":"GET","status":200,"status_text":"OK","type":"fetch","mime":"application/json",
                 "failed":false,"error":null,"nav":1,"navigation":false}\
                """));
    assertThat(read("network?filter=failed").path("count").asInt()).isEqualTo(2);
    assertThat(read("network?filter=xhr").path("count").asInt()).isEqualTo(2);
    assertThat(current().path("captured"))
        .isEqualTo(Client.object("console", 4, "network", 5, "errors", 2, "failed_requests", 2));
    assertThat(current().path("capturing").asBoolean()).isTrue();

    assertThat(client.call("execute_script", "script", "console.log('fine')").has("page"))
        .isFalse();
    assertThat(
            client
                .call("execute_script", "script", "await (await fetch('missing')).text()")
                .path("page"))
        .isEqualTo(
            Client.object(
                "errors", 0, "failed_requests", 1, "see", "workspace://network?filter=failed"));
    assertThat(
            client.fails(
                400, "execute_script", "script", "console.error('x'); throw new Error('no')"))
        .contains("1 console error", "workspace://console?level=error");
    site.handle("broken", request -> request.header("Location", "broken").status(302));
    assertThat(client.fails(400, "navigate", "url", site.url("broken")))
        .contains("1 failed request");

    assertThat(client.script("return document.readyState").asString()).isNotEmpty();
    assertThat(read("network").at("/requests/0/error").asString("")).contains("REDIRECT");

    client.call("end_browser");
    assertThat(current().path("capture").asBoolean()).isTrue();
    assertThat(current().path("capturing").asBoolean()).isFalse();
    assertThat(read("console?pages=2").path("count").asInt()).isEqualTo(6);
    assertThat(client.fails(404, "network_body", "id", "1.2")).contains("has ended");
    assertThat(client.call("open_session", "fresh", true).path("capture").asBoolean()).isFalse();
    assertThat(read("network").path("capture").asBoolean()).isFalse();
    assertThat(current().at("/captured/console").asInt()).isZero();
  }

  @Test
  void masksLoginsAndSecretsAndGivesBodies() throws IOException {
    String secret = "p&ss<w>rd \"" + UUID.randomUUID();
    Files.writeString(
        Files.createDirectories(data().resolve("secrets/" + client.workspace())).resolve("key"),
        secret);
    site.handle(
            "echo",
            request ->
                request
                    .header("Set-Cookie", "sid=cookie-value; HttpOnly")
                    .header("X-Plain", "shown")
                    .result(
                        "said "
                            + request.queryParam("q").replace("&", "&amp;").replace("<", "&lt;")))
        .handle("long", request -> request.result("x".repeat(150_000)))
        .handle("huge", request -> request.result("x".repeat(9_000_000)))
        .handle(
            "picture", request -> request.contentType("image/png").result(new byte[] {-119, 0, 1}));
    open("<input>", "capture", true);
    Eventually.passes(() ->
        assertThat(client.script("return " + Json.quote(secret)).asString()).isEqualTo("•••"));
    client.script(
        """
        const secret = %s;
        document.cookie = 'own=cookie-value';
        console.log(JSON.stringify({secret}));
        await (await fetch('echo?q=' + encodeURIComponent(secret), {method: 'POST', body: 'posted',
            headers: {Authorization: 'Bearer token-value', 'X-Wide': 'w'.repeat(3000)}})).text();
        for (const name of ['long', 'huge', 'picture']) await (await fetch(name)).arrayBuffer();\
        """
            .formatted(Json.quote(secret)));
    Eventually.passes(() -> assertThat(row("picture").path("took_ms").isNumber()).isTrue());

    assertThat(read("console").at("/entries/0/text").asString()).isEqualTo("{\"secret\":\"•••\"}");
    String id = row("echo?q=•••").path("id").asString();
    JsonNode echo = read("network/" + id);
    assertThat(echo.path("uri").asString()).isEqualTo("workspace://network/" + id);
    assertThat(echo.path("headers_dropped").asInt(-1)).isZero();
    assertThat(echo.at("/response_headers/x-plain").asString()).isEqualTo("shown");
    assertThat(
            List.of(
                "/request_headers/authorization",
                "/request_headers/cookie",
                "/response_headers/set-cookie"))
        .allSatisfy(header -> assertThat(echo.at(header).asString("")).as(header).isEqualTo("•••"));
    assertThat(echo.toString()).doesNotContain("cookie-value", "token-value", "posted");

    assertThat(client.call("network_body", "id", id).path("text").asString()).isEqualTo("said •••");
    JsonNode cut = client.call("network_body", "id", row("long").path("id"));
    assertThat(cut.propertyNames())
        .containsExactlyInAnyOrder("id", "uri", "mime", "size", "binary", "text", "truncated");
    assertThat(cut.path("text").asString()).hasSize(100_000);
    assertThat(cut.path("size").asInt()).isEqualTo(150_000);
    JsonNode picture = client.call("network_body", "id", row("picture").path("id"));
    assertThat(picture.path("binary").asBoolean()).isTrue();
    assertThat(picture.has("text")).isFalse();
    assertThat(client.fails(400, "network_body", "id", row("huge").path("id"))).contains("8 MB");
    assertThat(client.fails(400, "network_body", "id", "9.9")).contains("9.9");
  }

  @Test
  void keepsFiveNavigationsAndAThousandEntriesAndOnlyTheNewestQueries() {
    site.document("page", "<link rel=icon href='data:,'><script>console.log('here')</script>");
    client.call("open_session", "capture", true);
    for (int n = 1; n <= 6; n++) {
      client.call("navigate", "url", site.url("page?token=" + n));
    }

    JsonNode network = read("network?pages=5");
    assertThat(column(network.path("requests"), "id"))
        .containsExactly("6.1", "5.1", "4.1", "3.1", "2.1");
    assertThat(network.at("/requests/0/url").asString()).endsWith("?token=6");
    assertThat(network.toString() + read("console?pages=5")).doesNotContainPattern("token=[1-5]");
    assertThat(read("network").path("count").asInt()).isOne();
    assertThat(client.rest("GET", "/capture/network?pages=6", "").statusCode()).isEqualTo(400);

    client.script("for (let i = 0; i < 1200; i++) console.log('Entry ' + i)");
    Eventually.passes(
        () -> assertThat(read("console").at("/entries/0/text").asString()).isEqualTo("Entry 1199"));
    JsonNode console = read("console");
    assertThat(console.path("count").asInt()).isEqualTo(1000);
    assertThat(console.path("dropped").asInt()).isEqualTo(201);
  }

  private JsonNode read(String resource) {
    return client.read("workspace://" + resource, "/capture/" + resource);
  }

  private JsonNode current() {
    return client.read("workspace://current", "/browser");
  }

  private ObjectNode row(String name) {
    JsonNode requests = read("network").path("requests");
    return (ObjectNode)
        requests
            .valueStream()
            .filter(request -> request.path("url").asString().equals(site.url(name)))
            .findFirst()
            .orElseThrow(() -> new AssertionError("No " + name + " in " + requests));
  }

  private static List<String> column(JsonNode rows, String field) {
    return rows.valueStream().map(row -> row.path(field).asString()).toList();
  }
}
