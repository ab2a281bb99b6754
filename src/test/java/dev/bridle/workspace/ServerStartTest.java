package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.cli.Run;
import dev.bridle.store.Format;
import dev.bridle.store.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerStartTest {
  @TempDir Path data;

  /** With a token, nothing else asks the store before a key's first call does. */
  @Test
  void opensItsStoreBeforeItListens() throws Exception {
    try (var store = SqliteStore.in(data)) {
      store
          .records()
          .put(
              new Format("sample", 1),
              "one",
              Json.object(),
              null,
              Deadline.in(Duration.ofMinutes(1)));
    }
    Path whileOpen = data.resolve("store.db-wal");
    assertThat(whileOpen).doesNotExist();

    try (var server = new Server(data, "--auth-token=sesame-sesame-sesame")) {
      Run.eventually("the server", () -> server.log().contains("Listening on"));

      assertThat(whileOpen).exists();
    }
  }
}
