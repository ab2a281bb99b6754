package dev.bridle.toolset.profiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.Settings;
import dev.bridle.server.Node;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A profile's MCP, on two servers that share Redis. */
class ProfileMcpTest {
  @TempDir static Path folder;
  private static Served one;
  private static Served two;

  @AutoClose
  private final Site site =
      new Site()
          .page(
              "form",
              "<input aria-label=Name><button onclick=\"this.textContent = 'Hello ' + this.previousSibling.value\">Greet</button>");

  private final Api api = Api.of(one);
  private final String profile = api.profile("");

  @BeforeAll
  static void start() {
    UnaryOperator<Settings> shared = ReplicasTest.sharing("redis");
    one = Api.serve(folder, shared);
    two = Api.serve(folder, shared);
  }

  @AfterAll
  static void stop() {
    one.close();
    two.close();
  }

  @Test
  void theOfficialClientsWorkOverBothTransportsWhicheverServerTheyPostTo() throws Exception {
    String printed =
        Node.run(
            List.of(
                "profiles.js",
                one.url(Api.ROOT + "/" + profile + "/mcp"),
                String.valueOf(two.server().port()),
                Api.TOKEN,
                site.url("form")));
    assertThat(printed).contains("sse passed", "streamable passed", "sdk 2 passed");
    // Each client had two browsers, and the second went with its stream or its session.
    Eventually.passes(() ->
        assertThat(Api.each(api.get("/sessions?browserId=" + profile).path("sessions"), "status"))
            .hasSize(6)
            .containsOnly("closed"));
  }

  @Test
  void theStreamNamesItsSessionAndItsEndpoint() throws Exception {
    HttpResponse<Stream<String>> response =
        Api.CLIENT.send(
            api.request("GET", "/" + profile + "/mcp/sse", ""),
            HttpResponse.BodyHandlers.ofLines());
    try (Stream<String> stream = response.body()) {
      Iterator<String> data = stream.filter(line -> line.startsWith("data: ")).iterator();
      String path =
          "/"
              + profile
              + "/mcp/message?sessionId="
              + response.headers().firstValue("X-Mcp-Session-Id").orElseThrow();
      assertThat(data.next()).isEqualTo("data: " + one.url(Api.ROOT + path));
      Api.of(two).expect(202, "POST", path, "{'jsonrpc':'2.0','id':7,'method':'ping'}");
      assertThat(data.next()).contains("\"id\":7", "\"result\"");
      api.expect(200, "PATCH", "/browsers/" + profile, "{'status':'disabled'}");
      api.expect(202, "POST", path, "{'jsonrpc':'2.0','id':8,'method':'ping'}");
      assertThat(data.next()).contains("\"id\":8", "-32002");
    }
  }

  @Test
  void withNoStreamTheAnswerIsTheBody() {
    String path = "/" + profile + "/mcp/message";
    String call =
        "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'%s','arguments':{'url':'"
            + site.url("form")
            + "'}}}";
    assertThat(
            api.expect(200, "POST", path, "{'jsonrpc':'2.0','id':1,'method':'initialize'}")
                .at("/result/protocolVersion")
                .asString())
        .isEqualTo("2024-11-05");
    api.expect(202, "POST", path, "{'jsonrpc':'2.0','method':'notifications/initialized'}");
    assertThat(code(path, call.formatted("browser_navigate"))).isEqualTo(-32602);
    assertThat(code(path + "?sessionId=mine", call.formatted("browser_fly"))).isEqualTo(-32601);
    assertThat(code(path, "{'jsonrpc':'2.0','id':1,'method':'fly'}")).isEqualTo(-32601);
    assertThat(code(path, "{'id':1}")).isEqualTo(-32600);
    assertThat(code(path, "{")).isEqualTo(-32700);
    assertThat(code("/nobody/mcp/message", Served.PING)).isEqualTo(-32001);

    api.expect(200, "POST", path + "?sessionId=mine", call.formatted("browser_navigate"));
    assertThat(
            Api.of(two)
                .expect(200, "POST", path + "?sessionId=mine", call.formatted("browser_snapshot"))
                .toString())
        .contains("Greet");
    assertThat(
            api.expect(200, "POST", path + "?sessionId=mine", call.formatted("browser_close"))
                .at("/result/content/0/text")
                .asString())
        .isEqualTo("{\"closed\":true}");
  }

  private int code(String path, String message) {
    return api.expect(200, "POST", path, message).at("/error/code").asInt();
  }
}
