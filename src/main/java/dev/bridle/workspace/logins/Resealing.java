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
import java.util.stream.Stream;

/** Encrypts the logins of every workspace that were saved before there was a key. */
public final class Resealing {
  private static final Duration STORE_TIME = Duration.ofSeconds(30);

  /** A record may be large. */
  private static final int PAGE = 10;

  private Resealing() {}

  /**
   * Does the records of the other format too. Each that it encrypts lasts for {@code ttl} from now.
   *
   * <p>An earlier run may have been cut short. A wrong key must not finish it, for then no key
   * would open the whole.
   */
  public static void run(Store store, Seal seal, Duration ttl, Format other) {
    // The other is first, as it is what a call with a wrong key meets first.
    List<Format> formats = List.of(other, Logins.FORMAT, Checkpoint.FORMAT, History.FORMAT);
    try {
      Records records = store.records();
      if (formats.stream()
          .anyMatch(format -> all(records, format).anyMatch(it -> seal.isForeign(it.value())))) {
        warn("some records were encrypted with another key.");
        return;
      }
      formats.forEach(format -> reseal(records, seal, ttl, format));
    } catch (Failure e) {
      warn(e.message());
    }
  }

  private static void reseal(Records records, Seal seal, Duration ttl, Format format) {
    boolean any = false;
    for (var stale = all(records, format).filter(it -> seal.isStale(it.value())).iterator();
        stale.hasNext(); ) {
      Records.Stored record = stale.next();
      var sealed = seal.seal(record.value(), format.kind() + " " + record.key());
      var _ = records.putIf(format, record.key(), record.revision(), sealed, ttl, soon());
      any = true;
    }
    if (any) {
      records.scrub(soon());
    }
  }

  private static Stream<Records.Stored> all(Records records, Format format) {
    return records.scan(format, "", PAGE, Resealing::soon);
  }

  private static void warn(String why) {
    System.getLogger("logins").log(Level.WARNING, "Older logins may not be encrypted yet: " + why);
  }

  private static Deadline soon() {
    return Deadline.in(STORE_TIME);
  }
}
