package dev.bridle.store.sqlite;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The table {@code records}. */
final class SqliteRecords implements Records {
  private static final String LIVE = " WHERE kind = ? AND expires > ? AND ";
  private static final String SELECT = "SELECT key, version, revision, value FROM records" + LIVE;

  private final Database database;

  SqliteRecords(Database database) {
    this.database = database;
  }

  @Override
  public Optional<Stored> get(Format format, String key, Deadline deadline) {
    if (database.isAbsent()) {
      return Optional.empty();
    }
    return database.run(
        deadline,
        sql ->
            sql
                .rows(SELECT + "key = ?", row -> read(format, row), format.kind(), now(), key)
                .stream()
                .findAny());
  }

  @Override
  public OptionalLong putIf(
      Format format,
      String key,
      long revision,
      JsonNode value,
      @Nullable Duration ttl,
      Deadline deadline) {
    String text = Json.text(value);
    return database.write(
        deadline,
        sql -> {
          List<Long> present =
              sql.rows(
                  "SELECT version, revision FROM records" + LIVE + "key = ?",
                  row -> {
                    format.known(row.getLong(1));
                    return row.getLong(2);
                  },
                  format.kind(),
                  now(),
                  key);
          if (revision != ANY && revision != (present.isEmpty() ? ABSENT : present.getFirst())) {
            return OptionalLong.empty();
          }
          long next = Records.newRevision();
          sql.run(
              "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)",
              format.kind(),
              key,
              format.version(),
              next,
              ttl == null ? Long.MAX_VALUE : now() + ttl.toMillis(),
              text);
          return OptionalLong.of(next);
        });
  }

  @Override
  public void prolong(Format format, String key, Duration ttl, Deadline deadline) {
    if (!database.isAbsent()) {
      String update = "UPDATE records SET expires = ?" + LIVE + "key = ?";
      database.write(
          deadline, sql -> sql.run(update, now() + ttl.toMillis(), format.kind(), now(), key));
    }
  }

  @Override
  public boolean delete(Format format, String key, Deadline deadline) {
    return !database.isAbsent()
        && database.run(
            deadline,
            sql -> {
              String delete = "DELETE FROM records WHERE kind = ? AND key = ? RETURNING expires";
              List<Long> gone = sql.rows(delete, row -> row.getLong(1), format.kind(), key);
              if (!gone.isEmpty()) {
                // The write-ahead log still has the value.
                sql.run("PRAGMA wal_checkpoint(TRUNCATE)");
              }
              return !gone.isEmpty() && gone.getFirst() > now();
            });
  }

  @Override
  public void scrub(Deadline deadline) {
    database.run(deadline, sql -> sql.run("PRAGMA wal_checkpoint(TRUNCATE)"));
  }

  @Override
  public List<Stored> list(
      Format format, String prefix, @Nullable String after, int most, Deadline deadline) {
    if (database.isAbsent()) {
      return List.of();
    }
    // No UTF-8 holds the byte FF, so it sorts after whatever can follow the prefix.
    String query =
        SELECT
            + "key >= max(?3, ?4) AND key < ?3 || CAST(x'FF' AS TEXT) AND (?5 OR key > ?4)"
            + " ORDER BY key LIMIT ?6";
    return database.run(
        deadline,
        sql ->
            sql.rows(
                query,
                row -> read(format, row),
                format.kind(),
                now(),
                prefix,
                after == null ? "" : after,
                after == null,
                most));
  }

  private static Stored read(Format format, ResultSet row) throws SQLException {
    return new Stored(
        row.getString(1),
        format.known(row.getLong(2)),
        row.getLong(3),
        format.parse(row.getString(4)));
  }

  private static long now() {
    return System.currentTimeMillis();
  }
}
