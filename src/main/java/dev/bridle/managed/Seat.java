package dev.bridle.managed;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.profile.Profile;
import dev.bridle.profile.Tenants;
import dev.bridle.store.Lease;
import dev.bridle.store.Store;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A session's place under two ceilings, its profile's and its tenant's. Each is a line in the
 * store, so it is fair and holds among servers, and a place lapses with the server that had it.
 *
 * <p>The profile's comes first. Those who wait for a busy profile then keep nobody from the pool.
 */
record Seat(Lease inProfile, Lease inPool) implements AutoCloseable {
  private static final Duration STORE_TIME = Duration.ofSeconds(10);

  /** A store that sees a holder die needs no quick lapse, and so no frequent writes. */
  private static final Duration WATCHED_LEASE = Duration.ofMinutes(1);

  /** Queues for up to {@code profiles.wait}, and only for as long as somebody wants the answer. */
  static Seat take(
      Store store, Settings settings, String subject, Profile profile, BooleanSupplier wanted) {
    Deadline patience = Deadline.in(settings.get(ProfileKeys.WAIT)).onlyWhile(wanted);
    Duration lease = leaseTime(store, settings);
    String tenant = "seats:" + Tenants.prefix(subject);
    int ceiling = profile.config().ceiling();
    int pool = settings.get(ProfileKeys.POOL);
    Lease inProfile =
        hold(
            Lease.among(
                ceiling, store.lines(), tenant + profile.id(), lease, Deadline.in(STORE_TIME)),
            patience,
            "The profile %s has the %s that its maxConcurrentSessions allows"
                .formatted(profile.key(), Texts.count(ceiling, "session")));
    try {
      return new Seat(
          inProfile,
          hold(
              Lease.among(pool, store.lines(), tenant, lease, Deadline.in(STORE_TIME)),
              patience,
              "This tenant has the %s that profiles.pool allows"
                  .formatted(Texts.count(pool, "session"))));
    } catch (RuntimeException e) {
      inProfile.close();
      throw e;
    }
  }

  static Duration leaseTime(Store store, Settings settings) {
    Duration lease = settings.get(StoreKeys.LEASE);
    return store.reach() == Store.Reach.NETWORK
        ? lease
        : Collections.max(List.of(lease, WATCHED_LEASE));
  }

  /** Whether the store may have given either place to another. */
  boolean isLost() {
    return inProfile.isOver() || inPool.isOver();
  }

  @Override
  public void close() {
    inPool.close();
    inProfile.close();
  }

  private static Lease hold(Lease lease, Deadline patience, String obstacle) {
    try {
      lease.await(patience, "a place");
      return lease;
    } catch (RuntimeException e) {
      lease.close();
      throw e instanceof Deadline.Expired
          ? new Failure(
              ErrorCode.LIMIT_EXCEEDED,
              obstacle + ", and no place came free within profiles.wait.",
              "Close one, or retry later.",
              e)
          : e;
    }
  }
}
