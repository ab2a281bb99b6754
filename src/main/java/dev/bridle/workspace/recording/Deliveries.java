package dev.bridle.workspace.recording;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.Bucket;
import dev.bridle.file.Cabinet;
import dev.bridle.file.Content;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.store.Lease;
import dev.bridle.store.Store;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rules by which the inbox's files get to their workspaces. One thread uses it. Servers that
 * share files all do, so a note is changed only under a lease, and after reading it afresh.
 */
final class Deliveries {
  /** A recorder that was cut off never finishes its file. */
  private static final Duration ABANDONED_AFTER = Duration.ofSeconds(60);

  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(60);
  private static final Duration LEASE = Duration.ofSeconds(30);

  private final Inbox inbox;
  private final Cabinet cabinet;
  private final Bucket notes;
  private final Store store;
  private final InstantSource clock;
  private final Consumer<String> warnings;
  private final Duration settle;
  private final Duration wait;
  private final Map<String, Awaited> awaited = new HashMap<>();
  private final Map<String, Instant> nextTries = new HashMap<>();

  /** Since when each claimed file has been as it is. Its own time may be the sender's. */
  private final Map<Inbox.Item, Instant> unchanged = new HashMap<>();

  Deliveries(
      Settings settings,
      Inbox inbox,
      Cabinet cabinet,
      Store store,
      InstantSource clock,
      Consumer<String> warnings) {
    this.inbox = inbox;
    this.cabinet = cabinet;
    this.notes = cabinet.bucket("awaited-recordings");
    this.store = store;
    this.clock = clock;
    this.warnings = warnings;
    this.settle = settings.get(RecordingKeys.SETTLE);
    this.wait = settings.get(RecordingKeys.WAIT);
  }

  /** Any thread may call this one. It counts from the next {@link #readNotes}. */
  void await(String session, WorkspaceFiles files) {
    new Awaited(session, files.subject(), files.workspace(), clock.instant(), null, List.of())
        .writtenTo(notes);
  }

  /** Takes in the notes of every server, past and present. False if there are none. */
  boolean readNotes() {
    Map<String, Awaited> found = new HashMap<>();
    for (StoredFile note : notes.list()) {
      attempt(
          note.name(),
          "The note " + note.name() + " in awaited-recordings cannot be read",
          () -> {
            Awaited read = Awaited.read(notes, note);
            found.put(read.session(), read);
          });
    }
    awaited.clear();
    awaited.putAll(found);
    return !awaited.isEmpty();
  }

  /** Takes all the sessions that the Grid has now. A hub may have missed one for a moment. */
  void noteRunning(Set<String> running) {
    for (Awaited one : List.copyOf(awaited.values())) {
      boolean runs = running.contains(one.session());
      if (runs == (one.ended() != null)) {
        change(one, fresh -> fresh.endedAt(runs ? null : clock.instant()).writtenTo(notes));
      }
    }
  }

  /** Files what is ready, and gives up on what is overdue. True while a file is on its way. */
  boolean sweep() throws IOException {
    List<Inbox.Item> items = awaited.isEmpty() ? List.of() : inbox.items();
    unchanged.keySet().retainAll(Set.copyOf(items));
    boolean arriving = false;
    for (Awaited one : List.copyOf(awaited.values())) {
      boolean coming = false;
      for (Inbox.Item item : items) {
        if (item.name().contains(one.session()) && !one.taken().contains(item.name())) {
          arriving = true;
          coming |= consider(one, item);
        }
      }
      if (!coming && one.ended() != null && hasPassed(one.ended(), wait)) {
        drop(one);
      }
    }
    return arriving;
  }

  /** Whether it is a video, which was filed just now or will be. */
  private boolean consider(Awaited owner, Inbox.Item item) {
    Instant since = unchanged.computeIfAbsent(item, _ -> clock.instant());
    try {
      if (item.size() == 0 || !Videos.isVideo(item.path())) {
        return false;
      }
      boolean complete =
          (owner.ended() != null && hasPassed(since, ABANDONED_AFTER))
              || Videos.endsInMfro(item.path(), item.size());
      if (complete && hasPassed(since, settle)) {
        change(owner, fresh -> file(fresh, item));
      }
      return !nextTries.containsKey(owner.session());
    } catch (IOException _) {
      // It has just gone, or is not ours to read. If it stays so, the warning of its loss comes.
      return false;
    }
  }

  private Awaited file(Awaited owner, Inbox.Item item) {
    if (owner.taken().contains(item.name())) {
      return owner;
    }
    Awaited after = owner;
    try {
      StoredFile stored =
          cabinet
              .of(owner.subject(), owner.workspace())
              .put(
                  WorkspaceFiles.Section.RECORDINGS.folder(),
                  Videos.name(owner.opened(), item.path()),
                  Content.of(item.path()));
      System.getLogger("recording")
          .log(Level.INFO, "Filed " + stored.uri() + " in " + owner.workspace());
      after = owner.having(item.name()).writtenTo(notes);
      inbox.remove(item, owner.session());
    } catch (IOException e) {
      warnings.accept("The inbox's " + item.name() + " could not be moved: " + e);
    }
    return after;
  }

  private void drop(Awaited one) {
    nextTries.remove(one.session());
    change(
        one,
        fresh -> {
          notes.delete(Awaited.fileName(fresh.session()));
          if (fresh.taken().isEmpty()) {
            warnings.accept(
                ("No video of workspace %s was filed within recording.wait. Its path in the inbox"
                        + " must have the Grid session id %s, and this server must be able to read it.")
                    .formatted(fresh.workspace(), fresh.session()));
          }
          return null;
        });
  }

  private void change(Awaited known, Function<Awaited, @Nullable Awaited> work) {
    String session = known.session();
    attempt(
        session,
        "The video of workspace " + known.workspace() + " was not filed",
        () -> {
          try (Lease lease =
              Lease.request(store.lines(), "recording:" + session, LEASE, Deadline.in(LEASE))) {
            if (lease.isHeld()) {
              Optional<StoredFile> note = notes.find(Awaited.fileName(session));
              Awaited next = note.isEmpty() ? null : work.apply(Awaited.read(notes, note.get()));
              awaited.compute(session, (_, _) -> next);
            }
          }
        });
  }

  private interface Work {
    void run() throws IOException;
  }

  /** What has failed is left alone for a while, so that it does not fill the log. */
  private void attempt(String key, String what, Work work) {
    if (clock.instant().isBefore(nextTries.getOrDefault(key, Instant.MIN))) {
      return;
    }
    try {
      work.run();
      nextTries.remove(key);
    } catch (IOException | Failure e) {
      nextTries.put(key, clock.instant().plus(BETWEEN_TRIES));
      warnings.accept(what + ": " + e.getMessage());
    }
  }

  private boolean hasPassed(Instant since, Duration time) {
    return !clock.instant().isBefore(since.plus(time));
  }
}
