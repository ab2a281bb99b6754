package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.TabEvent;
import dev.bridle.page.Tabs;
import dev.bridle.store.Format;
import dev.bridle.text.Concealed;
import dev.bridle.workspace.BrowserHook;
import dev.bridle.workspace.Memory;
import dev.bridle.workspace.SealedSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * The origins that a workspace's tabs have been to. Nothing is noted of a borrowed browser.
 *
 * <p>The driver's thread notes each arrival, and the store gets them behind the reply. A page of
 * the origin that came last changes nothing, so most calls write nothing.
 */
public final class History implements BrowserHook {
  static final Format FORMAT = new Format("history", 1);

  private static final int MOST = 100;
  private static final Duration DELAY = Duration.ofMillis(300);
  private static final Duration STORE_TIME = Duration.ofSeconds(3);

  /** {@code at} is when a tab last came there from elsewhere, in milliseconds since 1970. */
  public record Entry(String origin, long at) {
    public String host() {
      return Hosts.of(origin);
    }
  }

  private final SealedSlot slot;
  private final ReentrantLock writing = new ReentrantLock();
  private final Pacer pacer = new Pacer(DELAY, DELAY, this::saveWhileOpen);
  private volatile boolean open;

  // Guarded by this.
  private final SequencedMap<String, Entry> unsaved = new LinkedHashMap<>();
  private String latest = "";

  public History(Memory memory) {
    this.slot = new SealedSlot(memory, FORMAT, true);
  }

  /** The newest first. */
  public List<Entry> all(Deadline deadline) {
    return Locks.holding(writing, deadline, "the history", () -> merged(pending(), deadline));
  }

  /** Removes the origins of one host. False if there were none. */
  public boolean forget(String host, Deadline deadline) {
    String name = Hosts.named(host);
    return rewrite(entry -> !entry.host().equals(name), deadline);
  }

  @Override
  public void forget(Deadline deadline) {
    Locks.holding(
        writing,
        deadline,
        "the history",
        () -> {
          dropPending();
          slot.delete(deadline);
          return true;
        });
  }

  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    if (tabs.context().isBorrowed()) {
      return;
    }
    open = true;
    tabs.addListener((tab, event) -> {
      if (event instanceof TabEvent.Loading(var frame, var stage, String url)
          && stage == TabEvent.Stage.COMMITTED
          && frame.equals(tab.top())
          && !tabs.hides(url)) {
        note(url);
      }
    });
    tabs.all().forEach(tab -> note(tab.url()));
  }

  /** The other server has written what it saw, and may have been told to forget it since. */
  @Override
  public void afterTakeOver(Tabs tabs, Deadline deadline) {
    dropPending();
  }

  @Override
  public void afterCall(Tabs tabs) {
    if (pending().isEmpty()) {
      return;
    }
    if (tabs.context().address().isPresent()) {
      // The next call may go to another server at once.
      saveWhileOpen();
    } else {
      pacer.request();
    }
  }

  @Override
  public void beforeClose(Tabs tabs, Deadline deadline) {
    saveWhileOpen();
  }

  @Override
  public void afterClose() {
    open = false;
  }

  private void note(String url) {
    Place.originOf(url).ifPresent(this::arrive);
  }

  private synchronized void arrive(String origin) {
    if (!origin.equals(latest)) {
      latest = origin;
      unsaved.putLast(origin, new Entry(origin, Instant.now().toEpochMilli()));
      if (unsaved.size() > MOST) {
        unsaved.pollFirstEntry();
      }
    }
  }

  private synchronized List<Entry> pending() {
    return List.copyOf(unsaved.sequencedValues().reversed());
  }

  private synchronized void dropPending() {
    unsaved.clear();
    latest = "";
  }

  private synchronized void noteSaved(List<Entry> saved, boolean anyRemoved) {
    unsaved.values().removeAll(saved);
    latest = anyRemoved ? "" : latest;
  }

  private void saveWhileOpen() {
    try {
      if (open && !pending().isEmpty()) {
        rewrite(_ -> true, Deadline.in(STORE_TIME));
      }
    } catch (Failure _) {
      // They stay pending, for the next call.
    }
  }

  /** Whether anything was removed. */
  private boolean rewrite(Predicate<Entry> stays, Deadline deadline) {
    return Locks.holding(
        writing,
        deadline,
        "the history",
        () -> {
          List<Entry> pending = pending();
          List<Entry> all = merged(pending, deadline);
          ArrayNode kept = Json.array();
          all.stream()
              .filter(stays)
              .forEach(
                  entry -> kept.addObject().put("origin", entry.origin()).put("at", entry.at()));
          slot.put(Json.object().set("origins", kept), deadline);
          noteSaved(pending, kept.size() < all.size());
          return kept.size() < all.size();
        });
  }

  private List<Entry> merged(List<Entry> pending, Deadline deadline) {
    Map<String, Entry> all = new LinkedHashMap<>();
    pending.forEach(entry -> all.put(entry.origin(), entry));
    for (JsonNode stored : slot.get(deadline).path("origins")) {
      var entry = new Entry(stored.path("origin").asString(""), stored.path("at").asLong(0));
      all.putIfAbsent(entry.origin(), entry);
    }
    return all.values().stream()
        .filter(entry -> !Concealed.isIn(entry.origin()))
        .limit(MOST)
        .toList();
  }
}
