package dev.bridle.store.sqlite;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.store.Format;
import dev.bridle.store.Logs;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The tables {@code logs} and {@code entries}. */
final class SqliteLogs implements Logs {
  private static final String PAGE =
      """
      SELECT number, version, value FROM entries
      WHERE log = (SELECT id FROM logs WHERE kind = ? AND key = ? AND expires > ?) AND \
      """;

  private record Last(long log, long number) {}

  private final Database database;

  SqliteLogs(Database database) {
    this.database = database;
  }

  @Override
  public long append(Format format, String key, JsonNode value, Retention keep, Deadline deadline) {
    String text = Json.text(value);
    return database.write(
        deadline,
        sql -> {
          long now = System.currentTimeMillis();
          String kind = format.kind();
          sql.run("DELETE FROM logs WHERE kind = ? AND key = ? AND expires <= ?", kind, key, now);
          Last last =
              sql.rows(
                      """
                      INSERT INTO logs (kind, key, last, expires) VALUES (?, ?, 1, ?)
                      ON CONFLICT DO UPDATE SET last = last + 1, expires = excluded.expires
                      RETURNING id, last\
                      """,
                      row -> new Last(row.getLong(1), row.getLong(2)),
                      kind,
                      key,
                      now + keep.ttl().toMillis())
                  .getFirst();
          sql.run(
              "INSERT INTO entries VALUES (?, ?, ?, ?)",
              last.log(),
              last.number(),
              format.version(),
              text);
          sql.run(
              "DELETE FROM entries WHERE log = ? AND number <= ?",
              last.log(),
              last.number() - keep.entries());
          return last.number();
        });
  }

  @Override
  public List<Entry> after(Format format, String key, long number, int most, Deadline deadline) {
    return page("number > ? ORDER BY number LIMIT ?", format, key, number, most, deadline);
  }

  @Override
  public List<Entry> before(Format format, String key, long number, int most, Deadline deadline) {
    return page("number < ? ORDER BY number DESC LIMIT ?", format, key, number, most, deadline);
  }

  @Override
  public void delete(Format format, String key, Deadline deadline) {
    if (!database.isAbsent()) {
      database.write(
          deadline,
          sql -> sql.run("DELETE FROM logs WHERE kind = ? AND key = ?", format.kind(), key));
    }
  }

  private List<Entry> page(
      String range, Format format, String key, long number, int most, Deadline deadline) {
    if (database.isAbsent()) {
      return List.of();
    }
    return database.run(
        deadline,
        sql ->
            sql.rows(
                PAGE + range,
                row ->
                    new Entry(
                        row.getLong(1),
                        format.known(row.getLong(2)),
                        format.parse(row.getString(3))),
                format.kind(),
                key,
                System.currentTimeMillis(),
                number,
                most));
  }
}
