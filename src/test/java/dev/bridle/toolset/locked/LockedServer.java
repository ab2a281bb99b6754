package dev.bridle.toolset.locked;

import static dev.bridle.testing.Served.bearer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Starts the locked toolset for two subjects, with a site's first origin as the only one. */
final class LockedServer {
  static final String ADA = "ada-0123456789abcdef0123456789abcdef";
  static final String EVE = "eve-0123456789abcdef0123456789abcd==";

  private LockedServer() {}

  static Served start(Path data, Site site, Map<String, String> more) {
    Map<String, String> variables = variables(site);
    variables.putAll(more);
    return Served.with(data, variables);
  }

  static Map<String, String> variables(Site site) {
    return new HashMap<>(
        Map.of(
            "BRIDLE_TOOLSET",
            "locked",
            "BROWSER_MCP_API_KEYS",
            "ada=" + ADA + ", eve=" + EVE,
            "BROWSER_MCP_ALLOWED_ORIGINS",
            "http://127.0.0.1:" + URI.create(site.url("")).getPort()));
  }

  /** A session, spoken to by hand. */
  record Session(String url, String token, String id) implements AutoCloseable {
    static Session open(Served served, String token) {
      return open(served.url("/mcp"), token);
    }

    static Session open(String url, String token) {
      var reply = Served.request("POST", url, Served.INITIALIZE, bearer(token));
      assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
      return new Session(url, token, reply.headers().firstValue("Mcp-Session-Id").orElseThrow());
    }

    HttpResponse<String> send(String method, String body) {
      return Served.request(
          method, url, body, "Authorization", "Bearer " + token, "Mcp-Session-Id", id);
    }

    /** The text of the result, or of the protocol's error. Arguments come in pairs. */
    String call(String tool, String... arguments) {
      var given = Json.object();
      for (int i = 0; i < arguments.length; i += 2) {
        given.put(arguments[i], arguments[i + 1]);
      }
      JsonNode reply = Json.parse(send("POST", Served.toolCall(tool, given)).body());
      return reply.at(reply.has("error") ? "/error/message" : "/result/content/0/text").asString();
    }

    @Override
    public void close() {
      send("DELETE", "");
    }
  }
}
