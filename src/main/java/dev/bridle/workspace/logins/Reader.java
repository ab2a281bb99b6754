package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads the storage that a page cannot report as it changes, which is chiefly IndexedDB: from a
 * document that is there, or else backstage.
 */
final class Reader {
  private static final Duration DELAY = Duration.ofMillis(200);
  private static final Duration GAP = Duration.ofMillis(600);
  private static final Duration TIME_FOR_A_ROUND = Duration.ofSeconds(20);
  private static final Duration TIME_FOR_A_PAGE = Duration.ofSeconds(5);
  private static final int TRIES = 3;

  /** A database that was too large is left alone for this long, however often it changes. */
  private static final Duration REST = Duration.ofSeconds(30);

  private record Database(Place place, String name) {}

  private final Backstage backstage;
  private final Documents documents;
  private final Inventory inventory;
  private final Notes notes;
  private final Runnable onChange;
  private final BooleanSupplier inCharge;
  private final Pacer pacer = new Pacer(DELAY, GAP, this::readUnasked);
  private final ReentrantLock reading = new ReentrantLock();
  private final Map<Place, Wanted> stale = new ConcurrentHashMap<>();
  private final Map<Place, Integer> failures = new ConcurrentHashMap<>();

  /** True for one that has changed during its rest. */
  private final Map<Database, Boolean> resting = new ConcurrentHashMap<>();

  private volatile boolean unasked;

  Reader(
      Backstage backstage,
      Documents documents,
      Inventory inventory,
      Notes notes,
      Runnable onChange,
      BooleanSupplier inCharge) {
    this.inCharge = inCharge;
    this.backstage = backstage;
    this.documents = documents;
    this.inventory = inventory;
    this.notes = notes;
    this.onChange = onChange;
  }

  /** Whether it reads by itself, or only in {@link #catchUp}. */
  void setUnasked(boolean unasked) {
    this.unasked = unasked;
  }

  /** Never blocks. */
  void want(Place place, Wanted wanted) {
    stale.merge(place, wanted, Wanted::and);
    if (unasked) {
      pacer.request();
    }
  }

  void wantDatabases(Place place, List<String> names) {
    Set<String> awake = new HashSet<>(names);
    awake.removeIf(name -> resting.replace(new Database(place, name), true) != null);
    if (!awake.isEmpty()) {
      want(place, Wanted.changed(awake));
    }
  }

  /** Reads all that is wanted. What it cannot read stays wanted for a few tries. */
  void catchUp(Deadline deadline) {
    try {
      Locks.holding(
          reading,
          deadline,
          "site storage",
          () -> {
            List.copyOf(stale.keySet()).forEach(place -> tryToRead(place, deadline));
            return true;
          });
    } catch (Deadline.Expired _) {
      // The round that has the lock goes on.
    }
  }

  /** The places that have changed in ways that are not known yet. */
  List<Place> unread() {
    return stale.entrySet().stream()
        .filter(entry -> entry.getValue().needed())
        .map(Map.Entry::getKey)
        .toList();
  }

  void stop() {
    unasked = false;
    pacer.stop();
    stale.clear();
  }

  private void readUnasked() {
    if (inCharge.getAsBoolean()) {
      catchUp(Deadline.in(TIME_FOR_A_ROUND));
    }
  }

  private void tryToRead(Place place, Deadline deadline) {
    Wanted wanted = stale.remove(place);
    if (wanted == null || inventory.isWaiting(place.origin())) {
      return;
    }
    try {
      read(place, wanted, deadline);
      failures.remove(place);
    } catch (Failure e) {
      if (failures.merge(place, 1, Integer::sum) < TRIES) {
        want(place, wanted);
      } else {
        // It is read at the next change, or at the close.
        stale.merge(place, wanted, Wanted::and);
        notes.add("The latest storage of " + place + " is not saved. " + e.message());
      }
    }
  }

  private void read(Place place, Wanted wanted, Deadline deadline) {
    ObjectNode question = Json.object().put("origin", place.origin());
    question.set("limits", Limits.forPages());
    wanted.databases().forEach(question.putArray("wanted")::add);
    if (wanted.allDatabases()) {
      var skip = question.putArray("skip");
      resting.keySet().stream()
          .filter(database -> database.place().equals(place))
          .forEach(database -> skip.add(database.name()));
    }
    Optional<JsonNode> answer =
        documents.at(place).flatMap(frame -> ask(frame, question, wanted, deadline));
    if (answer.isPresent()) {
      enter(place, answer.get());
    } else if (wanted.needed()) {
      Map<String, String> before = inventory.at(place).items();
      question.put("local", wanted.items());
      JsonNode found =
          backstage.inSpareTab(
              deadline, tab -> backstage.call(tab, place, "readStorage", question, deadline));
      enter(place, found);
      // A document that has come meanwhile knows better.
      if (found.has("local")) {
        Map<String, String> items = Saved.changed(Map.of(), found.path("local"));
        inventory.change(
            place, true, now -> now.items().equals(before) ? now.withItems(items) : now);
        onChange.run();
      }
    }
  }

  /** A document's items come as a report, and so in order with its other reports. */
  private static Optional<JsonNode> ask(
      BrowserFrame frame, ObjectNode question, Wanted wanted, Deadline deadline) {
    try {
      Deadline soon = deadline.atMost(TIME_FOR_A_PAGE);
      if (wanted.items()) {
        frame.call("reportStorage", Json.object().put("whole", true), soon);
      }
      return Optional.of(frame.call("readStorage", question, soon))
          .filter(answer -> answer.has("names"));
    } catch (Failure _) {
      return Optional.empty();
    }
  }

  /**
   * A database that cannot be saved as it is now is not kept as it was: it may hold an old login.
   */
  private void enter(Place place, JsonNode answer) {
    if (!answer.has("names")) {
      return;
    }
    Map<String, String> databases = new LinkedHashMap<>(inventory.at(place).databases());
    databases.keySet().retainAll(Saved.texts(answer.path("names")));
    for (JsonNode read : answer.path("databases")) {
      var database = new Database(place, read.path("name").asString(""));
      databases.remove(database.name());
      String text = read.path("text").asString("");
      long together = text.length() + databases.values().stream().mapToLong(String::length).sum();
      if (read.has("tooLarge") || together > Limits.SIZE_OF_AN_ORIGINS_DATABASES) {
        note(database, "is too large to save");
        rest(database);
      } else if (read.has("fault")) {
        note(database, "could not be saved: " + Texts.quote(read.path("fault").asString("")));
      } else if (!text.isEmpty()) {
        databases.put(database.name(), text);
      }
      if (read.path("lost").asInt(0) > 0) {
        note(database, "is saved without records that no script can copy, such as locked keys");
      }
    }
    if (inventory.change(place, false, now -> new SiteStorage(place, now.items(), databases))) {
      onChange.run();
    }
  }

  private void rest(Database database) {
    if (resting.putIfAbsent(database, false) == null) {
      Pacer.later(
          REST,
          () -> {
            if (Boolean.TRUE.equals(resting.remove(database))) {
              want(database.place(), new Wanted(Set.of(database.name()), false, false, false));
            }
          });
    }
  }

  private void note(Database database, String fact) {
    String name = Texts.quote(Texts.shorten(database.name(), 60));
    notes.add("The IndexedDB database %s of %s %s.".formatted(name, database.place(), fact));
  }
}
