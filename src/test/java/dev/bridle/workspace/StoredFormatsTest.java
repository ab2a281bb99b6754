package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Seal;
import dev.bridle.cli.Stores;
import dev.bridle.config.EncryptionKeys;
import dev.bridle.config.Settings;
import dev.bridle.page.Layout;
import dev.bridle.store.Format;
import dev.bridle.store.Store;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestRedis;
import dev.bridle.text.Cursors;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Opens what version 1 of each format stored after a task on a Grid, with the expiry taken off. The
 * samples are never rewritten: a new version gets new ones beside them.
 */
class StoredFormatsTest {
  @TempDir Path data;

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "redis"})
  void opensVersion1(String kind) throws Exception {
    Settings settings = kind.equals("redis") ? inRedis() : inSqlite();
    Deadline soon = Deadline.in(Duration.ofSeconds(30));
    try (Store store = Stores.of(settings)) {
      JsonNode stored =
          store.records().get(WorkspaceRecord.FORMAT, "owner/shop", soon).orElseThrow().value();
      WorkspaceRecord.Running running = WorkspaceRecord.fromJson(stored).running();
      assertThat(running.address()).isNotEmpty();
      assertThat(running.layout().tabs())
          .extracting(Layout.Named::name)
          .containsExactly("t1", "t2");
      assertThat(running.refs()).hasSize(3);
      assertThat(WorkspaceRecord.fromJson(stored).toJson().path("browser").properties())
          .containsAll(stored.path("browser").properties());
      assertThat(
              new Cursors(new StoredCursors(store, Seal.NONE, "owner/shop"))
                  .next("677993218-895", null)
                  .text())
          .contains("word word");
      assertThat(store.logs().after(new Format("sample", 1), "owner/shop", 0, 9, soon))
          .singleElement()
          .satisfies(entry -> assertThat(entry.value().path("is").asString()).isEqualTo("first"));
    }
    try (var server = new Replica(settings.with(EncryptionKeys.KEY, "k".repeat(40)))) {
      assertThat(server.as(Caller.remote(Caller.OWNER, "sealed")).call("session", "action", "open"))
          .contains("600x");
      assertThat(server.call("snapshot")).contains("Reopened", "\"Two\"");
      assertThat(server.call("click", "target", "@2")).startsWith("STALE_REF");
      assertThat(server.call("logins")).contains("localhost: 1 cookie, 1 storage item, 1 database");
      assertThat(server.call("session")).contains("500x", "de-DE");
    }
  }

  private Settings inSqlite() throws Exception {
    try (InputStream sample = getClass().getResourceAsStream("/stored/sqlite-1.db")) {
      Files.copy(sample, data.resolve("store.db"));
    }
    return TestDriver.HEADLESS_SHELL.settings(data);
  }

  private Settings inRedis() {
    return TestRedis.shared()
        .loaded(TestDriver.HEADLESS_SHELL.settings(data), Site.resourceText("stored/redis-1.tsv"));
  }
}
