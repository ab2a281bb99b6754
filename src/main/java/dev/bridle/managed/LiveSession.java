package dev.bridle.managed;

import dev.bridle.action.Call;
import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.config.Keys;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.Settings;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.workspace.Workspace;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A session whose browser this server has, in an ephemeral workspace of its own.
 *
 * <p>Work enters the engine and the session ends under one lock, so no work that raced with the end
 * can bring the workspace back, with a browser that nobody would close. The seat is given up last.
 */
public final class LiveSession {
  private static final Duration STORE_TIME = Duration.ofSeconds(10);
  private static final Duration TIME_TO_END = Duration.ofMinutes(2);
  private static final Duration BETWEEN_GLANCES = Duration.ofSeconds(1);
  private static final String LOST = "Its browser crashed, hung or was closed from outside.";

  private final Engine engine;
  private final Archive archive;
  private final SessionRecord record;
  private final String workspaceName;
  private final Caller caller;
  private final Seat seat;
  private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
  private final CompletableFuture<Boolean> ending = new CompletableFuture<>();

  private volatile @Nullable Object browser;

  // Guarded by this.
  private final Set<Cancellation> running = new HashSet<>();
  private int uses;
  private Deadline idle;

  LiveSession(Engine engine, Archive archive, SessionRecord record, Caller creator, Seat seat) {
    this.engine = engine;
    this.archive = archive;
    this.record = record;
    // Under a name that the tenant knew, Bridle's own tools could drive it and leave no event.
    this.workspaceName = record.key() + "-" + UUID.randomUUID();
    this.caller =
        Caller.remote(creator.subject(), workspaceName).with(creator.grant()).asEphemeral();
    this.seat = seat;
    this.idle = Deadline.in(record.config().idle());
  }

  /** As it was made. */
  public SessionRecord record() {
    return record;
  }

  /**
   * Does work in the session's turn, with its browser open.
   *
   * @param use whether it counts against the idle time
   * @throws Failure {@code NOT_FOUND} if the session has ended
   */
  public <T> T run(Duration time, Cancellation cancellation, boolean use, Function<Call, T> work) {
    Optional<T> result =
        enter(
            time,
            cancellation,
            use,
            call -> hasItsBrowser(call) ? Optional.of(work.apply(call)) : Optional.<T>empty());
    if (result.isEmpty()) {
      end("lost", LOST);
    }
    return result.orElseThrow(() -> over(record, LOST));
  }

  /**
   * Adds to the history, in the session's turn. Gives the event's id, or null if the store is away.
   */
  public @Nullable String append(Event event) {
    try {
      return archive.append(record, event, Deadline.in(STORE_TIME));
    } catch (Failure e) {
      warn("An event was not stored", e);
      return null;
    }
  }

  /** Opens the browser, and from then on watches the clock and the browser. */
  void start(ObjectNode options, Duration time, Cancellation cancellation) {
    var event = new Event("create");
    Workspace workspace =
        enter(
            time,
            cancellation,
            true,
            call -> {
              call.run(
                  "session",
                  Json.object()
                      .put("action", "open")
                      .put("timeout_ms", time.toMillis())
                      .set("options", options));
              browser = identity(call.tabs());
              archive.append(record, event, Deadline.in(STORE_TIME));
              return call.workspace();
            });
    Thread.ofVirtual().name("managed-session").start(() -> watch(workspace));
  }

  /** Returns once the browser is closed and the record says so. False if another ended it. */
  boolean end(String reason, @Nullable String error) {
    boolean first;
    synchronized (this) {
      first = ending.complete(true);
      running.forEach(Cancellation::cancel);
    }
    if (!first) {
      Deadline.in(TIME_TO_END).finishes(gone);
      return false;
    }
    Event event = new Event("close").with("reason", reason);
    try {
      engine.workspaces().drop(caller, workspaceName, Deadline.in(TIME_TO_END));
    } catch (Failure e) {
      warn("The browser was not closed", e);
    }
    try {
      archive.end(record, event, error, Instant.now(), Deadline.in(STORE_TIME));
    } catch (Failure e) {
      warn("The end was not stored", e);
    } finally {
      seat.close();
      gone.complete(true);
    }
    return true;
  }

  void whenGone(Runnable action) {
    var _ = gone.thenRun(action);
  }

  static Failure over(SessionRecord record, @Nullable String why) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        ("The session " + record.key() + " has ended. " + Objects.requireNonNullElse(why, ""))
            .strip(),
        "Open another.");
  }

  private <T> T enter(
      Duration time, Cancellation cancellation, boolean use, Function<Call, T> work) {
    Supplier<T> queued;
    synchronized (this) {
      if (ending.isDone()) {
        throw over(record, null);
      }
      queued =
          engine.enter(
              new Engine.Request("session", Json.object(), caller, cancellation, Progress.IGNORED),
              time,
              work);
      running.add(cancellation);
      uses += use ? 1 : 0;
    }
    try {
      return queued.get();
    } finally {
      synchronized (this) {
        running.remove(cancellation);
        if (use) {
          uses--;
          idle = Deadline.in(record.config().idle());
        }
      }
    }
  }

  /**
   * The engine replaces a browser that dies within a call, and the session's state is not in that
   * one.
   */
  private boolean hasItsBrowser(Call call) {
    if (browser == null) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "The session's browser has not started.",
          "Wait until its status is ready.");
    }
    return call.browser()
        .openTabs()
        .map(LiveSession::identity)
        .filter(now -> now.equals(browser))
        .isPresent();
  }

  /** A browser that has an address is still the same after a new connection. */
  private static Object identity(Tabs tabs) {
    return tabs.context().address().<Object>map(address -> address).orElse(tabs);
  }

  private void watch(Workspace workspace) {
    Settings settings = engine.settings();
    Deadline life = Deadline.in(record.config().lifetime());
    // A check also keeps the engine from closing the browser as idle.
    Duration betweenChecks =
        Collections.min(
            List.of(settings.get(ProfileKeys.REAPER), settings.get(Keys.IDLE).dividedBy(2)));
    Deadline check = Deadline.in(betweenChecks);
    while (!life.atMost(BETWEEN_GLANCES).finishes(ending)) {
      if (life.isOver()) {
        end("max-lifetime", null);
      } else if (seat.isLost()) {
        end("lost", "Its server was cut off from the store, and lost the session's place.");
      } else if (isIdle()) {
        end("idle-timeout", null);
      } else if (check.isOver()
          || workspace.browser().lastKnownTab().map(Tab::isGone).orElse(true)) {
        check = Deadline.in(betweenChecks);
        checkBrowser();
      }
    }
  }

  private synchronized boolean isIdle() {
    return uses == 0 && idle.isOver();
  }

  /** Work that is under way finds out by itself. */
  private void checkBrowser() {
    synchronized (this) {
      if (!running.isEmpty()) {
        return;
      }
    }
    try {
      run(STORE_TIME, new Cancellation(), false, _ -> true);
    } catch (Failure _) {
      // It has ended, or the Grid is away and a later check will tell.
    }
  }

  private void warn(String what, Failure cause) {
    System.getLogger("sessions")
        .log(Level.WARNING, what + " for " + record.key() + ". " + cause.message());
  }
}
