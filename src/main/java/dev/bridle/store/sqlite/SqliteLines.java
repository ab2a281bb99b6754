package dev.bridle.store.sqlite;

import dev.bridle.base.Deadline;
import dev.bridle.store.Lines;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.OptionalInt;

/** The table {@code places}. A place also lapses at once when its process has died. */
final class SqliteLines implements Lines {
  private final Database database;

  SqliteLines(Database database) {
    this.database = database;
  }

  @Override
  public int join(String line, String member, Duration ttl, Deadline deadline) {
    return database.write(
        deadline,
        sql -> {
          long expires = dropLapsed(sql, line) + ttl.toMillis();
          sql.run(
              """
              INSERT INTO places (line, member, process, expires) VALUES (?, ?, ?, ?)
              ON CONFLICT DO UPDATE SET expires = excluded.expires\
              """,
              line,
              member,
              sql.presence().id(),
              expires);
          return ahead(sql, line, member);
        });
  }

  @Override
  public OptionalInt renew(String line, String member, Duration ttl, Deadline deadline) {
    return database.write(
        deadline,
        sql -> {
          long expires = dropLapsed(sql, line) + ttl.toMillis();
          String update = "UPDATE places SET expires = ? WHERE line = ? AND member = ?";
          return sql.run(update, expires, line, member) == 0
              ? OptionalInt.empty()
              : OptionalInt.of(ahead(sql, line, member));
        });
  }

  @Override
  public void leave(String line, String member, Deadline deadline) {
    if (!database.isAbsent()) {
      database.write(
          deadline,
          sql -> sql.run("DELETE FROM places WHERE line = ? AND member = ?", line, member));
    }
  }

  /** Gives the time. */
  private static long dropLapsed(Sql sql, String line) throws SQLException, IOException {
    long now = System.currentTimeMillis();
    sql.run("DELETE FROM places WHERE line = ? AND expires <= ?", line, now);
    String processes = "SELECT DISTINCT process FROM places WHERE line = ?";
    for (long process : sql.rows(processes, row -> row.getLong(1), line)) {
      if (!sql.presence().isAlive(process)) {
        sql.run("DELETE FROM places WHERE process = ?", process);
      }
    }
    return now;
  }

  private static int ahead(Sql sql, String line, String member) throws SQLException {
    return (int)
        sql.number(
            """
            SELECT count(*) FROM places WHERE line = ?1
            AND ticket < (SELECT ticket FROM places WHERE line = ?1 AND member = ?2)\
            """,
            line,
            member);
  }
}
