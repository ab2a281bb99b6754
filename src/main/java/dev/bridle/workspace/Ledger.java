package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Seal;
import dev.bridle.config.StoreKeys;
import dev.bridle.store.Format;
import dev.bridle.store.Lease;
import dev.bridle.store.Records;
import dev.bridle.store.Records.Stored;
import dev.bridle.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes one workspace's record, and keeps the time of all that is stored of it. */
final class Ledger {
  private static final Duration LONGEST_SLACK = Duration.ofMinutes(1);

  private final Provision provision;
  private final String key;
  private final Duration ttl;

  /** Added to every expiry, so that only one call in so long has to move them all. */
  private final Duration slack;

  private final Set<Format> parts = new CopyOnWriteArraySet<>(List.of(WorkspaceRecord.FORMAT));
  private final Instant made = Instant.now();
  private final long madeAtNanos = System.nanoTime();
  private volatile long usedAtNanos = madeAtNanos;
  private volatile Deadline nextSlide = Deadline.in(Duration.ZERO);

  Ledger(Provision provision, String key) {
    this.provision = provision;
    this.key = key;
    this.ttl = provision.settings().get(StoreKeys.TTL);
    this.slack = Collections.min(List.of(ttl.dividedBy(20), LONGEST_SLACK));
  }

  String key() {
    return key;
  }

  Store store() {
    return provision.store();
  }

  Records records() {
    return provision.store().records();
  }

  void count(Tally.Event event) {
    provision.tally().add(event);
  }

  /** Has the record of this kind expire with the workspace. */
  void include(Format part) {
    parts.add(part);
  }

  void noteUse() {
    usedAtNanos = System.nanoTime();
  }

  /** When this process last had a call for the workspace, if it has had one. */
  @Nullable Instant used() {
    return usedAtNanos == madeAtNanos ? null : made.plusNanos(usedAtNanos - madeAtNanos);
  }

  /** The time since this process last had a call for the workspace. */
  Duration unused() {
    return Duration.ofNanos(System.nanoTime() - usedAtNanos);
  }

  Duration wholeTtl() {
    return ttl.plus(slack);
  }

  /** What is left of the workspace's time. Closing an idle browser does not add to it. */
  Duration ttl() {
    return Collections.max(List.of(wholeTtl().minus(unused()), Duration.ofMillis(1)));
  }

  boolean isSlideDue() {
    return nextSlide.isOver();
  }

  void slideIfDue(Deadline deadline) {
    if (isSlideDue()) {
      Deadline next = Deadline.in(slack.minus(unused()));
      parts.forEach(part -> records().prolong(part, key, ttl(), deadline));
      nextSlide = next;
    }
  }

  Lease requestLease(Duration time, Deadline deadline) {
    return Lease.request(provision.store().lines(), "workspace:" + key, time, deadline);
  }

  Optional<Stored> read(Deadline deadline) {
    return records().get(WorkspaceRecord.FORMAT, key, deadline);
  }

  /** Fails if it was sealed with another key. */
  WorkspaceRecord open(Stored stored) {
    return open(provision.seal(), stored);
  }

  static WorkspaceRecord open(Seal seal, Stored stored) {
    return WorkspaceRecord.fromJson(seal.open(stored.value(), context(stored.key())));
  }

  /** Whether the record should be written again, to seal it. */
  boolean isExposed(Stored stored) {
    return provision.seal().isStale(stored.value());
  }

  /** Whether this process was the last to write it. */
  boolean isOurs(Stored stored) {
    return stored.value().path("server").asString("").equals(provision.server());
  }

  /** See {@link Records#putIf}. */
  OptionalLong write(WorkspaceRecord record, long revision, Deadline deadline) {
    var value = (ObjectNode) provision.seal().seal(record.toJson(), context(key));
    value.put("server", provision.server());
    return records().putIf(WorkspaceRecord.FORMAT, key, revision, value, ttl(), deadline);
  }

  void erase(Deadline deadline) {
    records().delete(WorkspaceRecord.FORMAT, key, deadline);
  }

  private static String context(String key) {
    return WorkspaceRecord.FORMAT.kind() + " " + key;
  }
}
