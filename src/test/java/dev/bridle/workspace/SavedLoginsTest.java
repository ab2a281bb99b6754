package dev.bridle.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.base.Seal;
import dev.bridle.cli.Stores;
import dev.bridle.config.EncryptionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.LoginKeys;
import dev.bridle.config.Settings;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.workspace.logins.Resealing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins from one process to the next, and how they lie in the store between. */
class SavedLoginsTest {
  private static final String[] SECRETS = {"in-cookie", "in-local", "in-session", "in-database"};
  private static final String HELPERS =
      "<script>"
          + Site.resourceText("pages/stored.js")
          + """
          async function logIn() {
            await fetch('cookie');
            localStorage.a = 'in-local';
            sessionStorage.b = 'in-session';
            await put('in-database');
            return 'Done';
          }
          </script>\
          """;

  @TempDir Path data;
  @AutoClose final Site site = new Site();
  private Settings settings;

  @BeforeEach
  void offerALogin() {
    settings = TestDriver.HEADLESS_SHELL.settings(data).with(Keys.SPARE, false);
    site.handle(
        "cookie", request -> request.header("Set-Cookie", "user=in-cookie; HttpOnly; Path=/"));
    site.handle(
        "app",
        request ->
            request
                .header("Cache-Control", "no-store")
                .html(
                    HELPERS
                        + "<script>first = stored().then((text) => `%s ${text}`)</script>"
                            .formatted(request.cookie("user"))));
  }

  @Test
  void aLoginMadeBetweenCallsSurvivesAKill() throws Exception {
    survivesAKill("chrome");
  }

  @Test
  void aLoginIsInTheStoreWhenItsStepReplies() {
    site.handle("sign-in", request -> request.cookie("sid", "Ck71").result(""));
    site.page(
        "form",
        "<button onclick=\"fetch('sign-in').then(() => localStorage.token = 'Tk52')\">Go</button>");
    try (var server = server(settings);
        Store store = Stores.of(settings)) {
      Deadline deadline = Deadline.in(Duration.ofMinutes(1));
      store.probe(deadline);
      server.call("navigate", "url", site.url("form"));
      server.call("click", "target", "button");
      assertThat(store.records().get(new Format("logins", 1), "owner/default", deadline).toString())
          .contains("Ck71", "Tk52");
    }
  }

  @Test
  @Tag("full")
  void alsoInFirefox() throws Exception {
    survivesAKill("firefox");
  }

  @Test
  @Tag("full")
  void aLoginGoesWithItsWorkspaceToTheOtherBrowser() {
    try (var server = server(settings)) {
      logIn(server);
      for (String kind : List.of("firefox", "chrome")) {
        assertThat(server.call("session", "action", "set", "browser", kind))
            .containsIgnoringCase(kind.substring(0, 5))
            .contains("Logins were kept");
        assertThat(server.call("evaluate", "script", "first")).contains(SECRETS);
      }
    }
  }

  @Test
  void forgetLeavesThemInNoFile() {
    try (var server = server(settings)) {
      logIn(server);
      Eventually.passes(() -> assertThat(onDisk()).contains(SECRETS));

      server.call("session", "action", "forget");

      assertThat(onDisk()).doesNotContain(SECRETS);
    }
    assertThat(foundAfterARestart(settings)).contains("\"null \"");
  }

  @Test
  void withSavingOffTheyEndWithTheServer() {
    try (var server = server(settings.with(LoginKeys.SAVE, false))) {
      logIn(server);
      server.call("session", "action", "close");
      assertThat(server.call("evaluate", "script", "first")).contains(SECRETS);
    }
    assertThat(onDisk()).doesNotContain(SECRETS);
    assertThat(foundAfterARestart(settings)).contains("\"null \"");
  }

  @Test
  void onlyTheKeyThatBeganEncryptingFinishesIt() {
    var logins = new Format("logins", 1);
    var other = new Format("workspace", 1);
    Seal right = Seal.with("k".repeat(40));
    Duration day = Duration.ofDays(1);
    Deadline deadline = Deadline.in(Duration.ofMinutes(1));
    try (Store store = Stores.of(settings)) {
      Records records = store.records();
      records.put(other, "owner/a", right.seal(Json.object(), "workspace owner/a"), day, deadline);
      records.put(logins, "owner/a", Json.object().put("cookie", "plain"), day, deadline);

      Resealing.run(store, Seal.with("x".repeat(40)), day, other);
      assertThat(records.get(logins, "owner/a", deadline).toString()).contains("plain");
      Resealing.run(store, right, day, other);
      var stored = records.get(logins, "owner/a", deadline).orElseThrow().value();
      assertThat(stored.toString()).doesNotContain("plain");
      assertThat(right.open(stored, "logins owner/a").toString()).contains("plain");
    }
  }

  @Test
  void aKeyEncryptsThemEvenIfItComesLater() throws IOException {
    try (var server = server(settings)) {
      logIn(server);
    }
    assertThat(onDisk()).contains(SECRETS);
    for (Path file : storeFiles()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .endsWith("------");
    }

    Settings keyed = settings.with(EncryptionKeys.KEY, "k".repeat(40));
    try (var server = server(keyed)) {
      server.as(Caller.remote(Caller.OWNER, "another")).call("session");
      Eventually.passes(() -> assertThat(onDisk()).doesNotContain(SECRETS));
    }

    assertThat(foundAfterARestart(settings.with(EncryptionKeys.KEY, "x".repeat(40))))
        .startsWith("BLOCKED")
        .contains("another key");
    assertThat(foundAfterARestart(keyed)).contains(SECRETS);
    assertThat(onDisk()).doesNotContain(SECRETS);
  }

  private void survivesAKill(String kind) throws Exception {
    var replied = new CountDownLatch(1);
    site.handle("later", _ -> replied.await());
    try (var killed = new Server(data);
        Store store = Stores.of(settings)) {
      killed.call("session", "action", "open", "browser", kind);
      killed.call("navigate", "url", site.url("app"));
      killed.call("evaluate", "script", "void fetch('later').then(logIn)");
      replied.countDown();
      Eventually.passes(() ->
          assertThat(
                  store
                      .records()
                      .get(
                          new Format("logins", 1),
                          "owner/default",
                          Deadline.in(Duration.ofSeconds(30)))
                      .toString())
              .contains(SECRETS));
    }
    try (var server = server(settings)) {
      assertThat(server.call("evaluate", "script", "first")).contains(SECRETS).contains("Reopened");
      assertThat(server.call("session")).containsIgnoringCase(kind.substring(0, 5));
    }
  }

  private void logIn(Replica server) {
    server.call("navigate", "url", site.url("app"));
    assertThat(server.call("evaluate", "script", "logIn()")).contains("Done");
  }

  private String foundAfterARestart(Settings chosen) {
    try (var server = server(chosen)) {
      server.call("navigate", "url", site.url("app"));
      return server.call("evaluate", "script", "first");
    }
  }

  private static Replica server(Settings chosen) {
    return new Replica(chosen).as(Caller.remote(Caller.OWNER, "default"));
  }

  private String onDisk() {
    var all = new StringBuilder();
    try {
      for (Path file : storeFiles()) {
        all.append(Files.readString(file, ISO_8859_1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all.toString();
  }

  private List<Path> storeFiles() throws IOException {
    try (Stream<Path> files = Files.list(data)) {
      return files
          .filter(file -> file.getFileName().toString().matches("store\\.db(-wal)?"))
          .toList();
    }
  }
}
