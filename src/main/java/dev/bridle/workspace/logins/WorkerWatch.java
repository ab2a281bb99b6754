package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The one thing that is polled: what a worker stores, or is sent as a cookie, causes no report.
 * Only pages that have workers are, and often only for a while after a call.
 */
final class WorkerWatch {
  private static final Duration OFTEN = Duration.ofSeconds(1);
  private static final Duration SELDOM = Duration.ofMinutes(1);
  private static final Duration WHILE = Duration.ofSeconds(30);

  /** Each so many characters of a place's databases put its next reading off by a second. */
  private static final int CHARACTERS_A_SECOND = 100_000;

  private final Documents documents;
  private final Inventory inventory;
  private final Reader reader;
  private final Runnable save;
  private final boolean keepsAwake;
  private final Pacer often = new Pacer(OFTEN, Duration.ZERO, this::look);
  private final Pacer seldom = new Pacer(SELDOM, Duration.ZERO, this::look);
  private final Map<Place, Deadline> notBefore = new ConcurrentHashMap<>();
  private volatile Deadline attentive = Deadline.in(WHILE);

  /** {@code keepsAwake} is for a browser that counts any question as use, as one on a Grid does. */
  WorkerWatch(
      Documents documents, Inventory inventory, Reader reader, Runnable save, boolean keepsAwake) {
    this.documents = documents;
    this.inventory = inventory;
    this.reader = reader;
    this.save = save;
    this.keepsAwake = keepsAwake;
  }

  void afterCall() {
    attentive = Deadline.in(WHILE);
    often.request();
  }

  void onWorkers() {
    if (!attentive.isOver()) {
      often.request();
    } else if (!keepsAwake) {
      seldom.request();
    }
  }

  void stop() {
    often.stop();
    seldom.stop();
  }

  private void look() {
    Set<Place> places = documents.placesWithWorkers();
    notBefore.values().removeIf(Deadline::isOver);
    for (Place place : places) {
      long size = inventory.at(place).databases().values().stream().mapToLong(String::length).sum();
      Deadline next = Deadline.in(Duration.ofSeconds(size / CHARACTERS_A_SECOND));
      if (notBefore.putIfAbsent(place, next) == null) {
        reader.want(place, Wanted.DATABASES_IF_THERE);
      }
    }
    if (!places.isEmpty()) {
      save.run();
      onWorkers();
    }
  }
}
