package dev.bridle.toolset.profiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.Offers;
import dev.bridle.config.Settings;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** A client of the profiles API. Bodies are JSON, with ' for each double quote. */
record Api(String origin, String token) {
  static final String ROOT = "/api/client/v1/browser";
  static final String TOKEN = "the-owner-token-of-the-profiles-tests";
  static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** Test pages are on loopback, and a busy machine must not cost a lease. */
  static final Map<String, String> USUAL =
      Map.of(
          "BRIDLE_AUTH_TOKEN",
          TOKEN,
          "BROWSER_BLOCK_PRIVATE_NETWORK",
          "false",
          "BRIDLE_WORKSPACE_LEASE",
          "1m",
          "BRIDLE_PROFILES_WAIT",
          "5m");

  static Served serve(Path data, UnaryOperator<Settings> more) {
    return new Served(Offers.of(more.apply(Served.settings(data, USUAL)), "the-local-key"));
  }

  static Api of(Served server) {
    return new Api(server.url(""), TOKEN);
  }

  HttpRequest request(String method, String path, String body) {
    return HttpRequest.newBuilder(
            URI.create(origin + (path.startsWith("/api/") ? "" : ROOT) + path))
        .header("Authorization", "Bearer " + token)
        .timeout(Duration.ofMinutes(6))
        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
        .build();
  }

  HttpResponse<byte[]> send(String method, String path, String body) {
    return CLIENT
        .sendAsync(request(method, path, body), HttpResponse.BodyHandlers.ofByteArray())
        .join();
  }

  /** The reply to a request that must have this status. */
  JsonNode expect(int status, String method, String path, String body) {
    HttpResponse<byte[]> response = send(method, path, body);
    String text = new String(response.body(), StandardCharsets.UTF_8);
    assertThat(response.statusCode()).as("%s %s: %s", method, path, text).isEqualTo(status);
    return text.isEmpty() ? Json.object() : Json.parse(text);
  }

  String error(int status, String method, String path, String body) {
    return expect(status, method, path, body).path("error").stringValue();
  }

  JsonNode get(String path) {
    return expect(200, "GET", path, "");
  }

  /** Makes a profile with these fields besides a name, and gives its id. */
  String profile(String fields) {
    return expect(
            201,
            "POST",
            "/browsers",
            "{'name':'Test'" + (fields.isEmpty() ? "" : ",") + fields + "}")
        .at("/browser/id")
        .asString();
  }

  /** Opens a session, and gives its path. */
  String open(String profile, String fields) {
    return "/sessions/"
        + expect(
                201,
                "POST",
                "/sessions",
                "{'browserId':'" + profile + "'" + (fields.isEmpty() ? "" : ",") + fields + "}")
            .at("/session/sessionKey")
            .asString();
  }

  JsonNode attempt(String session, String action) {
    return expect(200, "POST", session + "/actions", action).path("result");
  }

  /** The result of an action that must succeed. */
  JsonNode act(String session, String action) {
    JsonNode result = attempt(session, action);
    assertThat(result.path("ok").asBoolean()).as("%s: %s", action, result).isTrue();
    return result;
  }

  JsonNode go(String session, String url) {
    return act(session, "{'type':'goto','url':'" + url + "'}");
  }

  String text(String session, String selector) {
    return expect(200, "POST", session + "/extract", "{'selector':'" + selector + "'}")
        .at("/result/values/0")
        .asString();
  }

  boolean close(String session) {
    return expect(200, "DELETE", session, "").path("closed").asBoolean();
  }

  JsonNode session(String session) {
    return get(session).path("session");
  }

  JsonNode lastEvent(String session) {
    return get(session + "/events").path("events").valueStream().toList().getLast();
  }

  void awaitEnd(String session, String status, String reason) {
    Eventually.passes(() -> {
      assertThat(session(session).path("status").asString()).isEqualTo(status);
      assertThat(lastEvent(session).at("/data/reason").asString("")).isEqualTo(reason);
    });
  }

  static List<String> each(JsonNode list, String field) {
    return list.valueStream().map(item -> item.path(field).asString("")).toList();
  }
}
