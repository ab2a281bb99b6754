package dev.bridle.toolset.profiles;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.managed.ManagedSessions;
import dev.bridle.managed.SessionRecord;
import dev.bridle.profile.Tenants;
import dev.bridle.server.auth.Digests;
import dev.bridle.store.Format;
import dev.bridle.store.Lease;
import dev.bridle.store.Store;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Which managed session each MCP session has. It is in the store, so any server can take a call.
 */
final class Bindings {
  private static final Format FORMAT = new Format("mcp-binding", 1);

  /** As long as a browser can lie idle. */
  private static final Duration LIFE = Duration.ofDays(1).plusHours(1);

  private static final Duration TIME_TO_OPEN = Duration.ofMinutes(2);

  private final ManagedSessions sessions;
  private final Store store;
  private final Settings settings;

  Bindings(ManagedSessions sessions, Store store, Settings settings) {
    this.sessions = sessions;
    this.store = store;
    this.settings = settings;
  }

  /** The caller, for the calls of one MCP session with one profile. */
  static Caller in(Caller caller, String profile, String mcpSession) {
    return caller.saying(Map.of("profile", profile, "session", mcpSession));
  }

  /** Names the MCP session of a caller from {@link #in}. */
  static String key(Caller caller) {
    return Tenants.prefix(caller.subject())
        + caller.hints().get("profile")
        + "/"
        + Digests.sha256(caller.hints().getOrDefault("session", ""));
  }

  void begin(Caller caller) {
    store.records().put(FORMAT, key(caller), Json.object(), LIFE, ProfileRoutes.deadline());
  }

  /** Whether it was begun and has not ended. A use of it. */
  boolean resume(Caller caller) {
    store.records().prolong(FORMAT, key(caller), LIFE, ProfileRoutes.deadline());
    return isThere(caller);
  }

  /** Closes its browser too. False if it had ended. */
  boolean end(Caller caller) {
    live(caller).ifPresent(session -> sessions.close(session, "manual"));
    return store.records().delete(FORMAT, key(caller), ProfileRoutes.deadline());
  }

  Optional<SessionRecord> live(Caller caller) {
    return store
        .records()
        .get(FORMAT, key(caller), ProfileRoutes.deadline())
        .flatMap(
            stored -> sessions.find(caller.subject(), stored.value().path("session").asString("")))
        .filter(SessionRecord::isLive);
  }

  /** Its session, which is opened now if it has none. Two servers take turns at that. */
  SessionRecord open(Caller caller, Cancellation cancellation) {
    return live(caller)
        .orElseGet(() -> {
          Deadline deadline =
              Deadline.in(settings.get(ProfileKeys.WAIT).plus(TIME_TO_OPEN), cancellation);
          try (Lease turn =
              Lease.request(
                  store.lines(), "mcp:" + key(caller), settings.get(StoreKeys.LEASE), deadline)) {
            turn.await(deadline, "the session that another call is opening");
            return live(caller).orElseGet(() -> bind(caller, cancellation));
          }
        });
  }

  private boolean isThere(Caller caller) {
    return store.records().get(FORMAT, key(caller), ProfileRoutes.deadline()).isPresent();
  }

  private SessionRecord bind(Caller caller, Cancellation cancellation) {
    boolean begun = isThere(caller);
    SessionRecord session =
        sessions.open(
            caller,
            String.valueOf(caller.hints().get("profile")),
            Json.object().put("name", "MCP"),
            () -> !cancellation.isCancelled());
    // The MCP session may have been ended, at any server, while this call queued.
    if (begun && !isThere(caller)) {
      sessions.close(session, "manual");
      return session;
    }
    store
        .records()
        .put(
            FORMAT,
            key(caller),
            Json.object().put("session", session.key()),
            LIFE.plus(session.config().lifetime()),
            ProfileRoutes.deadline());
    return session;
  }
}
