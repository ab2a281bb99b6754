package dev.bridle.browser.extension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.Wiring;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.UsersFirefox;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The user has first-party isolation on. */
@Tag("full")
class IsolatedCookiesTest {
  @Test
  void anImportReachesThePageAndAnExportHasOnlyEachSitesOwn() throws Exception {
    try (var firefox =
            new UsersFirefox(false, Json.object().put("privacy.firstparty.isolate", true));
        Toolset server = Wiring.toolset(firefox.settings());
        var site = new Site();
        var agent = new Agent(server, () -> {})) {
      site.page("show", "<body><script>document.write(document.cookie)</script>");
      site.page(
          "embedded",
          "<body><script>document.cookie = 'sid=embedded'; parent.postMessage(document.cookie, '*')</script>");
      site.page(
          "outer",
          "<script>onmessage = ({data}) => document.body.append(data)</script><iframe src='%s'></iframe>"
              .formatted(site.url("embedded")));
      Files.writeString(
          agent.directory().resolve("in.txt"), "127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\town\n");

      agent.call("logins", "action", "import", "path", "in.txt");
      agent.call("navigate", "url", site.url("outer").replace("127.0.0.1", "localhost"));
      agent.call("expect", "text", "sid=embedded");
      assertThat(agent.call("navigate", "url", site.url("show"))).contains("sid=own");

      agent.call("logins", "action", "export", "path", "out.json");
      assertThat(
              Json.parse(Files.readString(agent.directory().resolve("out.json"))).path("cookies"))
          .map(cookie -> cookie.path("value").asString())
          .containsExactly("own");
    }
  }
}
