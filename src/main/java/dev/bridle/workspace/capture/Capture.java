package dev.bridle.workspace.capture;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.TabEvent;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.store.Format;
import dev.bridle.store.Store;
import dev.bridle.workspace.BrowserHook;
import dev.bridle.workspace.Memory;
import dev.bridle.workspace.SealedSlot;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a workspace's console messages and requests while it is asked to. They stay in memory,
 * unless servers share the browser through Redis. Every connected server then hears every event,
 * and the one that had the last call writes them down for all.
 *
 * <p>The driver's thread only fills the {@link Inbox}. Whoever holds the lock empties it: a thread
 * of its own a moment later, or a reader that comes sooner. Reading needs no turn.
 */
public final class Capture implements BrowserHook {
  private static final Format FORMAT = new Format("capture", 1);
  private static final Duration DELAY = Duration.ofMillis(50);
  private static final Duration STORE_TIME = Duration.ofSeconds(5);

  private final Memory memory;
  private final Duration ttl;
  private final SealedSlot choice;
  private final @Nullable Relay relay;
  private final Scrubber scrubber = new Scrubber();
  private final Inbox inbox = new Inbox();
  private final Set<Tail> tails = new CopyOnWriteArraySet<>();
  private final ReentrantLock lock = new ReentrantLock();
  private volatile Mode mode = Mode.OFF;
  private volatile @Nullable Tabs tabs;

  // Guarded by the lock.
  private Book book = new Book();
  private @Nullable Recorder recorder;
  private boolean resumed;

  public Capture(Memory memory, Duration ttl) {
    this.memory = memory;
    this.ttl = ttl;
    this.choice = new SealedSlot(memory, FORMAT, true);
    this.relay = memory.isSharedWidely() ? new Relay(memory, ttl) : null;
  }

  /** Whether the workspace that the store knows by this key has asked for capture. */
  public static boolean isChosen(Store store, String key, Deadline deadline) {
    return store.records().get(FORMAT, key, deadline).isPresent();
  }

  /** As the store has it, since another server may have changed it. */
  public Mode mode(Deadline deadline) {
    return locked(() -> {
      Mode stored = Mode.valueOf(choice.get(deadline).path("mode").asString(Mode.OFF.name()));
      if (stored != mode) {
        changeTo(stored);
      }
      return stored;
    });
  }

  /** For this browser and later ones. Turning it off drops the rows. With the turn. */
  public void set(Mode wanted, Deadline deadline) {
    if (wanted == Mode.OFF) {
      forget(deadline);
      return;
    }
    choice.put(Json.object().put("mode", wanted.name()), deadline);
    changeTo(wanted);
    String present =
        Optional.ofNullable(tabs).flatMap(Tabs::current).map(Tab::url).orElse("about:blank");
    settle(() -> {
      if (book.nav() == 0 && !present.equals("about:blank")) {
        book.begin(Scrubber.url(present), Instant.now().toEpochMilli());
      }
    });
  }

  public Captured read(Deadline deadline) {
    if (mode(deadline) == Mode.OFF) {
      return new Book().read(Mode.OFF);
    }
    return locked(() -> {
      enter(() -> {}, deadline);
      return book.read(mode);
    });
  }

  /** The caller must close it. */
  public Tail tail() {
    return locked(() -> {
      catchUp();
      var tail = new Tail(this);
      tails.add(tail);
      return tail;
    });
  }

  /** Costs nothing, and asks nobody. */
  public long mark() {
    return inbox.mark();
  }

  /** What has gone wrong, of all that this server has heard begin since the mark. */
  public Troubles since(long mark) {
    if (inbox.mark() == mark) {
      return Troubles.NONE;
    }
    return locked(() -> {
      catchUp();
      return recorder == null ? Troubles.NONE : recorder.since(mark);
    });
  }

  /** Now and then, frees the rows whose time is up. */
  public void tend() {
    if (lock.tryLock()) {
      try {
        expire();
      } finally {
        lock.unlock();
      }
    }
  }

  @Override
  public BrowserOptions beforeOpen(BrowserOptions wanted, Deadline deadline) {
    scrubber.hide(wanted.context().network().headers().keySet());
    return wanted;
  }

  @Override
  public void afterOpen(Tabs opened, boolean wasRunning, Deadline deadline) {
    tabs = opened;
    recall(wasRunning, deadline);
    opened.addListener((tab, event) -> hear(opened, tab, event));
  }

  @Override
  public void afterTakeOver(Tabs open, Deadline deadline) {
    recall(true, deadline);
  }

  /** The next call may go to another server at once, and this one then writes no more. */
  @Override
  public void afterCall(Tabs open) {
    if (relay != null && hasUnwritten()) {
      catchUp();
    }
  }

  @Override
  public void afterClose() {
    tabs = null;
    if (hasUnwritten()) {
      catchUp();
    }
  }

  @Override
  public void forget(Deadline deadline) {
    choice.delete(deadline);
    changeTo(Mode.OFF);
    if (relay != null) {
      locked(() -> {
        relay.erase(deadline);
        return true;
      });
    }
  }

  void untail(Tail tail) {
    tails.remove(tail);
  }

  void catchUp() {
    settle(() -> {});
  }

  /** An empty inbox may have just been taken by a thread that has yet to write it down. */
  private boolean hasUnwritten() {
    return !inbox.isEmpty() || lock.isLocked();
  }

  private void hear(Tabs source, BrowserTab tab, TabEvent event) {
    if (mode == Mode.OFF || !source.equals(tabs) || !matters(source, tab, event)) {
      return;
    }
    TabEvent kept = source.isPrivate(event) ? outline(event) : event;
    if (kept != null && inbox.add(tab, kept)) {
      CompletableFuture.delayedExecutor(
              DELAY.toMillis(), TimeUnit.MILLISECONDS, Thread::startVirtualThread)
          .execute(this::catchUp);
    }
  }

  /** Of a person's work only the pages are kept, since later rows belong to the last of them. */
  private static @Nullable TabEvent outline(TabEvent event) {
    return event instanceof TabEvent.Loading(var frame, var stage, String url)
        ? new TabEvent.Loading(frame, stage, url.replaceFirst("(?s)[?#].*", ""))
        : null;
  }

  private static boolean matters(Tabs source, BrowserTab tab, TabEvent event) {
    return switch (event) {
      case TabEvent.Loading loading ->
          loading.frame().equals(tab.top()) && !source.hides(loading.url());
      case TabEvent.RequestSent sent ->
          !sent.url().startsWith("data:") && !source.hides(sent.url());
      case TabEvent.Logged logged -> !source.hides(logged.source());
      case TabEvent.Reported _ -> false;
      default -> true;
    };
  }

  /** A store that is away keeps no browser from opening. */
  private void recall(boolean wasRunning, Deadline deadline) {
    try {
      mode(deadline.atMost(STORE_TIME));
    } catch (Failure _) {
      // As it was last known.
    }
    locked(() -> {
      recorder = null;
      resumed = wasRunning;
      return true;
    });
  }

  private void changeTo(Mode other) {
    locked(() -> {
      mode = other;
      recorder = null;
      if (other == Mode.OFF) {
        inbox.take();
        dropRows();
      }
      return true;
    });
  }

  private void settle(Runnable change) {
    boolean atStake = !inbox.isEmpty();
    try {
      locked(() -> {
        enter(change, Deadline.in(STORE_TIME));
        return true;
      });
    } catch (Failure e) {
      System.getLogger("capture")
          .log(
              atStake ? Level.WARNING : Level.DEBUG,
              "Rows may be lost in " + memory.key() + ": " + e.message());
    }
  }

  /** Brings the book up to date with other servers, makes the change, and enters the inbox. */
  private void enter(Runnable change, Deadline deadline) {
    Inbox.Batch batch = inbox.take();
    expire();
    if (relay != null && relay.pull(book, this::emptyBook, deadline)) {
      recorder = null;
      resumed = true;
    }
    tell(book.takeChanged());
    Book.Head before = book.head();
    change.run();
    if (mode != Mode.OFF
        && !batch.events().isEmpty()
        && (relay == null || memory.hadLastCall(deadline))) {
      if (recorder == null) {
        recorder = new Recorder(book, mode, scrubber, resumed);
      }
      recorder.enter(batch);
    }
    List<Row> rows = book.takeChanged();
    tell(rows);
    if (relay != null && !(rows.isEmpty() && before.equals(book.head()))) {
      relay.push(book.head(), rows, deadline);
    }
  }

  private void tell(List<Row> rows) {
    tails.forEach(tail -> rows.forEach(tail::add));
  }

  private void expire() {
    if (book.isOlderThan(ttl)) {
      dropRows();
    }
  }

  private void dropRows() {
    emptyBook();
    if (relay != null) {
      relay.startOver();
    }
  }

  private Book emptyBook() {
    book = new Book();
    recorder = null;
    return book;
  }

  /** Whoever holds it keeps to a deadline. */
  private <T> T locked(Supplier<T> work) {
    lock.lock();
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }
}
