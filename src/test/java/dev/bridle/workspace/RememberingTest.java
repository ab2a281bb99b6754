package dev.bridle.workspace;

import static dev.bridle.workspace.Replica.ref;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Grant;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.cli.Filing;
import dev.bridle.cli.Stores;
import dev.bridle.config.EncryptionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.store.Store;
import dev.bridle.testing.Control;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestRedis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the store does for workspaces whose browsers are local. */
class RememberingTest {
  @TempDir Path data;
  @AutoClose final Site site = new Site();
  private Settings settings;

  @BeforeEach
  void offerPages() {
    settings = TestDriver.HEADLESS_SHELL.settings(data).with(Keys.SPARE, false);
    site.page("first", "<button>First</button>").page("second", "<button>Second</button>");
  }

  @Test
  void aRestartFindsTheSizeAndThePageAndGoesOnCounting() {
    try (var before = new Replica(settings)) {
      before.call("session", "action", "set", "width", 500, "options", Map.of("locale", "de-DE"));
      assertThat(before.call("navigate", "url", site.url("first"))).contains("\"First\" @1");
    }
    try (var after = new Replica(settings)) {
      assertThat(after.call("click", "target", "@1")).startsWith("STALE_REF");
      assertThat(after.call("click", "target", "@2")).startsWith("NOT_FOUND");
      assertThat(after.call("snapshot")).contains("new browser", "Reopened", "\"First\" @2");
      assertThat(after.call("evaluate", "script", "innerWidth + navigator.language"))
          .isEqualTo("\"500de-DE\"");
      after.call("session", "action", "forget");
    }
    try (var forgetful = new Replica(settings)) {
      assertThat(forgetful.call("snapshot")).contains("about:blank").doesNotContain("Reopened");
    }
  }

  @Test
  void aKilledServerLeavesItsPageAndNoNumberToGiveAgain() throws Exception {
    site.page(
        "many",
        "<button>First</button>" + "<a href=#>Link</a>".repeat(10_050) + "<button>Last</button>");
    String last;
    try (var killed = new Server(data);
        Store store = Stores.of(settings)) {
      killed.call("navigate", "url", site.url("many"));
      last = ref(killed.call("snapshot", "find", "Last"), "Last");
      killed.call("navigate", "url", site.url("second"));
      Eventually.passes(() -> assertThat(recordOf(store, "default")).contains(site.url("second")));
    }
    try (var after = new Replica(settings).as(Caller.remote(Caller.OWNER, "default"))) {
      String reply = after.call("snapshot");

      assertThat(reply).contains("Reopened").doesNotContain("Another Bridle");
      assertThat(numberOf(ref(reply, "Second"))).isGreaterThan(numberOf(last) + 1);
      assertThat(after.call("click", "target", last)).startsWith("STALE_REF");
    }
  }

  @Test
  void aSecondProcessIsAGuestUntilTheFirstLetsGo() {
    try (var first = new Replica(settings);
        var second = new Replica(settings);
        Store store = Stores.of(settings)) {
      String theirs = ref(first.call("navigate", "url", site.url("first")), "First");
      Eventually.passes(() -> assertThat(recordOf(store, "shop")).contains(site.url("first")));

      assertThat(second.call("snapshot")).contains("Another Bridle process", "about:blank");
      assertThat(ref(second.call("navigate", "url", site.url("second")), "Second"))
          .isNotEqualTo(theirs);
      assertThat(second.call("click", "target", theirs)).startsWith("STALE_REF");
      assertThat(first.call("click", "target", theirs)).startsWith("Clicked");
      assertThat(recordOf(store, "shop")).contains(site.url("first"));

      first.call("session", "action", "close");
      Eventually.passes(() -> {
        second.call("tabs");
        assertThat(recordOf(store, "shop")).contains(site.url("second"));
      });
    }
  }

  @Test
  void aFormerGuestDoesNotUndoRulesThatTheOtherSet() {
    try (var first = new Replica(settings);
        var second = new Replica(settings);
        Store store = Stores.of(settings)) {
      first.call("navigate", "url", site.url("first"));
      Eventually.passes(() -> assertThat(recordOf(store, "shop")).contains(site.url("first")));
      second.call("navigate", "url", site.url("second"));
      first.call("session", "action", "set", "options", Map.of("block_origins", "127.0.0.1"));
      first.call("session", "action", "close");

      Eventually.passes(
          () -> assertThat(second.call("tabs")).contains("changed this workspace's options"));
      second.call("session", "action", "close");

      assertThat(recordOf(store, "shop")).contains("block_origins");
      assertThat(second.call("navigate", "url", site.url("second"))).startsWith("BLOCKED");
    }
  }

  @Test
  void callsKeepAWorkspaceAliveAndThenItExpires() {
    settings = settings.with(StoreKeys.TTL, Duration.ofSeconds(2));
    try (var server = new Replica(settings);
        Store store = Stores.of(settings)) {
      server.call("session", "action", "open", "width", 500);
      for (Deadline longer = Deadline.in(Duration.ofMillis(2500)); !longer.isOver(); ) {
        assertThat(server.call("session")).contains("500x");
        longer.pause(Duration.ofMillis(100));
      }
      assertThat(recordOf(store, "shop")).contains("500");
      server.call("session", "action", "close");

      Eventually.passes(() -> assertThat(recordOf(store, "shop")).isEmpty());
      Eventually.passes(
          () -> assertThat(store.records().get(RefNumbers.FORMAT, "owner/shop", soon())).isEmpty());
      assertThat(server.call("session", "action", "open")).contains("1280x");
    }
  }

  @Test
  void aPageThatCannotOrMayNotBeReopenedDoesNotFailTheCall() throws Exception {
    String file = Files.writeString(data.resolve("private.html"), "Private").toUri().toString();
    try (var lax = new Replica(settings.with(Keys.ALLOW_LOCAL_PAGES, true))) {
      assertThat(lax.call("navigate", "url", file)).contains("Private");
    }
    try (var strict = new Replica(settings)) {
      assertThat(strict.call("snapshot"))
          .startsWith("Page about:blank")
          .contains("Could not reopen")
          .doesNotContain("Private");
    }
  }

  @Test
  void aKeySealsTheRecordAndForgetIsTheWayOutWithoutIt() throws Exception {
    Settings keyed = settings.with(EncryptionKeys.KEY, "k".repeat(40));
    try (var server = new Replica(keyed)) {
      server.call("session", "action", "set", "options", Map.of("credentials", "ada:hunter2"));
    }
    assertThat(Files.readString(data.resolve("store.db"), ISO_8859_1)).doesNotContain("hunter2");
    try (var server = new Replica(keyed)) {
      assertThat(server.call("session")).contains("credentials");
    }
    try (var keyless = new Replica(settings)) {
      assertThat(keyless.call("snapshot")).startsWith("BLOCKED").contains("encryption.key");
      assertThat(keyless.call("session", "action", "forget")).contains("erased");
      assertThat(keyless.call("session")).contains("no browser open").doesNotContain("credentials");
    }
  }

  @Test
  void anOpenBrowserWorksOnWhileRedisIsAway() {
    try (var redis = new TestRedis()) {
      settings = redis.in(settings);
      try (var server = new Replica(settings);
          Store store = Stores.of(settings)) {
        server.call("navigate", "url", site.url("first"));
        Eventually.passes(() -> assertThat(recordOf(store, "shop")).contains(site.url("first")));
        redis.crash();

        var replies = new StringBuilder(server.call("navigate", "url", site.url("second")));
        assertThat(replies).contains("Second");
        Eventually.passes(
            () -> assertThat(replies.append(server.call("tabs"))).contains("could not be saved"));
        assertThat(server.as(Caller.remote(Caller.OWNER, "new")).call("snapshot"))
            .startsWith("STORE_UNAVAILABLE: Redis at");

        redis.start();
        Eventually.passes(() -> {
          server.call("tabs");
          assertThat(recordOf(store, "shop")).contains(site.url("second"));
        });
      }
    }
  }

  @Test
  void anEphemeralWorkspaceTouchesNoStoreAndAKeyKeepsToItsLimits() {
    Grant grant = Grant.ALL.with(new Grant.Limits(1, 1, null, null));
    Caller caller = Caller.remote("key:ci", "a").with(grant).asEphemeral();
    try (var server = new Replica(settings).as(caller)) {
      assertThat(Control.in(server.call("navigate", "url", site.url("first")))).hasSize(1);
      assertThat(server.call("tabs", "action", "new")).startsWith("LIMIT_EXCEEDED");
      assertThat(server.as(caller.in("b")).call("snapshot")).contains("LIMIT_EXCEEDED: This key");
    }
    assertThat(data.resolve("store.db")).doesNotExist();
  }

  @Test
  void keepsOnlySoManyWorkspacesInMemory() {
    var none =
        new BrowserSource() {
          @Override
          public BrowserContext open(BrowserOptions options, Deadline deadline) {
            throw new AssertionError("No browser is needed.");
          }

          @Override
          public void close() {}
        };
    try (var workspaces =
        new Workspaces(settings, none, Stores.of(settings), Filing.cabinet(settings))) {
      for (int i = 0; i < Workspaces.MOST_DORMANT + 100; i++) {
        Visit visit = workspaces.visit(Caller.remote(Caller.OWNER, null), "w" + i);
        visit.run(soon(), _ -> visit.workspace().conclude());
      }

      assertThat(workspaces.inMemory()).isEqualTo(Workspaces.MOST_DORMANT);
    }
  }

  private static String recordOf(Store store, String name) {
    return store
        .records()
        .get(WorkspaceRecord.FORMAT, "owner/" + name, soon())
        .map(stored -> stored.value().toString())
        .orElse("");
  }

  private static int numberOf(String ref) {
    return Integer.parseInt(ref.substring(1));
  }

  private static Deadline soon() {
    return Deadline.in(Duration.ofSeconds(30));
  }
}
