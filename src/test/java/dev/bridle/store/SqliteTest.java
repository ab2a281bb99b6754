package dev.bridle.store;

import static dev.bridle.base.ErrorCode.STORE_UNAVAILABLE;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static dev.bridle.store.StoreContract.LONG;
import static dev.bridle.store.StoreContract.THING;
import static dev.bridle.store.StoreContract.refusal;
import static dev.bridle.store.StoreContract.soon;
import static dev.bridle.store.StoreContract.value;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.store.sqlite.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is peculiar to SQLite: its files. */
class SqliteTest {
  private Path data;

  @BeforeEach
  void chooseAnAwkwardFolder(@TempDir Path root) {
    data = root.resolve("dä ta?mode=ro#%41");
  }

  @Test
  void readingMakesNoFile() {
    try (Store store = SqliteStore.in(data)) {
      assertThat(store.records().get(THING, "a", soon())).isEmpty();
      assertThat(store.records().list(THING, "", null, 1, soon())).isEmpty();
      assertThat(store.logs().after(THING, "a", 0, 1, soon())).isEmpty();
    }
    assertThat(data).doesNotExist();
  }

  @Test
  void everyFileIsForItsOwnerAlone() throws Exception {
    try (Store store = SqliteStore.in(data)) {
      store.lines().join("a", "me", LONG, soon());

      assertThat(files()).contains(data.resolve("store.db"), data.resolve("store.db-wal"));
      for (Path file : files()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .as("%s", file)
            .endsWith("------");
      }
    }
  }

  @Test
  void aDeletedValueIsInNoFile() throws Exception {
    try (Store store = SqliteStore.in(data)) {
      store.records().put(THING, "a", value("hunter2 ".repeat(2000)), null, soon());
      store.records().put(THING, "a", value("hunter2"), null, soon());
      assertThat(contents()).contains("hunter2");
      store.records().delete(THING, "a", soon());

      assertThat(contents()).doesNotContain("hunter2");
    }
  }

  @Test
  void manyMayMakeItAtOnce() {
    StoreContract.atOnce(
        6,
        i -> {
          try (Store store = SqliteStore.in(data)) {
            store.records().put(THING, "k" + i, value(i), null, soon());
          }
        });

    try (Store store = SqliteStore.in(data)) {
      assertThat(store.records().list(THING, "", null, 9, soon())).hasSize(6);
    }
  }

  @Test
  void aPlaceLapsesAtOnceWithItsProcess() {
    try (Store next = SqliteStore.in(data)) {
      try (Store first = SqliteStore.in(data)) {
        first.lines().join("a", "first", LONG, soon());
        assertThat(next.lines().join("a", "next", LONG, soon())).isOne();
      }
      assertThat(next.lines().renew("a", "next", LONG, soon())).hasValue(0);
    }
  }

  @Test
  void leavesANewerSchemaAlone(@TempDir Path plain) throws Exception {
    Path file = plain.resolve("store.db");
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        var statement = connection.createStatement()) {
      statement.execute("PRAGMA user_version = 2");
    }
    byte[] before = Files.readAllBytes(file);

    try (Store store = SqliteStore.in(plain)) {
      assertThat(refusal(UNSUPPORTED, () -> store.probe(soon()))).contains("version 2", "newer");
    }
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void namesADamagedFileAndRecoversOnceItIsMovedAway() throws Exception {
    Path file = Files.createDirectories(data).resolve("store.db");
    Files.writeString(file, "This is no database. ".repeat(99));

    try (Store store = SqliteStore.in(data)) {
      assertThat(refusal(STORE_UNAVAILABLE, () -> store.probe(soon())))
          .contains(file.toString(), "not a database");
      assertThat(file).content().startsWith("This is no database");
      Files.delete(file);
      assertThat(store.probe(soon())).startsWith("SQLite 3");
    }
  }

  private List<Path> files() throws Exception {
    try (Stream<Path> all = Files.walk(data)) {
      return all.toList();
    }
  }

  private String contents() throws Exception {
    return Files.readString(data.resolve("store.db"), ISO_8859_1)
        + Files.readString(data.resolve("store.db-wal"), ISO_8859_1);
  }
}
