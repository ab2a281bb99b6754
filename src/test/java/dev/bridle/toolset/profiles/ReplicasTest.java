package dev.bridle.toolset.profiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.cli.RealServer;
import dev.bridle.cli.Run;
import dev.bridle.cli.Stores;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.RedisKeys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.store.Store;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestRedis;
import dev.bridle.testing.TestS3;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Two servers with browsers of their own, on one Redis and one bucket. */
class ReplicasTest {
  @AutoClose
  private final Site site =
      new Site()
          .page(
              "form",
              "<input id=name><p id=out></p><script>oninput = e => out.textContent = e.target.value</script>");

  @TempDir Path folder;

  @Test
  void fiftyClientsOnTwoServersNeverExceedACeilingOfThreeAndAreAllServed() {
    UnaryOperator<Settings> shared = sharing("redis");
    try (Served one = Api.serve(folder.resolve("one"), shared);
        Served two = Api.serve(folder.resolve("two"), shared)) {
      List<Api> servers = List.of(Api.of(one), Api.of(two));
      String profile =
          servers.getFirst().profile("'defaultSessionConfig':{'maxConcurrentSessions':3}");
      IntStream.range(0, 50)
          .mapToObj(client ->
              later(() -> {
                Api api = servers.get(client % 2);
                String session = api.open(profile, "");
                api.act(session, "{'type':'snapshot'}");
                return api.close(session);
              }))
          .toList()
          .forEach(served -> assertThat(served.join()).isTrue());

      // A record begins before its browser opens, and ends after it has closed.
      List<JsonNode> all =
          servers.getLast().get("/sessions?status=closed").path("sessions").valueStream().toList();
      assertThat(all).hasSize(50);
      assertThat(
              all.stream()
                  .mapToLong(session ->
                      all.stream()
                          .filter(other -> spans(other, session.path("startedAt").asString()))
                          .count())
                  .max())
          .hasValue(3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "redis"})
  void waitersAreServedInTurnAndOneWhoGivesUpLeavesTheLine(String kind) throws Exception {
    UnaryOperator<Settings> shared =
        sharing(kind).andThen(settings -> settings.with(ProfileKeys.POOL, 1))::apply;
    try (Served one = Api.serve(folder, shared);
        Served two = Api.serve(folder, shared);
        Served hasty =
            Api.serve(
                folder,
                settings -> shared.apply(settings).with(ProfileKeys.WAIT, Duration.ofMillis(100)));
        Store store = Stores.of(shared.apply(Served.settings(folder, Map.of())))) {
      Api first = Api.of(one);
      Api second = Api.of(two);
      String profile = first.profile("");
      String holder = first.open(profile, "");
      assertThat(
              Api.of(hasty)
                  .error(500, "POST", "/sessions", "{'browserId':'" + first.profile("") + "'}"))
          .contains("profiles.pool");

      try (var quitter = new Socket(InetAddress.getLoopbackAddress(), two.server().port())) {
        String body = "{\"browserId\":\"" + profile + "\"}";
        quitter
            .getOutputStream()
            .write(
                "POST %s/sessions HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                    .formatted(Api.ROOT, Api.TOKEN, body.length(), body)
                    .getBytes(StandardCharsets.UTF_8));
        awaitLine(store, 2);
      }
      awaitLine(store, 1);
      CompletableFuture<String> early = later(() -> second.open(profile, ""));
      awaitLine(store, 2);
      CompletableFuture<String> late = later(() -> first.open(profile, ""));
      awaitLine(store, 3);

      assertThat(second.close(holder)).isTrue();
      String next = early.join();
      assertThat(late).isNotDone();
      first.close(next);
      first.close(late.join());
      assertThat(first.get("/sessions").path("sessions")).hasSize(3);
    }
  }

  @Test
  void anMcpSessionThatEndsWhileItQueuesKeepsNoPlace() throws Exception {
    UnaryOperator<Settings> small = settings -> settings.with(ProfileKeys.POOL, 1);
    try (Served one = Api.serve(folder, small);
        Served two = Api.serve(folder, small);
        Store store = Stores.of(Served.settings(folder, Map.of()))) {
      Api api = Api.of(one);
      String profile = api.profile("");
      String holder = api.open(profile, "");
      String path = "/" + profile + "/mcp";
      String hello =
          "{'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'t','version':'1'}}}";
      String id =
          api.send("POST", path, hello).headers().firstValue("Mcp-Session-Id").orElseThrow();
      String call =
          "{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'browser_snapshot'}}";
      CompletableFuture<Integer> waiter = later(() -> within(id, api.request("POST", path, call)));
      awaitLine(store, 2);
      assertThat(within(id, Api.of(two).request("DELETE", path, ""))).isBetween(200, 204);
      api.close(holder);
      waiter.join();
      assertThat(api.get("/sessions?status=ready").path("sessions")).isEmpty();
      awaitLine(store, 0);
    }
  }

  @Test
  void anActionWhoseEventCannotBeStoredSaysSo() {
    try (TestRedis redis = new TestRedis();
        Served server =
            Api.serve(folder, all -> redis.in(all).with(StoreKeys.LEASE, Duration.ofMinutes(1)))) {
      site.handle(
          "outage",
          request -> {
            redis.stop();
            request.html("<p>Done");
          });
      Api api = Api.of(server);
      String session = api.open(api.profile(""), "");
      assertThat(api.go(session, site.url("form")).toString()).doesNotContain("history");

      JsonNode result = api.go(session, site.url("outage"));
      redis.start();

      assertThat(result.path("notes").toString()).contains("missing from the session's history");
    }
  }

  private static int within(String mcpSession, HttpRequest request) {
    return Api.CLIENT
        .sendAsync(
            HttpRequest.newBuilder(request, (_, _) -> true)
                .header("Mcp-Session-Id", mcpSession)
                .build(),
            HttpResponse.BodyHandlers.discarding())
        .join()
        .statusCode();
  }

  @Test
  void eitherServerTakesAnyRequestAndWhatWasStoredOutlastsBothUntilItsTime() {
    Map<String, String> variables = new HashMap<>(Api.USUAL);
    variables.putAll(TestS3.shared().variables());
    variables.putAll(
        Map.of(
            "BRIDLE_REDIS_URL",
            TestRedis.shared().url(),
            "BRIDLE_REDIS_PREFIX",
            TestRedis.newPrefix()));
    try (Served two = Served.with(folder.resolve("two"), variables)) {
      Api second = Api.of(two);
      String profile = second.profile("");
      String session;
      String picture;
      try (Served one = Served.with(folder.resolve("one"), variables)) {
        session = Api.of(one).open(profile, "");
        second.go(session, site.url("form"));
        second.act(session, "{'type':'type','selector':'#name','text':'Grace'}");
        assertThat(Api.of(one).text(session, "#out")).isEqualTo("Grace");
        assertThat(second.send("GET", session + "/screenshot/live", "").body())
            .startsWith(0x89, 0x50, 0x4E, 0x47);
        picture =
            second.expect(201, "POST", session + "/screenshot", "").at("/artifact/url").asString();
      }
      second.awaitEnd(session, "closed", "shutdown");
      assertThat(second.send("GET", picture, "").body()).startsWith(0x89, 0x50, 0x4E, 0x47);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "redis"})
  void recordsGoOnceTheRetentionHasPassed(String kind) {
    UnaryOperator<Settings> shared = sharing(kind);
    try (Served server =
        Api.serve(
            folder,
            settings ->
                shared.apply(settings).with(ProfileKeys.RETENTION, Duration.ofSeconds(1)))) {
      Api api = Api.of(server);
      String profile = api.profile("");
      String live = api.open(profile, "");
      String ended = api.open(profile, "");
      api.close(ended);
      assertThat(Eventually.holds(() -> api.send("GET", ended, "").statusCode() == 404)).isTrue();
      assertThat(api.get("/sessions").path("sessions")).containsExactly(api.session(live));
      assertThat(api.lastEvent(live).path("type").asString()).isEqualTo("create");
    }
  }

  @Test
  void aServerThatIsKilledLeavesNoReadySessionAndHoldsNoPlace() throws Exception {
    survivesAKill("redis");
  }

  @Test
  @Tag("full")
  void soItIsOnSqlite() throws Exception {
    survivesAKill("sqlite");
  }

  @Test
  void aSessionWhoseBrowserIsKilledEndsInError() {
    Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
    try (Served server = Api.serve(folder, settings -> settings)) {
      Api api = Api.of(server);
      String session = api.open(api.profile(""), "");
      ProcessHandle.current()
          .children()
          .filter(child -> !before.contains(child))
          .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
          .filter(started -> started.info().command().orElse("").contains("chrom"))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      api.awaitEnd(session, "error", "lost");
    }
  }

  @Test
  @Tag("full")
  void aServerThatLosesRedisClosesItsBrowsersAndRecovers() {
    try (var redis = new TestRedis();
        Served server =
            Api.serve(
                folder,
                settings -> redis.in(settings).with(StoreKeys.LEASE, Duration.ofSeconds(2)))) {
      Api api = Api.of(server);
      String profile = api.profile("");
      String session = api.open(profile, "");
      assertThat(metrics(server)).containsPattern("(?m)^bridle_browsers_connected 1");
      redis.stop();
      Eventually.passes(
          () -> assertThat(metrics(server)).containsPattern("(?m)^bridle_browsers_connected 0"));
      redis.start();
      api.awaitEnd(session, "error", "lost");
      api.go(api.open(profile, ""), site.url("form"));
    }
  }

  private static String metrics(Served server) {
    return server.get("/metrics", Served.bearer(Api.TOKEN)).body();
  }

  private void survivesAKill(String kind) throws Exception {
    UnaryOperator<Settings> shared = sharing(kind);
    Settings settings = shared.apply(Served.settings(folder, Map.of()));
    ProcessBuilder command =
        RealServer.command(TestDriver.HEADLESS_SHELL, folder, "serve", "--port", "0");
    command.environment().putAll(Api.USUAL);
    command.environment().put("BRIDLE_WORKSPACE_LEASE", "5s");
    settings
        .find(RedisKeys.URL)
        .ifPresent(url ->
            command
                .command()
                .addAll(
                    List.of("--redis-url", url, "--redis-prefix", settings.get(RedisKeys.PREFIX))));
    Run doomed = Run.start(command, folder);
    try (Served survivor = Api.serve(folder, shared)) {
      Run.eventually("the server", () -> doomed.err().contains("under /v1"));
      Api api = Api.of(survivor);
      String profile = api.profile("'defaultSessionConfig':{'maxConcurrentSessions':1}");
      String session =
          new Api(doomed.err().replaceFirst("(?s).*Listening on (\\S+).*", "$1"), Api.TOKEN)
              .open(profile, "");
      CompletableFuture<String> waiter = later(() -> api.open(profile, ""));
      api.go(session, site.url("form"));
      assertThat(waiter).isNotDone();

      doomed.process().destroyForcibly().onExit().join();
      assertThat(api.error(404, "GET", session + "/snapshot", ""))
          .contains("has ended", "server that had its browser");
      api.awaitEnd(session, "error", "lost");
      String next = waiter.join();
      assertThat(api.get("/sessions?status=ready").path("sessions"))
          .containsExactly(api.session(next));
    } finally {
      doomed.process().destroyForcibly().onExit().join();
    }
  }

  /** Servers on SQLite share it through their data directory. */
  static UnaryOperator<Settings> sharing(String kind) {
    String prefix = TestRedis.newPrefix();
    return settings ->
        kind.equals("redis")
            ? TestRedis.shared().in(settings).with(RedisKeys.PREFIX, prefix)
            : settings;
  }

  private static void awaitLine(Store store, int length) {
    Eventually.passes(() -> {
      Deadline deadline = Deadline.in(Duration.ofSeconds(10));
      int ahead = store.lines().join("seats:owner/", "onlooker", Duration.ofMinutes(1), deadline);
      store.lines().leave("seats:owner/", "onlooker", deadline);
      assertThat(ahead).isEqualTo(length);
    });
  }

  private static boolean spans(JsonNode session, String time) {
    return session.path("startedAt").asString().compareTo(time) <= 0
        && time.compareTo(session.path("endedAt").asString()) < 0;
  }

  private static <T> CompletableFuture<T> later(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
  }
}
