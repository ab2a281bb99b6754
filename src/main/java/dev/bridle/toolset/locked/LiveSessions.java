package dev.bridle.toolset.locked;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Grant;
import dev.bridle.config.LockedKeys;
import dev.bridle.config.Settings;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import dev.bridle.server.SessionKeeper;
import dev.bridle.server.auth.Digests;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The live sessions. One keeps its place among them until its context is destroyed. */
final class LiveSessions implements SessionKeeper, AutoCloseable {
  private static final Duration LONGEST_BETWEEN_ROUNDS = Duration.ofSeconds(5);

  private final Engine engine;
  private final Grant grant;
  private final int most;
  private final int mostPerSubject;
  private final Duration idle;
  private final Map<String, LiveSession> byWorkspace = new ConcurrentHashMap<>();
  private final Thread caretaker;

  LiveSessions(Engine engine, Grant grant, Settings settings) {
    this.engine = engine;
    this.grant = grant;
    this.most = settings.get(LockedKeys.SESSIONS);
    this.mostPerSubject = settings.find(LockedKeys.SESSIONS_PER_KEY).orElse(most);
    this.idle = settings.get(LockedKeys.SESSION_IDLE);
    this.caretaker = Thread.ofVirtual().name("idle-sessions").start(this::endIdleSessions);
  }

  @Override
  public synchronized void open(String id, String subject) {
    if (byWorkspace.size() >= most) {
      throw full("The server has all the sessions that locked.sessions allows: " + most + ".");
    }
    if (byWorkspace.values().stream().filter(session -> owns(subject, session)).count()
        >= mostPerSubject) {
      throw full(
          "This token's subject has all the sessions that locked.sessions_per_key allows: %d."
              .formatted(mostPerSubject));
    }
    Caller caller = Caller.remote(subject, workspace(id)).with(grant).asEphemeral();
    byWorkspace.put(workspace(id), new LiveSession(engine, caller));
  }

  /** The grant names actions, not tools, so the transport is not shown it. */
  @Override
  public Optional<Caller> resume(String id, String subject) {
    return find(workspace(id), subject)
        .filter(LiveSession::touch)
        .map(_ -> Caller.remote(subject, workspace(id)));
  }

  @Override
  public boolean end(String id, String subject) {
    Optional<LiveSession> ended = find(workspace(id), subject).filter(LiveSession::end);
    ended.ifPresent(this::destroy);
    return ended.isPresent();
  }

  /** The session of a caller that {@link #resume} gave. */
  LiveSession of(Caller caller) {
    return find(String.valueOf(caller.workspace()), caller.subject())
        .orElseThrow(LiveSession::over);
  }

  @Override
  public void close() {
    caretaker.interrupt();
  }

  private Optional<LiveSession> find(String workspace, String subject) {
    return Optional.ofNullable(byWorkspace.get(workspace))
        .filter(session -> owns(subject, session));
  }

  private void destroy(LiveSession session) {
    try {
      session.destroy();
    } catch (RuntimeException e) {
      var _ = Faults.explain(e, "ending a session");
    } finally {
      byWorkspace.remove(String.valueOf(session.caller().workspace()));
    }
  }

  private void endIdleSessions() {
    try {
      while (true) {
        Thread.sleep(Collections.min(List.of(idle.dividedBy(4), LONGEST_BETWEEN_ROUNDS)));
        byWorkspace.values().stream()
            .filter(session -> session.endIfIdle(idle))
            .forEach(this::destroy);
      }
    } catch (InterruptedException _) {
      // The server is closing.
    }
  }

  private static boolean owns(String subject, LiveSession session) {
    return session.caller().subject().equals(subject);
  }

  /** A digest, since the name may be logged. */
  private static String workspace(String id) {
    return Digests.sha256(id);
  }

  private static Refusal full(String cause) {
    return new Refusal(
        429,
        ErrorCode.LIMIT_EXCEEDED,
        cause,
        "End one with DELETE, or wait for one to expire.",
        LONGEST_BETWEEN_ROUNDS);
  }
}
