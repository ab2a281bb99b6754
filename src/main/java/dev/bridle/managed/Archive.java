package dev.bridle.managed;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.profile.Tenants;
import dev.bridle.store.Format;
import dev.bridle.store.Logs;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The records of sessions and their events, in the store. Everything is written with an expiry, so
 * retention holds even if no server ever looks at a session again.
 *
 * <p>Keys sort the newest first. An index names each profile's sessions and the live ones, so a
 * listing of those reads no others.
 */
final class Archive {
  private static final Format SESSION = new Format("session", 1);
  private static final Format INDEX = new Format("session-index", 1);
  private static final Format EVENT = new Format("session-event", 1);
  private static final String LIVE = "live/";
  private static final int PAGE = 200;
  private static final int MOST_EVENTS = 1_000_000;

  /** The longest that a browser can take to start, on top of its life. */
  private static final Duration SLACK = Duration.ofHours(1);

  private final Store store;
  private final Duration retention;

  Archive(Store store, Duration retention) {
    this.store = store;
    this.retention = retention;
  }

  /** False if its number is taken. */
  boolean add(SessionRecord session, Deadline deadline) {
    Records records = store.records();
    if (records
        .putIf(SESSION, key(session, ""), Records.ABSENT, session.fields(), ttl(session), deadline)
        .isEmpty()) {
      return false;
    }
    records.put(INDEX, key(session, LIVE), Json.object(), ttl(session), deadline);
    records.put(
        INDEX, key(session, session.profile() + "/"), Json.object(), ttl(session), deadline);
    return true;
  }

  Optional<SessionRecord> find(String subject, String number, Deadline deadline) {
    return store
        .records()
        .get(SESSION, Tenants.prefix(subject) + number, deadline)
        .map(Archive::read);
  }

  /** Changes a live session's record. Empty if it has ended or gone, and so was left alone. */
  Optional<SessionRecord> change(
      SessionRecord session, Consumer<ObjectNode> change, Deadline deadline) {
    Records records = store.records();
    String key = key(session, "");
    while (true) {
      Records.Stored stored = records.get(SESSION, key, deadline).orElse(null);
      if (stored == null || !read(stored).isLive()) {
        return Optional.empty();
      }
      SessionRecord changed = read(stored);
      change.accept(changed.fields());
      if (records
          .putIf(SESSION, key, stored.revision(), changed.fields(), ttl(changed), deadline)
          .isPresent()) {
        return Optional.of(changed);
      }
    }
  }

  /** Gives the event's id. */
  String append(SessionRecord session, Event event, Deadline deadline) {
    ObjectNode json = event.toJson();
    long sequence = log(session, json, ttl(session), deadline);
    var _ = change(session, fields -> note(fields, json, sequence), deadline);
    return eventId(session, sequence);
  }

  /** Ends a session, with an error if one is given. Of several who try, one does. */
  void end(
      SessionRecord session, Event last, @Nullable String error, Instant time, Deadline deadline) {
    Optional<SessionRecord> ended =
        change(
            session,
            fields -> {
              fields
                  .put("status", error == null ? "closed" : "error")
                  .put("endedAt", Tenants.stamp(time));
              fields.put("eventCount", fields.path("eventCount").asLong(0) + 1);
              if (error != null) {
                fields.put("errorMessage", Event.text(error));
              }
            },
            deadline);
    if (ended.isPresent()) {
      Duration left = ttl(ended.get());
      log(session, (error == null ? last : last.failed(error)).toJson(), left, deadline);
      store.records().prolong(INDEX, key(session, LIVE), Duration.ZERO, deadline);
      store.records().prolong(INDEX, key(session, session.profile() + "/"), left, deadline);
    }
  }

  void delete(SessionRecord session, Deadline deadline) {
    store.logs().delete(EVENT, key(session, ""), deadline);
    store.records().delete(SESSION, key(session, ""), deadline);
    store.records().prolong(INDEX, key(session, session.profile() + "/"), Duration.ZERO, deadline);
  }

  /** The oldest first. */
  List<ObjectNode> events(SessionRecord session, long skip, int most, Deadline deadline) {
    return store.logs().after(EVENT, key(session, ""), skip, most, deadline).stream()
        .map(entry ->
            Json.object()
                .put("id", eventId(session, entry.number()))
                .put("sessionId", session.id())
                .put("sequence", entry.number())
                .setAll((ObjectNode) entry.value()))
        .toList();
  }

  /** The newest first, and read as they are wanted: the live ones, a profile's, or all. */
  Stream<SessionRecord> list(
      String subject, boolean live, @Nullable String profile, Deadline deadline) {
    String tenant = Tenants.prefix(subject);
    if (!live && profile == null) {
      return scan(SESSION, tenant, deadline).map(Archive::read);
    }
    String prefix = tenant + (live ? LIVE : profile + "/");
    return scan(INDEX, prefix, deadline)
        .flatMap(entry -> find(subject, entry.key().substring(prefix.length()), deadline).stream())
        .filter(session -> profile == null || session.profile().equals(profile));
  }

  private Stream<Records.Stored> scan(Format format, String prefix, Deadline deadline) {
    return store.records().scan(format, prefix, PAGE, () -> deadline);
  }

  private long log(SessionRecord session, ObjectNode event, Duration ttl, Deadline deadline) {
    return store
        .logs()
        .append(EVENT, key(session, ""), event, new Logs.Retention(MOST_EVENTS, ttl), deadline);
  }

  private static void note(ObjectNode fields, ObjectNode event, long sequence) {
    String type = event.path("type").asString("");
    fields.put("eventCount", sequence).set("lastActivityAt", event.get("createdAt"));
    if (type.equals("create")) {
      fields.put("status", "ready");
    }
    if (event.has("url") && !event.has("errorMessage")) {
      fields.set("currentUrl", event.get("url"));
    }
    if (type.equals("screenshot") && event.get("artifact") instanceof ObjectNode artifact) {
      fields.set(
          "lastScreenshot",
          artifact
              .deepCopy()
              .retain("bucketKey", "fileId", "objectKey")
              .set("capturedAt", event.get("createdAt")));
    }
  }

  /** Until the retention has passed since its end, or since the latest that it could end. */
  private Duration ttl(SessionRecord session) {
    Instant end =
        session.isLive()
            ? Instant.parse(session.fields().path("startedAt").asString())
                .plus(session.config().lifetime())
                .plus(SLACK)
            : Instant.parse(session.fields().path("endedAt").asString());
    return Collections.max(
        List.of(Duration.between(Instant.now(), end.plus(retention)), Duration.ofMillis(1)));
  }

  private static String eventId(SessionRecord session, long sequence) {
    return "evt_" + session.number() + "_" + sequence;
  }

  private static String key(SessionRecord session, String index) {
    return Tenants.prefix(session.subject()) + index + session.number();
  }

  private static SessionRecord read(Records.Stored stored) {
    return new SessionRecord((ObjectNode) stored.value());
  }
}
