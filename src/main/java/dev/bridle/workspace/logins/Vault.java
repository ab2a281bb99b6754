package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.Seal;
import dev.bridle.store.Records;
import dev.bridle.workspace.Memory;
import dev.bridle.workspace.Slot;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A workspace's saved logins in the store, and in memory for as long as the store lacks them.
 *
 * <p>Every write names the revision that it replaces. If the record has meanwhile been erased, or
 * written from another browser, ours is out of date and is saved no more. If it was written from
 * the same browser, as on a Grid, the server that took that up last is right.
 */
final class Vault {
  /** What became of a write. */
  enum Outcome {
    STORED,
    /** By the settings, or as this process is a guest, it lasts only as long as the process. */
    IN_MEMORY,
    /** Another server saves this browser now. */
    CEDED,
    OUT_OF_DATE
  }

  /** What the store held when this process last looked, and the newest there is now. */
  record Taken(Saved before, Saved now) {}

  private static final String BROWSER = "browser";
  private static final String TAKEN_UP = "takenUp";

  private final Memory memory;
  private final Slot slot;
  private final Seal seal;
  private final String context;
  private final boolean usesStore;

  /** Held during a write, so that none lands after a later one, or after an erasure. */
  private final ReentrantLock lock = new ReentrantLock();

  private long revision = Records.ABSENT;
  private String browser = "";
  private long takenUp;
  private @Nullable Outcome refusal;
  private @Nullable Saved unstored;

  /** What the store holds, while a browser is open. */
  private @Nullable Saved stored;

  Vault(Memory memory, boolean usesStore) {
    this.memory = memory;
    this.slot = memory.slot(Logins.FORMAT);
    this.seal = memory.seal();
    this.context = contextOf(memory.key());
    this.usesStore = usesStore;
  }

  /** What binds a sealed record to its workspace. */
  static String contextOf(String workspace) {
    return Logins.FORMAT.kind() + " " + workspace;
  }

  /** What the store holds. It changes nothing here, and waits for no write. */
  Optional<Saved> peek(Deadline deadline) {
    return usesStore
        ? slot.get(deadline).map(record -> Saved.read(seal.open(record.value(), context)))
        : Optional.empty();
  }

  /** From now on this process writes, for the browser of this name. */
  Taken takeUp(String name, Deadline deadline) {
    return locked(
        deadline,
        () -> {
          Optional<Records.Stored> found = usesStore ? slot.get(deadline) : Optional.empty();
          Optional<JsonNode> json = found.map(record -> seal.open(record.value(), context));
          long present = found.map(Records.Stored::revision).orElse(Records.ABSENT);
          Saved before = Objects.requireNonNullElse(stored, Saved.NOTHING);
          Saved inStore = json.map(Saved::read).orElse(Saved.NOTHING);
          stored = inStore;
          unstored = present == revision ? unstored : null;
          revision = present;
          refusal = null;
          browser = name;
          takenUp = Math.max(Instant.now().toEpochMilli(), json.map(Vault::takenUp).orElse(0L) + 1);
          return new Taken(before, Objects.requireNonNullElse(unstored, inStore));
        });
  }

  /** Writes what {@code latest} gives, unless that is null or the store has just that. */
  Outcome put(Supplier<@Nullable Saved> latest, Deadline deadline) {
    return locked(
        deadline,
        () -> {
          Saved saved = latest.get();
          unstored = saved == null ? unstored : saved;
          return flush(deadline);
        });
  }

  /**
   * Keeps the last state of a browser, whether or not the store can take it. A write that is under
   * way ends by its own deadline.
   */
  void leave(Saved last) {
    lock.lock();
    try {
      unstored = last;
    } finally {
      lock.unlock();
    }
  }

  /** Writes what the store still lacks. Once the browser is {@code closed}, it frees the memory. */
  Outcome flush(boolean closed, Deadline deadline) {
    return locked(
        deadline,
        () -> {
          Outcome outcome = flush(deadline);
          stored = closed ? null : stored;
          return outcome;
        });
  }

  void erase(Deadline deadline) {
    var _ =
        locked(
            deadline,
            () -> {
              unstored = null;
              stored = null;
              slot.delete(deadline);
              revision = Records.ABSENT;
              return true;
            });
  }

  private Outcome flush(Deadline deadline) {
    Saved saved = unstored;
    if (!usesStore) {
      return Outcome.IN_MEMORY;
    }
    if (refusal == null && saved != null && !saved.equals(stored)) {
      if (!memory.mayWrite(deadline)) {
        return Outcome.IN_MEMORY;
      }
      Outcome outcome = write(saved, deadline);
      refusal = outcome == Outcome.STORED ? null : outcome;
    }
    unstored = null;
    return Objects.requireNonNullElse(refusal, Outcome.STORED);
  }

  private Outcome write(Saved saved, Deadline deadline) {
    JsonNode value = seal.seal(saved.write().put(BROWSER, browser).put(TAKEN_UP, takenUp), context);
    for (long expected = revision; ; ) {
      OptionalLong written = slot.putIf(expected, value, deadline);
      if (written.isPresent()) {
        revision = written.getAsLong();
        stored = saved;
        return Outcome.STORED;
      }
      Records.Stored found = slot.get(deadline).orElse(null);
      if (found == null || found.revision() == expected) {
        return Outcome.OUT_OF_DATE;
      }
      // The writer may be this process, if an answer was lost, or have only sealed the record.
      JsonNode theirs = seal.open(found.value(), context);
      boolean sameBrowser = theirs.path(BROWSER).asString("").equals(browser);
      if (!sameBrowser && !Saved.read(theirs).equals(stored)) {
        return Outcome.OUT_OF_DATE;
      }
      if (sameBrowser && takenUp(theirs) > takenUp) {
        return Outcome.CEDED;
      }
      expected = found.revision();
    }
  }

  private static long takenUp(JsonNode json) {
    return json.path(TAKEN_UP).asLong(0);
  }

  private <T> T locked(Deadline deadline, Supplier<T> work) {
    return Locks.holding(lock, deadline, "the logins to be saved", work);
  }
}
