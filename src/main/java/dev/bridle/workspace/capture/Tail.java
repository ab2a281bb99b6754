package dev.bridle.workspace.capture;

import dev.bridle.base.Deadline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;

/**
 * Follows what a workspace captures from now on, on whichever server. It needs no turn. A request
 * comes once it has ended, and again if more is learned of it. One that falls behind loses the
 * oldest.
 */
public final class Tail implements AutoCloseable {
  /** Another server's rows are found by asking. */
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  private final Capture capture;
  private final SequencedMap<Long, Row> unread = new LinkedHashMap<>();
  private CompletableFuture<Boolean> arrival = new CompletableFuture<>();

  Tail(Capture capture) {
    this.capture = capture;
  }

  /** The rows since the last call, oldest first. Waits for some; empty if none came in time. */
  public List<Row> next(Deadline deadline) {
    while (true) {
      capture.catchUp();
      CompletableFuture<Boolean> awaited;
      synchronized (this) {
        if (!unread.isEmpty() || deadline.isOver()) {
          List<Row> rows = List.copyOf(unread.values());
          unread.clear();
          return rows;
        }
        arrival = new CompletableFuture<>();
        awaited = arrival;
      }
      deadline.atMost(BETWEEN_LOOKS).finishes(awaited);
    }
  }

  @Override
  public void close() {
    capture.untail(this);
  }

  synchronized void add(Row row) {
    if (row instanceof Row.Request request && request.end() == null) {
      return;
    }
    unread.put(row.seq(), row);
    if (unread.size() > 2 * Book.MOST_ROWS) {
      unread.pollFirstEntry();
    }
    arrival.complete(true);
  }
}
