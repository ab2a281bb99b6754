package dev.bridle.store.sqlite;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * One connection, opened on first use, and the one thread that uses it. That is a platform thread
 * because SQLite waits for other processes in native code, which would pin a virtual one's carrier.
 */
final class Database {
  static final String FILE = "store.db";

  private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(3);
  private static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(10);

  @FunctionalInterface
  interface Work<T> {
    T with(Sql sql) throws SQLException, IOException;
  }

  private final @Nullable Path directory;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("store").factory());
  private volatile @Nullable Sql sql;
  private Deadline nextSweep = Deadline.in(Duration.ZERO);

  /** A null directory means memory. */
  Database(@Nullable Path directory) {
    this.directory = directory;
  }

  String place() {
    return directory == null ? "memory" : directory.resolve(FILE).toString();
  }

  /** Whether there is no database yet, and so nothing to read or erase. */
  boolean isAbsent() {
    return sql == null && (directory == null || !Files.exists(directory.resolve(FILE)));
  }

  /** Runs statements that each stand alone. */
  <T> T run(Deadline deadline, Work<T> work) {
    try {
      return deadline.await(
          CompletableFuture.supplyAsync(() -> attempt(deadline, work), thread), "the store");
    } catch (RejectedExecutionException _) {
      throw new Failure(ErrorCode.STORE_UNAVAILABLE, "Bridle is shutting down.", "Start it again.");
    }
  }

  /** Runs one transaction. */
  <T> T write(Deadline deadline, Work<T> work) {
    return run(
        deadline,
        open -> {
          if (nextSweep.isOver()) {
            nextSweep = Deadline.in(BETWEEN_SWEEPS);
            open.inTransaction(Schema::sweep);
          }
          return open.inTransaction(work);
        });
  }

  void close() {
    try {
      var closed = CompletableFuture.runAsync(this::disconnect, thread);
      thread.shutdown();
      Deadline.in(TIME_TO_CLOSE).finishes(closed);
    } catch (RejectedExecutionException _) {
      // Closed before.
    }
  }

  private <T> T attempt(Deadline deadline, Work<T> work) {
    if (deadline.isOver()) {
      throw deadline.expired("the store");
    }
    try {
      Sql open = sql;
      if (open == null) {
        open = Schema.open(directory);
        sql = open;
      }
      return work.with(open);
    } catch (SQLException | IOException | LinkageError e) {
      throw new Failure(
          ErrorCode.STORE_UNAVAILABLE,
          "The store in %s cannot be used: %s.".formatted(place(), reason(e)),
          "Retry. If it lasts, make room, correct the permissions or move a damaged file away; or"
              + " choose another --data-dir, or --workspace-store memory.",
          e);
    }
  }

  private static String reason(Throwable cause) {
    return cause instanceof SQLException ? String.valueOf(cause.getMessage()) : cause.toString();
  }

  private void disconnect() {
    Sql open = sql;
    sql = null;
    if (open != null) {
      open.close();
    }
  }
}
