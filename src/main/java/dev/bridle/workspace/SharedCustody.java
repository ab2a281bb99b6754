package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.store.Lease;
import dev.bridle.store.Records;
import dev.bridle.store.Records.Stored;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * For a browser that any server can reach. Each call has a lease of its own, reads the record, and
 * writes it before it replies.
 *
 * <p>A server that takes over first writes its name into the record, and every write is conditional
 * on the revision. So one that has lost its lease cannot write, even if it has not noticed yet.
 */
final class SharedCustody implements Custody {
  private static final Duration SAVING_TIME = Duration.ofSeconds(3);

  private final Ledger ledger;
  private final Duration leaseTime;

  /** Calls join the store's line in the order of their turns, or each could wait for the other. */
  private final Turns arrivals = new Turns();

  private volatile @Nullable Lease lease;
  private volatile @Nullable WorkspaceRecord written;
  private long revision = Records.ABSENT;
  private Optional<Stored> found = Optional.empty();
  private boolean seen;

  SharedCustody(Ledger ledger, Duration leaseTime) {
    this.ledger = ledger;
    this.leaseTime = leaseTime;
  }

  @Override
  public Place queue(Turns turns) {
    Turns.Turn turn;
    Turns.Turn arrival;
    synchronized (arrivals) {
      turn = turns.take();
      arrival = arrivals.take();
    }
    return new Place() {
      @Override
      public <T> T run(Deadline deadline, Function<Deadline, T> work) {
        try (turn;
            Lease requested = request(arrival, deadline)) {
          turn.await(deadline);
          if (!requested.tryHold(deadline)) {
            requested.await(deadline, "another server's call in this workspace");
          }
          return holding(requested, deadline, work);
        }
      }
    };
  }

  @Override
  public Optional<WorkspaceRecord> unseen(Deadline deadline) {
    if (seen) {
      return Optional.empty();
    }
    Stored stored = found.filter(each -> each.revision() != revision).orElse(null);
    WorkspaceRecord record = stored == null ? null : ledger.open(stored);
    if (stored != null && record != null) {
      write(record, stored.revision(), deadline);
      ledger.count(Tally.Event.TAKEOVERS);
    } else if (found.isEmpty()) {
      // It is new, or the store has lost it. What this server knows is then all there is.
      WorkspaceRecord known = written;
      write(known == null ? WorkspaceRecord.EMPTY : known, Records.ABSENT, deadline);
    }
    seen = true;
    return Optional.ofNullable(record);
  }

  @Override
  public boolean isUsedElsewhere() {
    return !seen && found.isPresent() && !ledger.isOurs(found.get());
  }

  @Override
  public Optional<String> save(WorkspaceRecord record, boolean open) {
    try {
      Deadline deadline = Deadline.in(SAVING_TIME);
      if (seen && !record.equals(written)) {
        write(record, revision, deadline);
      }
      ledger.slideIfDue(deadline);
      return Optional.empty();
    } catch (Failure e) {
      ledger.count(Tally.Event.SAVES_FAILED);
      return Optional.of(
          "The workspace could not be saved, so other servers may miss this call's tabs and refs. "
              + e.message());
    }
  }

  @Override
  public void erase(Deadline deadline) {
    ledger.erase(deadline);
    write(WorkspaceRecord.EMPTY, Records.ABSENT, deadline);
    seen = true;
  }

  @Override
  public boolean canHandOver() {
    WorkspaceRecord record = written;
    return record != null && record.running() != null;
  }

  /** Between calls, every server that is connected to the present browser sees the same. */
  @Override
  public boolean mayWrite(Deadline deadline) {
    if (isHeld()) {
      return true;
    }
    String ours = Optional.ofNullable(written).map(WorkspaceRecord::address).orElse(null);
    return ours != null
        && ledger
            .read(deadline)
            .map(ledger::open)
            .map(WorkspaceRecord::address)
            .filter(ours::equals)
            .isPresent();
  }

  /** Between calls, this server does not know when another had the last one. */
  @Override
  public Duration ttl(Ledger of) {
    return isHeld() ? of.ttl() : of.wholeTtl();
  }

  private Lease request(Turns.Turn arrival, Deadline deadline) {
    try (arrival) {
      arrival.await(deadline);
      return ledger.requestLease(leaseTime, deadline);
    }
  }

  private <T> T holding(Lease held, Deadline deadline, Function<Deadline, T> work) {
    found = ledger.read(deadline);
    seen = false;
    lease = held;
    Deadline guarded = deadline.onlyWhile(held::isHeld);
    held.whenOver(guarded::withdraw);
    try {
      return work.apply(guarded);
    } catch (Failure e) {
      throw held.isHeld() ? e : lost("The call was stopped, and may have taken effect in part.", e);
    } finally {
      lease = null;
      if (!held.isHeld()) {
        ledger.count(Tally.Event.LEASES_LOST);
      }
    }
  }

  private void write(WorkspaceRecord record, long expected, Deadline deadline) {
    OptionalLong next = ledger.write(record, expected, deadline);
    revision = next.orElseThrow(() -> lost("", null));
    written = record;
  }

  private boolean isHeld() {
    Lease held = lease;
    return held != null && held.isHeld();
  }

  private static Failure lost(String consequence, @Nullable Failure cause) {
    return new Failure(
        ErrorCode.STORE_UNAVAILABLE,
        ("This server lost its lease on the workspace: it was cut off from the store, or paused. "
                + consequence)
            .strip(),
        "Look at the page before you retry.",
        cause);
  }
}
