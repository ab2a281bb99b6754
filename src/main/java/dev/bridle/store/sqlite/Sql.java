package dev.bridle.store.sqlite;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Statements on an open connection. Values are always bound, never written into the text. */
final class Sql {
  @FunctionalInterface
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final Presence presence;

  Sql(Connection connection, Presence presence) {
    this.connection = connection;
    this.presence = presence;
  }

  Presence presence() {
    return presence;
  }

  /** Gives the number of rows changed. */
  int run(String statement, Object... values) throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      bind(prepared, values);
      return prepared.execute() ? 0 : prepared.getUpdateCount();
    }
  }

  <T> List<T> rows(String query, Row<T> reader, Object... values) throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(query)) {
      bind(prepared, values);
      try (ResultSet row = prepared.executeQuery()) {
        List<T> rows = new ArrayList<>();
        while (row.next()) {
          rows.add(reader.read(row));
        }
        return rows;
      }
    }
  }

  long number(String query, Object... values) throws SQLException {
    return rows(query, row -> row.getLong(1), values).getFirst();
  }

  /** Takes the write lock first, as SQLite would not wait for it in the middle. */
  <T> T inTransaction(Database.Work<T> work) throws SQLException, IOException {
    run("BEGIN IMMEDIATE");
    try {
      T result = work.with(this);
      run("COMMIT");
      return result;
    } catch (SQLException | IOException | RuntimeException e) {
      try {
        run("ROLLBACK");
      } catch (SQLException rolledBackAlready) {
        e.addSuppressed(rolledBackAlready);
      }
      throw e;
    }
  }

  void close() {
    try (presence) {
      connection.close();
    } catch (SQLException | IOException e) {
      System.getLogger("store").log(Level.WARNING, "The store did not close cleanly", e);
    }
  }

  private static void bind(PreparedStatement prepared, Object... values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      prepared.setObject(i + 1, values[i]);
    }
  }
}
