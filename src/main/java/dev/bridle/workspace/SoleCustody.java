package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.store.Lease;
import dev.bridle.store.Records;
import dev.bridle.store.Records.Stored;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * For a browser that only this process uses. The lease is kept for as long as the browser is open,
 * so calls ask the store nothing, and the record is written behind their replies. A process that
 * finds the lease taken is a guest: it has a browser of its own, and writes nothing until the other
 * lets go.
 *
 * <p>All work on the store forms one chain, which keeps it in order without holding a call up.
 */
final class SoleCustody implements Custody {
  private static final Duration STORE_TIME = Duration.ofSeconds(10);

  /** An open store answers sooner than this. */
  private static final Duration MOMENT = Duration.ofMillis(3);

  private record Found(boolean held, Optional<Stored> stored) {}

  private final Ledger ledger;
  private final Duration leaseTime;
  private final boolean lasting;
  private final News news;
  private final AtomicReference<@Nullable String> trouble = new AtomicReference<>();

  // Guarded by this.
  private CompletableFuture<?> chain = CompletableFuture.completedFuture(true);
  private @Nullable CompletableFuture<Found> loading;
  private boolean closed;

  // Changed with the turn.
  private volatile boolean seen;
  private boolean everSeen;

  // Changed in the chain, or with the turn while the chain is idle.
  private volatile @Nullable Lease lease;
  private volatile long revision = Records.ABSENT;
  private volatile @Nullable WorkspaceRecord written = WorkspaceRecord.EMPTY;
  private volatile boolean failing;

  /** The stored options, as this process last took them in or wrote them. */
  private volatile JsonNode knownOptions = WorkspaceRecord.EMPTY.options();

  /** Another process has stored other options, which a write from here would undo. */
  private volatile boolean outdated;

  /** {@code lasting} tells whether the store outlasts this process. */
  SoleCustody(Ledger ledger, Duration leaseTime, boolean lasting, News news) {
    this.ledger = ledger;
    this.leaseTime = leaseTime;
    this.lasting = lasting;
    this.news = news;
  }

  @Override
  public boolean isSlow() {
    return !seen && !Deadline.in(MOMENT).finishes(load());
  }

  @Override
  public Optional<WorkspaceRecord> unseen(Deadline deadline) {
    if (seen && !mayHaveBeenTaken()) {
      return Optional.empty();
    }
    if (seen) {
      release();
    }
    Found found = await(deadline);
    Optional<Stored> changed = found.stored().filter(stored -> stored.revision() != revision);
    Optional<WorkspaceRecord> record = changed.map(ledger::open);
    if (!found.held()) {
      // A browser that the record leads to is the other's now.
      Optional<WorkspaceRecord> ceded = Optional.ofNullable(written).filter(_ -> isLeftRunning());
      boolean altered = record.filter(it -> !it.options().equals(knownOptions)).isPresent();
      record = (everSeen && !altered ? ceded : record).map(WorkspaceRecord::optionsOnly);
      if (!everSeen || written != null) {
        news.add(
            "Another Bridle process has this workspace open. This one has a browser of its own,"
                + " and saves nothing until the other lets go.");
      }
      written = null;
    } else if (changed.isPresent()) {
      revision = changed.get().revision();
      written = ledger.isExposed(changed.get()) ? null : record.orElseThrow();
    } else if (found.stored().isEmpty()) {
      written = WorkspaceRecord.EMPTY;
    }
    record.ifPresent(taken -> knownOptions = taken.options());
    outdated = false;
    seen = true;
    everSeen = true;
    return record;
  }

  @Override
  public Optional<String> save(WorkspaceRecord record, boolean open) {
    if (seen && (!record.equals(written) || ledger.isSlideDue() || isBusy())) {
      CompletableFuture<Boolean> writing = later(deadline -> write(record, deadline));
      if (record.running() != null) {
        // The reply gives refs and tabs that must still work if this process is killed just after.
        Deadline.in(STORE_TIME).finishes(writing);
      }
    }
    if (!open) {
      release();
    }
    return Optional.ofNullable(trouble.getAndSet(null));
  }

  @Override
  public void saveLast(WorkspaceRecord record) {
    var _ = save(record, false);
  }

  @Override
  public void erase(Deadline deadline) {
    if (mayWrite(deadline)) {
      deadline.await(
          later(time -> {
            ledger.erase(time);
            revision = Records.ABSENT;
            written = WorkspaceRecord.EMPTY;
            knownOptions = WorkspaceRecord.EMPTY.options();
            outdated = false;
            return true;
          }),
          "the store");
    }
    seen = true;
  }

  @Override
  public boolean canHandOver() {
    return lasting && isLeftRunning();
  }

  @Override
  public boolean mayWrite(Deadline deadline) {
    Lease held = lease;
    if (held != null && held.isHeld()) {
      return true;
    }
    await(deadline);
    return deadline.await(later(this::holds), "the store");
  }

  @Override
  public void tend(boolean open) {
    Lease held = lease;
    if (!open) {
      release();
    } else if (held != null && held.isOver()) {
      var _ = later(this::holds);
    }
  }

  @Override
  public void close(Deadline deadline) {
    CompletableFuture<?> last;
    synchronized (this) {
      release();
      closed = true;
      last = chain;
    }
    deadline.finishes(last);
  }

  private synchronized CompletableFuture<Found> load() {
    if (loading == null || loading.isCompletedExceptionally()) {
      loading = later(deadline -> new Found(holds(deadline), ledger.read(deadline)));
    }
    return loading;
  }

  private Found await(Deadline deadline) {
    return deadline.await(load(), "the store");
  }

  private synchronized void release() {
    seen = false;
    if (loading != null) {
      loading = null;
      var _ =
          later(_ -> {
            Lease held = lease;
            lease = null;
            if (held != null) {
              held.close();
            }
            return true;
          });
    }
  }

  private boolean holds(Deadline deadline) {
    Lease held = lease;
    if (held == null || (held.isOver() && !isLeftRunning())) {
      if (isReleased()) {
        return false;
      }
      if (held != null) {
        // A store that lost the lease may have lost the record too.
        written = null;
      }
      held = ledger.requestLease(leaseTime, deadline);
      lease = held;
      return held.isHeld();
    }
    return held.tryHold(deadline);
  }

  private boolean write(WorkspaceRecord record, Deadline deadline) {
    try {
      if (holds(deadline) && !isOutdated(deadline)) {
        if (!record.equals(written)) {
          revision = ledger.write(record, Records.ANY, deadline).orElseThrow();
          written = record;
          knownOptions = record.options();
        }
        ledger.slideIfDue(deadline);
      }
      failing = false;
    } catch (Failure e) {
      ledger.count(Tally.Event.SAVES_FAILED);
      if (!failing) {
        trouble.set("The workspace could not be saved, so a restart would lose it. " + e.message());
      }
      failing = true;
    }
    return !failing;
  }

  /** The options hold the network rules, which a former guest must not loosen. */
  private boolean isOutdated(Deadline deadline) {
    if (!outdated
        && written == null
        && ledger
            .read(deadline)
            .map(ledger::open)
            .filter(it -> !it.options().equals(knownOptions))
            .isPresent()) {
      outdated = true;
      trouble.set(
          "Another process changed this workspace's options, so this browser's page and options are"
              + " not saved. Close it with session to go on with those.");
    }
    return outdated;
  }

  /** Whether the record leads to our browser, so that whoever has the lease next will use it. */
  private boolean isLeftRunning() {
    WorkspaceRecord record = written;
    return record != null && record.running() != null;
  }

  private boolean mayHaveBeenTaken() {
    Lease held = lease;
    return held != null && !held.isHeld() && isLeftRunning();
  }

  private synchronized boolean isReleased() {
    return closed && lease == null;
  }

  private synchronized boolean isBusy() {
    return !chain.isDone();
  }

  private synchronized <T> CompletableFuture<T> later(Function<Deadline, T> work) {
    CompletableFuture<T> next =
        chain.handleAsync(
            (_, _) -> work.apply(Deadline.in(STORE_TIME)), Thread::startVirtualThread);
    chain = next;
    return next;
  }
}
