package dev.bridle.action;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.config.PolicyKeys;
import dev.bridle.config.Settings;
import dev.bridle.store.Format;
import dev.bridle.store.Logs;
import dev.bridle.store.Store;
import dev.bridle.workspace.Workspace;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Writes down every step, in its workspace's log in the store. A step only joins a list; a thread
 * of its own words and writes it a moment later, when the reply has gone. Whoever holds {@code
 * writing} takes from the list, so entries keep their order.
 */
public final class Journal {
  /** The part of an entry that only flows read. */
  public static final String FOOTPRINT = "footprint";

  /** The part of an entry that only the timeline reads. */
  public static final String TOLD = "told";

  private static final Duration DELAY = Duration.ofMillis(100);
  private static final Duration WRITING_TIME = Duration.ofSeconds(3);
  private static final int MOST_WAITING = 2000;

  private final Settings settings;
  private final ReentrantLock writing = new ReentrantLock();
  private List<JournalEntry> waiting = new ArrayList<>();
  private int dropped;

  Journal(Settings settings) {
    this.settings = settings;
  }

  public boolean isOn() {
    return settings.get(PolicyKeys.JOURNAL_ENTRIES) > 0;
  }

  /** The entries before this number, newest first, those of the steps just taken included. */
  public List<Logs.Entry> before(Workspace workspace, long number, int most, Deadline deadline) {
    return before(workspace.store(), workspace.key(), number, most, deadline);
  }

  /** As above, for a workspace that need not be in memory. */
  public List<Logs.Entry> before(
      Store store, String key, long number, int most, Deadline deadline) {
    flush();
    return store.logs().before(format(), key, number, most, deadline);
  }

  Reply<?> record(Step step, Call call, Supplier<Reply<?>> rest) {
    if (!isOn() || call.caller().ephemeral()) {
      return rest.get();
    }
    Instant time = Instant.now();
    long start = System.nanoTime();
    try {
      Reply<?> reply = rest.get();
      add(
          JournalEntry.of(
              step,
              call,
              time,
              System.nanoTime() - start,
              null,
              reply.result(),
              Told.of(step, reply)));
      return reply;
    } catch (Failure e) {
      add(JournalEntry.of(step, call, time, System.nanoTime() - start, e.code(), null, Told.of(e)));
      throw e;
    }
  }

  /** Writes all that waits. A store that is down loses entries, and fails no call. */
  void flush() {
    writing.lock();
    try {
      List<JournalEntry> entries = take();
      var keep =
          new Logs.Retention(
              settings.get(PolicyKeys.JOURNAL_ENTRIES), settings.get(PolicyKeys.JOURNAL_TIME));
      for (int i = 0; i < entries.size(); i++) {
        Workspace workspace = entries.get(i).workspace();
        try {
          Logs logs = workspace.store().logs();
          logs.append(
              format(), workspace.key(), entries.get(i).json(), keep, Deadline.in(WRITING_TIME));
        } catch (Failure e) {
          warn(entries.size() - i, e.message());
          return;
        }
      }
    } finally {
      writing.unlock();
    }
  }

  private synchronized void add(JournalEntry entry) {
    if (waiting.size() == MOST_WAITING) {
      dropped++;
      return;
    }
    waiting.add(entry);
    if (waiting.size() == 1) {
      Thread.ofVirtual()
          .name("journal")
          .start(() -> {
            Deadline.in(DELAY).pause(DELAY);
            flush();
          });
    }
  }

  private synchronized List<JournalEntry> take() {
    if (dropped > 0) {
      warn(dropped, "The store is too slow.");
    }
    List<JournalEntry> taken = waiting;
    waiting = new ArrayList<>();
    dropped = 0;
    return taken;
  }

  private static void warn(int lost, String cause) {
    System.getLogger("journal").log(Level.WARNING, "Steps not journalled: " + lost + ". " + cause);
  }

  private static Format format() {
    return new Format("journal", 1);
  }
}
