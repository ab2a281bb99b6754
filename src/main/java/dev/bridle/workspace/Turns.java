package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import java.util.concurrent.CompletableFuture;

/**
 * Lets a workspace's calls run one at a time, in the order in which they came. A turn ends only
 * after the one before it, so a call that gives up waiting lets nobody jump the queue.
 */
final class Turns {
  private CompletableFuture<Boolean> last = CompletableFuture.completedFuture(true);

  /** A place in the queue. It must be closed, whether or not it was reached. */
  static final class Turn implements AutoCloseable {
    private final CompletableFuture<Boolean> previous;
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();

    private Turn(CompletableFuture<Boolean> previous) {
      this.previous = previous;
    }

    /** Waits, and tells whether the turn came in time. */
    boolean isReached(Deadline deadline) {
      return deadline.finishes(previous);
    }

    void await(Deadline deadline) {
      String what =
          previous.isDone() ? "the server to take the call up" : "earlier calls in this workspace";
      deadline.await(previous, what);
      if (deadline.isOver()) {
        throw deadline.expired(what);
      }
    }

    @Override
    public void close() {
      var _ = previous.thenRun(() -> over.complete(true));
    }
  }

  synchronized Turn take() {
    var turn = new Turn(last);
    last = turn.over;
    return turn;
  }

  synchronized boolean isIdle() {
    return last.isDone();
  }
}
