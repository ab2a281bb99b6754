package dev.bridle.managed;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.Settings;
import dev.bridle.profile.Profile;
import dev.bridle.profile.Profiles;
import dev.bridle.store.Store;
import dev.bridle.text.Texts;
import dev.bridle.workspace.options.Choices;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Every tenant's sessions. A session's browser stays with the server that opened it, which others
 * reach through {@link Peers}. Whoever reads a live record whose server is gone ends it first, so
 * nobody is ever shown a session that is ready and has no browser.
 */
public final class ManagedSessions {
  private static final Duration STORE_TIME = Duration.ofSeconds(10);
  private static final Duration TIME_TO_START = Duration.ofMinutes(1);
  private static final Duration TIME_TO_CLOSE = Duration.ofMinutes(2);
  private static final String CLOSE = "close";

  /** What a listing keeps. {@code status} is a record's own. */
  public record Filter(
      @Nullable String status, @Nullable String profile, Predicate<SessionRecord> test) {}

  private final Engine engine;
  private final Settings settings;
  private final Store store;
  private final Profiles profiles;
  private final Archive archive;
  private final Artifacts artifacts;
  private final Peers peers;
  private final Consumer<String> opened;

  /** By key. A session is here from before its record is written until after it has ended. */
  private final Map<String, LiveSession> here = new ConcurrentHashMap<>();

  private volatile boolean closed;

  /**
   * Starts nothing, and ends with the engine. {@code opened} hears of each subject that has got a
   * browser.
   */
  public ManagedSessions(Engine engine, Store store, Consumer<String> opened) {
    this.engine = engine;
    this.settings = engine.settings();
    this.store = store;
    this.profiles = new Profiles(store, settings);
    this.archive = new Archive(store, settings.get(ProfileKeys.RETENTION));
    this.artifacts = new Artifacts(engine.workspaces().cabinet(), settings);
    this.peers = new Peers(store, settings);
    this.opened = opened;
    engine.beforeClose(this::shutDown);
    peers.answer(
        CLOSE,
        request ->
            Json.object()
                .put(
                    "closed",
                    endHere(
                        request.path("key").asString(""), request.path("reason").asString(""))));
  }

  public Profiles profiles() {
    return profiles;
  }

  public Artifacts artifacts() {
    return artifacts;
  }

  public Peers peers() {
    return peers;
  }

  /**
   * Queues for a seat and opens a browser.
   *
   * @param given the fields that the caller chose, of the right types
   * @param wanted false once nobody waits for the answer
   */
  public SessionRecord open(
      Caller caller, String idOrKey, ObjectNode given, BooleanSupplier wanted) {
    String subject = caller.subject();
    Profile asked = profiles.get(subject, idOrKey, Deadline.in(STORE_TIME)).requireActive();
    requireIsolation();
    // What is wrong with the request is said before it queues.
    var _ =
        Choices.none(settings).with(asked.optionsWith(describe(subject, asked, given).config()));
    Seat seat = Seat.take(store, settings, subject, asked, () -> !closed && wanted.getAsBoolean());
    Profile profile;
    LiveSession session;
    try {
      profile = profiles.get(subject, asked.id(), Deadline.in(STORE_TIME)).requireActive();
      session = admit(caller, profile, given, seat);
    } catch (RuntimeException e) {
      seat.close();
      throw e;
    }
    try {
      ObjectNode options =
          profile
              .optionsWith(session.record().config())
              .put("block_private", settings.get(ProfileKeys.BLOCK_PRIVATE));
      session.start(options, TIME_TO_START.plus(settings.get(GridKeys.WAIT)), new Cancellation());
    } catch (RuntimeException e) {
      session.end(
          "failed", e instanceof Failure failure ? failure.message() : "Bridle failed to open it.");
      throw e instanceof Failure failure ? ofOpening(failure) : e;
    }
    opened.accept(subject);
    if (closed || !wanted.getAsBoolean()) {
      session.end(closed ? "shutdown" : "manual", null);
    }
    return get(subject, session.record().key());
  }

  public Optional<SessionRecord> find(String subject, String idOrKey) {
    Deadline deadline = Deadline.in(STORE_TIME);
    return SessionRecord.numberOf(idOrKey)
        .flatMap(number -> archive.find(subject, number, deadline))
        .flatMap(session -> verified(session, new HashMap<>(), deadline));
  }

  public SessionRecord get(String subject, String idOrKey) {
    return find(subject, idOrKey)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "There is no session " + Texts.quote(idOrKey) + ".",
                "List the sessions, or open one."));
  }

  /** The newest first. */
  public List<SessionRecord> list(String subject, Filter filter, int most) {
    Deadline deadline = Deadline.in(STORE_TIME.multipliedBy(3));
    Map<String, Boolean> servers = new HashMap<>();
    String status = filter.status();
    return archive
        .list(
            subject,
            "starting".equals(status) || "ready".equals(status),
            filter.profile(),
            deadline)
        .flatMap(session -> verified(session, servers, deadline).stream())
        .filter(session ->
            (status == null || session.status().equals(status)) && filter.test().test(session))
        .limit(most)
        .toList();
  }

  /** The oldest first. */
  public List<ObjectNode> events(SessionRecord session, long skip, int most) {
    return archive.events(session, skip, most, Deadline.in(STORE_TIME));
  }

  /** The live session of this key, if this server has it. */
  public Optional<LiveSession> here(String key) {
    return Optional.ofNullable(here.get(key));
  }

  /** Has a request answered by the server that has the session, which must be another. */
  public JsonNode forward(
      SessionRecord session, String topic, JsonNode request, Deadline deadline) {
    Optional<JsonNode> answer =
        session.isLive() && !session.server().equals(peers.address())
            ? peers.ask(session.server(), topic, request, deadline)
            : Optional.empty();
    return answer.orElseThrow(() ->
        LiveSession.over(
            session,
            get(session.subject(), session.key()).fields().path("errorMessage").stringValue(null)));
  }

  /** False if it was no longer live. */
  public boolean close(SessionRecord session, String reason) {
    if (!session.isLive() || session.server().equals(peers.address())) {
      return endHere(session.key(), reason) && session.isLive();
    }
    return peers
        .ask(
            session.server(),
            CLOSE,
            Json.object().put("key", session.key()).put("reason", reason),
            Deadline.in(TIME_TO_CLOSE))
        .filter(answer -> answer.path("closed").asBoolean(false))
        .isPresent();
  }

  /** Closes it, and erases its record and its events. Its artifacts stay. */
  public void delete(SessionRecord session) {
    close(session, "deleted");
    archive.delete(session, Deadline.in(STORE_TIME));
  }

  /** An error of the browser's must not pass for one in the request. */
  private static Failure ofOpening(Failure failure) {
    if (failure.code() == ErrorCode.NOT_FOUND) {
      return new Failure(ErrorCode.BROWSER_LOST, failure.message(), "", failure);
    }
    return failure.code() == ErrorCode.LIMIT_EXCEEDED ? new NoRoom(failure) : failure;
  }

  private void requireIsolation() {
    if (settings.find(GridKeys.ATTACH).isPresent() || ExtensionKeys.isAttached(settings)) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "This server works in a person's browser, where a session would share their logins.",
          "Start Bridle without " + GridKeys.ATTACH.key() + " and --browser attached.");
    }
  }

  private void shutDown() {
    closed = true;
    here.values().stream()
        .map(session ->
            CompletableFuture.runAsync(
                () -> session.end("shutdown", null), Thread::startVirtualThread))
        .toList()
        .forEach(Deadline.in(STORE_TIME)::finishes);
    peers.close();
  }

  private boolean endHere(String key, String reason) {
    return here(key).filter(session -> session.end(reason, null)).isPresent();
  }

  private LiveSession admit(Caller caller, Profile profile, ObjectNode given, Seat seat) {
    Peers.Stay stay = peers.stay();
    try {
      while (true) {
        SessionRecord record = describe(caller.subject(), profile, given);
        var session = new LiveSession(engine, archive, record, caller, seat);
        if (here.putIfAbsent(record.key(), session) == null && add(record)) {
          session.whenGone(() -> {
            here.remove(record.key());
            stay.close();
          });
          return session;
        }
      }
    } catch (RuntimeException e) {
      stay.close();
      throw e;
    }
  }

  private boolean add(SessionRecord record) {
    boolean added = false;
    try {
      added = archive.add(record, Deadline.in(STORE_TIME));
      return added;
    } finally {
      if (!added) {
        here.remove(record.key());
      }
    }
  }

  private SessionRecord describe(String subject, Profile profile, ObjectNode given) {
    SessionRecord record =
        SessionRecord.starting(subject, profile, given, settings, peers.address());
    artifacts.require(record.bucket());
    return record;
  }

  /** The record as it truly stands. {@code servers} remembers which are alive. */
  private Optional<SessionRecord> verified(
      SessionRecord session, Map<String, Boolean> servers, Deadline deadline) {
    if (!session.isLive()
        || (session.server().equals(peers.address())
            ? here.containsKey(session.key())
            : servers.computeIfAbsent(
                session.server(), server -> peers.isAlive(server, deadline)))) {
      return Optional.of(session);
    }
    Instant latest =
        Instant.parse(session.fields().path("lastActivityAt").asString())
            .plus(session.config().idle());
    archive.end(
        session,
        new Event("close").with("reason", "lost"),
        "The server that had its browser stopped, or was cut off from the store.",
        Collections.min(List.of(Instant.now(), latest)),
        deadline);
    return archive.find(session.subject(), session.number(), deadline);
  }
}
