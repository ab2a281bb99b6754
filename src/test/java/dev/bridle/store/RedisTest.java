package dev.bridle.store;

import static dev.bridle.base.ErrorCode.STORE_UNAVAILABLE;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static dev.bridle.store.StoreContract.THING;
import static dev.bridle.store.StoreContract.refusal;
import static dev.bridle.store.StoreContract.soon;
import static dev.bridle.store.StoreContract.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.cli.Stores;
import dev.bridle.config.InvalidSetting;
import dev.bridle.config.RedisKeys;
import dev.bridle.config.RedisKeys.Server;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.testing.Relay;
import dev.bridle.testing.TestRedis;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** What is peculiar to Redis: its settings, its users, and its going away. */
class RedisTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "redis://cache, cache, 6379, 0, false, ,",
    "' REDISS://My_Redis:6380/2 ', my_redis, 6380, 2, true, ,",
    "cache:7000/, cache, 7000, 0, false, ,",
    "redis://:p%40+s%@cache, cache, 6379, 0, false, , p@+s%",
    "redis://secret@cache, cache, 6379, 0, false, , secret",
    "redis://ada:a@b:c/d@[::1]:1, ::1, 1, 0, false, ada, a@b:c/d"
  })
  void readsAnAddress(
      String url, String host, int port, int db, boolean tls, String user, String password) {
    Settings settings = settings("REDIS_URL", url);

    assertThat(RedisKeys.server(settings))
        .isEqualTo(new Server(host, port, db, tls, user, password));
    assertThat(StoreKeys.kind(settings)).isEqualTo("redis");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://u:hunter2@cache",
        "redis://:hunter2@cache:70000",
        "redis://",
        "redis://c/x"
      })
  void refusesABadAddressWithoutShowingIt(String url) {
    assertThatThrownBy(() -> settings("REDIS_URL", url))
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContaining("redis.url")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void separateSettingsReplaceTheirPartOfTheAddress() {
    Settings settings =
        settings(
            "REDIS_URL", "redis://ada:old@cache/1", "REDIS_PASSWORD", "new", "REDIS_PORT", "7");

    assertThat(RedisKeys.server(settings))
        .isEqualTo(new Server("cache", 7, 1, false, "ada", "new"));
    assertThat(StoreKeys.kind(settings("REDIS_HOST", "localhost"))).isEqualTo("redis");
    assertThat(StoreKeys.kind(settings("REDIS_PORT", "7"))).isEqualTo("sqlite");
    assertThat(settings("WORKSPACE_TTL", "86400").get(StoreKeys.TTL)).isEqualTo(Duration.ofDays(1));
  }

  @Test
  void worksAsAUserWhoHasOnlyItsOwnKeys() {
    try (var redis =
        new TestRedis(
            "--requirepass",
            "other",
            "--user",
            "ada",
            "on",
            ">hunter2",
            "~bridle:*",
            "+@all",
            "-@dangerous")) {
      String url = "redis://ada:%s@127.0.0.1:" + redis.port() + "/3";
      try (Store right = Stores.of(settings("REDIS_URL", url.formatted("hunter2")));
          Store wrong = Stores.of(settings("REDIS_URL", url.formatted("hunter3")));
          Store none = Stores.of(settings("REDIS_URL", redis.url()))) {
        right.records().put(THING, "a", value(1), null, soon());

        assertThat(right.records().list(THING, "", null, 9, soon())).hasSize(1);
        assertThat(right.probe(soon())).contains(redis.port() + "/3").doesNotContain("hunter");
        for (Store refused : List.of(wrong, none)) {
          assertThat(refusal(STORE_UNAVAILABLE, () -> refused.probe(soon())))
              .contains("redis.password")
              .doesNotContain("hunter");
        }
      }
    }
  }

  @Test
  void failsClearlyWhileRedisIsAwayAndThenRecovers() {
    try (var redis = new TestRedis();
        Store store = Stores.of(redis.in(Settings.defaults()))) {
      StoreContract.atOnce(4, i -> store.records().put(THING, "a", value(1), null, soon()));
      redis.stop();
      redis.start();
      assertThat(store.records().get(THING, "a", soon())).as("over dead connections").isPresent();

      redis.stop();
      assertThat(refusal(STORE_UNAVAILABLE, () -> store.records().get(THING, "a", soon())))
          .contains("Redis at 127.0.0.1:" + redis.port(), "cannot be reached", "refused");
      redis.start();
      assertThat(store.records().get(THING, "a", soon())).isPresent();

      try (Jedis client = redis.client()) {
        client.clientPause(60_000);
      }
      assertThat(refusal(STORE_UNAVAILABLE, () -> store.probe(soon())))
          .contains("no answer in 2 s");
    }
  }

  @Test
  void anEntryWhoseAnswerWasLostIsInItsLogOnce() throws IOException {
    Settings settings = TestRedis.shared().in(Settings.defaults());
    var keep = new Logs.Retention(9, Duration.ofMinutes(1));
    try (var relay = new Relay(TestRedis.shared().port());
        Store store = Stores.of(settings.with(RedisKeys.PORT, relay.port()));
        Store other = Stores.of(settings)) {
      relay.loseAnswerTo("ours", () -> other.logs().append(THING, "a", value(2), keep, soon()));

      assertThat(store.logs().append(THING, "a", value("ours"), keep, soon())).isOne();
      assertThat(store.logs().after(THING, "a", 0, 9, soon()))
          .map(Logs.Entry::value)
          .containsExactly(value("ours"), value(2));
    }
  }

  @Test
  void aWriteWhoseAnswerWasLostIsMadeOnceAndSaysWhatItDid() throws IOException {
    Settings settings = TestRedis.shared().in(Settings.defaults());
    try (var relay = new Relay(TestRedis.shared().port());
        Store store = Stores.of(settings.with(RedisKeys.PORT, relay.port()));
        Store other = Stores.of(settings)) {
      Records ours = store.records();
      Records theirs = other.records();
      Runnable replace = () -> theirs.put(THING, "a", value(2), null, soon());

      relay.loseAnswerTo("record:", () -> theirs.delete(THING, "a", soon()));
      ours.put(THING, "a", value(1), null, soon());
      assertThat(theirs.get(THING, "a", soon())).isEmpty();

      relay.loseAnswerTo("record:", replace);
      assertThat(ours.putIf(THING, "a", Records.ABSENT, value(1), null, soon())).isPresent();

      relay.loseAnswerTo("record:", replace);
      assertThat(ours.delete(THING, "a", soon())).isTrue();
      assertThat(theirs.get(THING, "a", soon()).orElseThrow().value()).isEqualTo(value(2));

      relay.loseAnswerTo("record:", () -> {});
      assertThat(ours.delete(THING, "a", soon())).isTrue();
      relay.loseAnswerTo("record:", () -> {});
      assertThat(ours.delete(THING, "a", soon())).isFalse();
    }
  }

  @Test
  void followsItsAddressToANewPrimary() throws IOException {
    try (var old = new TestRedis();
        var relay = new Relay(old.port());
        Store store = Stores.of(old.in(Settings.defaults()).with(RedisKeys.PORT, relay.port()));
        Jedis client = old.client()) {
      store.records().put(THING, "a", value(1), null, soon());
      // As its own replica it refuses writes, keeps its connections and copies nothing.
      client.replicaof("127.0.0.1", old.port());
      assertThat(refusal(STORE_UNAVAILABLE, () -> store.probe(soon()))).contains("READONLY");

      relay.pointAt(TestRedis.shared().port());
      store.records().put(THING, "a", value(2), null, soon());

      assertThat(store.records().get(THING, "a", soon()).orElseThrow().value()).isEqualTo(value(2));
    }
  }

  @Test
  void saysWhenRedisIsFull() {
    try (var redis = new TestRedis("--maxmemory", "1");
        Store store = Stores.of(redis.in(Settings.defaults()))) {
      assertThat(refusal(STORE_UNAVAILABLE, () -> store.probe(soon()))).contains("maxmemory");
    }
  }

  @Test
  void leavesANewerLayoutAlone() {
    Settings settings = TestRedis.shared().in(Settings.defaults());
    String prefix = settings.get(RedisKeys.PREFIX);
    try (Jedis client = TestRedis.shared().client();
        Store store = Stores.of(settings)) {
      client.set(prefix + "layout", "2");

      assertThat(
              refusal(UNSUPPORTED, () -> store.records().put(THING, "a", value(1), null, soon())))
          .contains("newer Bridle");
      assertThat(client.keys(prefix + "*")).containsExactly(prefix + "layout");
    }
  }

  private Settings settings(String... variables) {
    Map<String, String> environment = new HashMap<>(Map.of("HOME", home.toString()));
    for (int i = 0; i < variables.length; i += 2) {
      environment.put("BRIDLE_" + variables[i], variables[i + 1]);
    }
    return Settings.load(List.of(), environment);
  }
}
