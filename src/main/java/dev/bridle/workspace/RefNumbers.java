package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Refs;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import dev.bridle.store.Records.Stored;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a workspace's refs from blocks that this process has reserved in the store, so that no
 * crash and no other server gives one twice. Blocks are fetched ahead, and what is left of the last
 * is given back, which keeps refs short.
 */
final class RefNumbers implements Refs.Numbers {
  static final Format FORMAT = new Format("refs", 1);

  private static final int BLOCK = 10_000;
  private static final int RESERVE = 2_000;

  /** A ref has nine digits at most. No page that knew the first numbers is alive by then. */
  private static final int LAST = 999_000_000;

  private static final Duration STORE_TIME = Duration.ofSeconds(10);

  /** Null in an ephemeral workspace, which has every number to itself. */
  private final @Nullable Ledger ledger;

  private int next = 1;
  private int end;
  private int floor;
  private @Nullable CompletableFuture<Integer> coming;

  RefNumbers(@Nullable Ledger ledger) {
    this.ledger = ledger;
    this.end = ledger == null ? LAST : next;
    if (ledger != null) {
      ledger.include(FORMAT);
    }
  }

  /** Starts fetching a block, if one will soon be needed. */
  synchronized void prepare() {
    if (end - next < RESERVE) {
      var _ = fetch();
    }
  }

  /** The number below which some process is known to have reserved them all. */
  synchronized int reserved() {
    return Math.max(floor, end) > LAST ? 1 : Math.max(floor, end);
  }

  synchronized void keepAbove(int reservedElsewhere) {
    floor = reservedElsewhere;
  }

  @Override
  public synchronized int next() {
    if (next == end) {
      next = Deadline.in(STORE_TIME).await(fetch(), "the store");
      end = next + BLOCK;
      coming = null;
    } else if (end - next == RESERVE) {
      prepare();
    }
    return next++;
  }

  @Override
  public synchronized boolean wasGiven(int number) {
    if (number < next || ledger == null) {
      return number < next;
    }
    Deadline deadline = Deadline.in(STORE_TIME);
    int ahead = coming == null ? LAST : deadline.await(fetch(), "the store");
    boolean ours = number < end || (number >= ahead && number < ahead + BLOCK);
    return !ours && number < unreserved(ledger.records().get(FORMAT, ledger.key(), deadline));
  }

  /** Gives back the numbers that were not used, unless others have been reserved since. */
  synchronized void close(Deadline deadline) {
    try {
      int ahead = coming == null ? 0 : deadline.await(coming, "the store");
      int from = ahead == 0 || ahead == end ? next : ahead;
      int reserved = ahead == 0 ? end : ahead + BLOCK;
      end = next;
      coming = null;
      if (ledger != null && from < reserved) {
        Optional<Stored> stored = ledger.records().get(FORMAT, ledger.key(), deadline);
        if (unreserved(stored) == reserved) {
          write(ledger, stored, from, deadline);
        }
      }
    } catch (Failure _) {
      // They are skipped.
    }
  }

  private CompletableFuture<Integer> fetch() {
    if (coming == null || coming.isCompletedExceptionally()) {
      int least = reserved();
      coming = CompletableFuture.supplyAsync(() -> reserve(least), Thread::startVirtualThread);
    }
    return coming;
  }

  /** Gives the block's first number. The store may have lost what this process still knows. */
  private int reserve(int least) {
    if (ledger == null) {
      return 1;
    }
    Deadline deadline = Deadline.in(STORE_TIME);
    while (true) {
      Optional<Stored> stored = ledger.records().get(FORMAT, ledger.key(), deadline);
      int first = Math.max(least, unreserved(stored));
      first = first > LAST ? 1 : first;
      if (write(ledger, stored, first + BLOCK, deadline)) {
        return first;
      }
    }
  }

  private static int unreserved(Optional<Stored> stored) {
    return stored.map(each -> each.value().path("next").asInt(1)).orElse(1);
  }

  private static boolean write(Ledger ledger, Optional<Stored> over, int next, Deadline deadline) {
    long revision = over.map(Stored::revision).orElse(Records.ABSENT);
    return ledger
        .records()
        .putIf(
            FORMAT,
            ledger.key(),
            revision,
            Json.object().put("next", next),
            ledger.wholeTtl(),
            deadline)
        .isPresent();
  }
}
