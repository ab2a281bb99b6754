package dev.bridle.store.sqlite;

import dev.bridle.base.Deadline;
import dev.bridle.store.Lines;
import dev.bridle.store.Logs;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A store in the data directory, which several processes may share, or in memory. */
public final class SqliteStore implements Store {
  private final @Nullable Path directory;
  private final Database database;

  private SqliteStore(@Nullable Path directory) {
    this.directory = directory;
    this.database = new Database(directory);
  }

  /** Until something is written, reading makes no file and loads no library. */
  public static SqliteStore in(Path dataDirectory) {
    return new SqliteStore(dataDirectory.toAbsolutePath());
  }

  public static SqliteStore inMemory() {
    return new SqliteStore(null);
  }

  @Override
  public Records records() {
    return new SqliteRecords(database);
  }

  @Override
  public Logs logs() {
    return new SqliteLogs(database);
  }

  @Override
  public Lines lines() {
    return new SqliteLines(database);
  }

  @Override
  public Reach reach() {
    return directory == null ? Reach.PROCESS : Reach.MACHINE;
  }

  @Override
  public String kind() {
    return directory == null ? "memory" : "sqlite";
  }

  @Override
  public String probe(Deadline deadline) {
    String version =
        database.write(
            deadline,
            sql -> sql.rows("SELECT sqlite_version()", row -> row.getString(1)).getFirst());
    return "SQLite " + version + " in " + database.place();
  }

  @Override
  public void close() {
    database.close();
  }
}
