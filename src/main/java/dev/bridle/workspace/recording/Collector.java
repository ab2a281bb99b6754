package dev.bridle.workspace.recording;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserSource;
import dev.bridle.config.GridKeys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.Cabinet;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.store.Store;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The thread that watches the inbox for the videos that a Grid's nodes make. */
public final class Collector implements AutoCloseable {
  /** How often other servers' notes are read, and the Grid is asked which browsers have gone. */
  private static final Duration ROUND = Duration.ofSeconds(10);

  /** A hub hears of a session's start or end a moment after its node. */
  private static final Duration STATUS_LAG = Duration.ofSeconds(1);

  private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(2);

  private final Inbox inbox;
  private final Deliveries deliveries;
  private final BrowserSource grid;
  private final Duration poll;
  private final AtomicBoolean noted = new AtomicBoolean();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private volatile CompletableFuture<Boolean> woken = new CompletableFuture<>();
  private volatile Deadline round = Deadline.in(Duration.ZERO);
  private volatile boolean closed;

  private Collector(
      Settings settings, Inbox inbox, BrowserSource grid, Cabinet cabinet, Store store) {
    this.inbox = inbox;
    this.grid = grid;
    this.poll = settings.get(RecordingKeys.POLL);
    this.deliveries =
        new Deliveries(settings, inbox, cabinet, store, InstantSource.system(), Collector::warn);
  }

  /** Starts one, if recording is enabled and there is a Grid. Fails for an unusable inbox. */
  public static Optional<Collector> start(
      Settings settings, BrowserSource grid, Cabinet cabinet, Store store) {
    if (!settings.find(RecordingKeys.ENABLED).orElse(false)) {
      return Optional.empty();
    }
    Inbox inbox = Inbox.of(settings);
    if (settings.find(GridKeys.URL).isEmpty()) {
      return Optional.empty();
    }
    var collector = new Collector(settings, inbox, grid, cabinet, store);
    inbox.listen(settings.get(RecordingKeys.WATCH), collector::wake);
    Thread.ofPlatform().daemon().name("recording-inbox").start(collector::run);
    return Optional.of(collector);
  }

  /** From now on, and after a restart, the videos of this session go to these files. */
  void await(String session, WorkspaceFiles files) {
    deliveries.await(session, files);
    noted.set(true);
    wake();
  }

  /** A recorded browser may just have been closed. */
  void expectAnEnd() {
    round = round.atMost(STATUS_LAG);
    wake();
  }

  @Override
  public void close() {
    closed = true;
    wake();
    inbox.close();
    Deadline.in(TIME_TO_CLOSE).finishes(done);
  }

  private void wake() {
    woken.complete(true);
  }

  private void run() {
    boolean awaits = false;
    while (true) {
      var signal = new CompletableFuture<Boolean>();
      woken = signal;
      if (closed) {
        done.complete(true);
        return;
      }
      boolean polls = false;
      try {
        boolean due = round.isOver();
        if (due) {
          round = Deadline.in(ROUND);
        }
        if (noted.getAndSet(false) || due) {
          awaits = deliveries.readNotes();
        }
        if (due && awaits) {
          askTheGrid();
        }
        polls = deliveries.sweep() || (awaits && !inbox.hasEvents());
      } catch (IOException | RuntimeException e) {
        warn("The inbox could not be looked through: " + e.getMessage());
      }
      (polls ? round.atMost(poll) : round).finishes(signal);
    }
  }

  private void askTheGrid() {
    try {
      deliveries.noteRunning(grid.hosted(Deadline.in(ROUND)));
    } catch (Failure _) {
      // A Grid that is out of reach may come back, with its sessions.
    }
  }

  private static void warn(String text) {
    System.getLogger("recording").log(Level.WARNING, text);
  }
}
