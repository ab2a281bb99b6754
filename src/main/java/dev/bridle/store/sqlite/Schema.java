package dev.bridle.store.sqlite;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.PrivateFiles;
import dev.bridle.base.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteErrorCode;

/** Opens a database, and gives a new one its tables. */
final class Schema {
  private static final int VERSION = 1;
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private Schema() {}

  /** A null directory means memory. */
  static Sql open(@Nullable Path directory) throws SQLException, IOException {
    String address = ":memory:";
    if (directory != null) {
      // SQLite gives its side files the permissions of this one.
      address = PrivateFiles.file(directory.resolve(Database.FILE)).toUri().toASCIIString();
      NativeLibrary.keepIn(directory);
    }
    var properties = new Properties();
    properties.setProperty("busy_timeout", String.valueOf(PATIENCE.toMillis()));
    properties.setProperty("jdbc.get_generated_keys", "false");
    Connection connection = JDBC.createConnection(JDBC.PREFIX + address, properties);
    var sql = new Sql(connection, new Presence(directory));
    try {
      prepare(sql, directory);
      return sql;
    } catch (SQLException | IOException | RuntimeException e) {
      sql.close();
      throw e;
    }
  }

  /** Erases what has expired, which no query shows anyway. */
  static int sweep(Sql sql) throws SQLException {
    long now = System.currentTimeMillis();
    return sql.run("DELETE FROM records WHERE expires <= ?", now)
        + sql.run("DELETE FROM logs WHERE expires <= ?", now)
        + sql.run("DELETE FROM places WHERE expires <= ?", now);
  }

  private static void prepare(Sql sql, @Nullable Path directory) throws SQLException, IOException {
    long version = sql.number("PRAGMA user_version");
    if (version > VERSION) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "The store in %s has version %d, from a newer Bridle; this one knows up to %d."
              .formatted(directory, version, VERSION),
          "Upgrade, or choose another --data-dir. Nothing was changed.");
    }
    if (version == 0) {
      // There is nothing to lose yet, and a first call is waiting.
      sql.run("PRAGMA synchronous = OFF");
      useWriteAheadLog(sql);
      sql.inTransaction(Schema::create);
    }
    sql.run("PRAGMA synchronous = NORMAL");
    sql.run("PRAGMA foreign_keys = ON");
    // A login that was forgotten must not linger in free pages.
    sql.run("PRAGMA secure_delete = ON");
  }

  /** SQLite does not wait here for another process that is doing the same. */
  private static void useWriteAheadLog(Sql sql) throws SQLException {
    for (Deadline deadline = Deadline.in(PATIENCE); ; deadline.pause(Duration.ofMillis(5))) {
      try {
        sql.run("PRAGMA journal_mode = WAL");
        return;
      } catch (SQLException e) {
        if (e.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code || deadline.isOver()) {
          throw e;
        }
      }
    }
  }

  private static boolean create(Sql sql) throws SQLException {
    if (sql.number("PRAGMA user_version") != 0) {
      return false;
    }
    for (String statement : Resources.text("store/schema.sql").strip().split(";\\s*", 0)) {
      sql.run(statement);
    }
    sql.run("PRAGMA user_version = " + VERSION);
    return true;
  }
}
