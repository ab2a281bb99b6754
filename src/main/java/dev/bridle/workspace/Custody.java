package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * Decides when this process may use a workspace and write its record. The defaults are those of an
 * ephemeral workspace, which has none. Methods need the workspace's turn, unless they say not.
 */
interface Custody {
  Custody NONE = new Custody() {};

  /** A place in the workspace's queue. It must be run, once, on any thread. */
  interface Place {
    /** Waits for the turn, and hands the work the deadline to keep. */
    <T> T run(Deadline deadline, Function<Deadline, T> work);
  }

  /** Takes a place without blocking. */
  default Place queue(Turns turns) {
    Turns.Turn turn = turns.take();
    return new Place() {
      @Override
      public <T> T run(Deadline deadline, Function<Deadline, T> work) {
        try (turn) {
          turn.await(deadline);
          return work.apply(deadline);
        }
      }
    };
  }

  /** Whether {@link #unseen} would wait for the store, which is then being asked. */
  default boolean isSlow() {
    return false;
  }

  /** The record, if another process has written it since this one last saw it. Given once. */
  default Optional<WorkspaceRecord> unseen(Deadline deadline) {
    return Optional.empty();
  }

  /** Whether another server has had a call since this one last took in the record. */
  default boolean isUsedElsewhere() {
    return false;
  }

  /**
   * Stores how things stand, if {@link #unseen} has been asked. It does not fail.
   *
   * @param open whether this process has a browser for the workspace
   * @return what the caller should be told, if it or an earlier try went wrong
   */
  default Optional<String> save(WorkspaceRecord record, boolean open) {
    return Optional.empty();
  }

  /**
   * As this process lets go, if that needs no lease: the page may have moved since the last call.
   */
  default void saveLast(WorkspaceRecord record) {}

  /** Erases the record, even one that cannot be opened. */
  default void erase(Deadline deadline) {}

  /** Whether a running browser would be found again, if this process left it. Needs no turn. */
  default boolean canHandOver() {
    return false;
  }

  /** See {@link Memory#mayWrite}. Needs no turn. */
  default boolean mayWrite(Deadline deadline) {
    return false;
  }

  /** How long what is written now should last. Needs no turn. */
  default Duration ttl(Ledger ledger) {
    return ledger.ttl();
  }

  /** Now and then, between calls. Needs no turn. */
  default void tend(boolean open) {}

  /** Finishes what is being written, and lets go. Needs no turn. */
  default void close(Deadline deadline) {}
}
