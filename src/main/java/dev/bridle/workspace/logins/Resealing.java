package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Seal;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;

/** Encrypts the logins of every workspace that were saved before there was a key. */
public final class Resealing {
  private static final Duration STORE_TIME = Duration.ofSeconds(30);

  /** A record may be large. */
  private static final int PAGE = 10;

  private Resealing() {}

  /**
   * Does the records of the other format too. Each that it encrypts lasts for {@code ttl} from now.
   */
  public static void run(Store store, Seal seal, Duration ttl, Format other) {
    reseal(store, seal, ttl, Logins.FORMAT);
    reseal(store, seal, ttl, Checkpoint.FORMAT);
    reseal(store, seal, ttl, History.FORMAT);
    reseal(store, seal, ttl, other);
  }

  private static void reseal(Store store, Seal seal, Duration ttl, Format format) {
    try {
      Records records = store.records();
      boolean any = false;
      List<Records.Stored> page = records.list(format, "", null, PAGE, soon());
      while (!page.isEmpty()) {
        for (Records.Stored record : page) {
          if (seal.isStale(record.value())) {
            var sealed = seal.seal(record.value(), format.kind() + " " + record.key());
            var _ = records.putIf(format, record.key(), record.revision(), sealed, ttl, soon());
            any = true;
          }
        }
        page = records.list(format, "", page.getLast().key(), PAGE, soon());
      }
      if (any) {
        records.scrub(soon());
      }
    } catch (Failure e) {
      System.getLogger("logins")
          .log(Level.WARNING, "Older logins may not be encrypted yet: " + e.message());
    }
  }

  private static Deadline soon() {
    return Deadline.in(STORE_TIME);
  }
}
