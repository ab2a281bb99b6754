package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.Offers;
import dev.bridle.cli.Stores;
import dev.bridle.config.KeyPolicy;
import dev.bridle.config.RedisKeys;
import dev.bridle.config.Settings;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.store.Store;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Has real servers store something in every format, and keeps that as a new sample for {@link
 * StoredSamplesTest}, with the expiry taken off. No suite runs it: see docs/stores.md.
 */
class StoredSamples {
  static final Path ALL = Path.of("src/test/resources/stored/samples");
  static final String PROFILES = "/api/client/v1/browser";

  /** A key's holder, in the workspace "shop". Bodies are JSON, with ' for each double quote. */
  record Client(Served server, String token) {
    String send(String method, String path, String body) {
      var reply =
          server.send(
              method,
              path,
              body.replace('\'', '"'),
              "Authorization",
              "Bearer " + token,
              "X-Workspace",
              "shop");
      return reply.statusCode() + " " + reply.body();
    }

    JsonNode ok(String method, String path, String body) {
      String reply = send(method, path, body);
      assertThat(reply).as(path).startsWith("20");
      return Json.parse(reply.substring(4));
    }
  }

  /** A workspace's record names the folder where the Grid's node keeps downloads. */
  private static final String TEMPORARY = Path.of(System.getProperty("java.io.tmpdir")) + "/";

  private final Map<String, List<String>> dump = new TreeMap<>();

  @Test
  void write(@TempDir Path folder) throws Exception {
    Path sample = ALL.resolve("1");
    for (int next = 2; Files.exists(sample); next++) {
      sample = ALL.resolve("" + next);
    }
    ObjectNode names = Json.object();
    Path data = folder.resolve("sqlite");
    try (Site site = new Site();
        Jedis redis = TestRedis.shared().client()) {
      site.document(
          "shop",
          """
          <title>Shop</title><button>Order</button><p>%s</p>
          <script>document.cookie = 'user=ada'; localStorage.cart = 'tea'; console.log('Welcome')</script>
          """
              .formatted("word ".repeat(400)));
      names.set("sqlite", work(settings(data), site, null));
      Settings shared = TestRedis.shared().in(settings(folder.resolve("redis")));
      names.set("redis", work(shared, site, redis));
      dump(redis, shared.get(RedisKeys.PREFIX), "*");
    }
    copy(data, Files.createDirectories(sample.resolve("data")));
    Files.write(
        sample.resolve("redis.tsv"),
        dump.values().stream()
            .flatMap(List::stream)
            .map(line -> line.replace(TEMPORARY, "/grid/"))
            .toList());
    Files.writeString(sample.resolve("names.json"), Json.pretty(names));
  }

  static Settings local(Path data) {
    return Served.settings(
        data,
        Map.of(
            "BRIDLE_PROFILES_BLOCK_PRIVATE", "false",
            "BRIDLE_RECORDING_ENABLED", "true",
            "BRIDLE_ACTION_TIMEOUT", "1m",
            "BRIDLE_WORKSPACE_LEASE", "1m"));
  }

  private static Settings settings(Path data) {
    return TestGrid.shared().in(local(data), "chrome");
  }

  /** Gives the names by which a test finds what was made. */
  private ObjectNode work(Settings settings, Site site, Jedis redis) {
    String token;
    try (Store store = Stores.of(settings)) {
      token =
          new ApiKeys(store.records(), InstantSource.system()).add("ada", new KeyPolicy(Map.of()));
    }
    ObjectNode names = Json.object().put("token", token);
    try (var server = new Served(Offers.of(settings, "local"))) {
      var client = new Client(server, token);
      client.ok("POST", "/v1/navigate", "{'url':'" + site.url("shop") + "'}");
      client.ok("POST", "/v1/session", "{'action':'close'}");
      client.ok("POST", "/browser", "{'record':true,'capture':true,'width':640,'height':480}");
      client.ok("POST", "/v1/navigate", "{'url':'" + site.url("shop") + "'}");
      client.ok("POST", "/v1/logins", "{'action':'save'}");
      names.set("cursor", client.ok("POST", "/v1/read", "{'max_tokens':200}").path("cursor"));
      client.ok("POST", "/v1/screenshot", "{'target':'button','filename':'button.png'}");
      client.ok(
          "POST",
          "/v1/files",
          "{'action':'link','file':'workspace://files/screenshots/button.png'}");
      client.ok(
          "POST",
          "/v1/flow",
          "{'action':'save','name':'order','steps':[{'tool':'evaluate','id':'one','args':{'script':'1'}},{'tool':'evaluate','args':{'script':'missing()'}}]}");
      client.send("POST", "/v1/flow", "{'action':'run','name':'order'}");

      JsonNode profile =
          client.ok("POST", PROFILES + "/browsers", "{'name':'Shop'}").path("browser");
      names.set("profile", profile.path("key"));
      client.ok(
          "POST", PROFILES + "/" + profile.path("key").asString() + "/mcp", Served.INITIALIZE);
      String opening = "{'browserId':'" + profile.path("id").asString() + "'}";
      String session =
          client.ok("POST", PROFILES + "/sessions", opening).at("/session/sessionKey").asString();
      names.put("session", session);
      String path = PROFILES + "/sessions/" + session;
      client.ok("POST", path + "/actions", "{'type':'goto','url':'" + site.url("shop") + "'}");
      if (redis != null) {
        catchPeersAtWork(settings, token, path, redis);
      }
      client.ok("DELETE", path, "");
    }
    return names;
  }

  /** What one server writes for another is gone as soon as it is read. */
  private void catchPeersAtWork(Settings settings, String token, String session, Jedis redis) {
    try (var other = new Served(Offers.of(settings, "local"))) {
      for (int i = 0;
          i < 50 && !dump.toString().matches("(?s).*peer-answer.*peer-request.*");
          i++) {
        var call =
            CompletableFuture.runAsync(
                () -> new Client(other, token).ok("GET", session + "/snapshot", ""));
        while (!call.isDone()) {
          dump(redis, settings.get(RedisKeys.PREFIX), "record:peer-*");
        }
        call.join();
      }
    }
  }

  /** As the commands that make each key again. Leases, receipts and expiry are left out. */
  private void dump(Jedis redis, String prefix, String pattern) {
    for (String key : redis.keys(prefix + pattern)) {
      String name = key.substring(prefix.length());
      String at = "\tbridle:" + name + "\t";
      List<String> lines = new ArrayList<>();
      switch (name.matches("(expiries|line|lapses):.*|receipts") ? "none" : redis.type(key)) {
        case "string" -> lines.add("SET" + at + redis.get(key));
        case "hash" -> lines.add("HSET" + at + fields(redis.hgetAll(key)));
        case "zset" ->
            redis
                .zrangeWithScores(key, 0, -1)
                .forEach(
                    it -> lines.add("ZADD" + at + (long) it.getScore() + "\t" + it.getElement()));
        case "stream" ->
            redis
                .xrange(key, "-", "+")
                .forEach(it -> lines.add("XADD" + at + it.getID() + "\t" + fields(it.getFields())));
        default -> {}
      }
      if (lines.stream().anyMatch(line -> !line.endsWith(at))) {
        dump.put(name, lines);
      }
    }
  }

  private static String fields(Map<String, String> fields) {
    // As they are written: the version first.
    return String.join(
        "\t",
        fields.entrySet().stream()
            .sorted(Map.Entry.<String, String>comparingByKey().reversed())
            .map(field -> field.getKey() + "\t" + field.getValue())
            .toList());
  }

  private static void copy(Path data, Path sample) throws Exception {
    try (var database = DriverManager.getConnection("jdbc:sqlite:" + data.resolve("store.db"));
        var statement = database.createStatement()) {
      statement.execute("UPDATE records SET expires = " + Long.MAX_VALUE);
      statement.execute("UPDATE logs SET expires = " + Long.MAX_VALUE);
      statement.execute("UPDATE records SET value = replace(value, '" + TEMPORARY + "', '/grid/')");
      statement.execute("DELETE FROM places");
      statement.execute("VACUUM INTO '" + sample.resolve("store.db") + "'");
    }
    copyFiles(data, sample, "store\\..*|lib/.*|.*/page-.*png");
  }

  static void copyFiles(Path from, Path to, String leftOut) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = from.relativize(file).toString();
        if (!name.matches(leftOut)) {
          Files.createDirectories(to.resolve(name).getParent());
          Files.copy(file, to.resolve(name));
        }
      }
    }
  }
}
