package dev.bridle.workspace.logins;

import dev.bridle.base.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** How much is saved. Sizes are in characters. */
final class Limits {
  static final int PLACES = 100;
  static final int SIZE = 10_000_000;

  /** Each is a page to load before the first real one. */
  static final int SESSION_PLACES = 5;

  /** Each is a page to load before that origin's first real one. */
  static final int FRAMED_PLACES_OF_AN_ORIGIN = 5;

  static final int DATABASE_RECORDS = 5000;
  static final int DATABASE_SIZE = 2_000_000;
  static final int SIZE_OF_AN_ORIGINS_DATABASES = 4_000_000;

  private Limits() {}

  static ObjectNode forPages() {
    return Json.object()
        .put("records", DATABASE_RECORDS)
        .put("characters", DATABASE_SIZE)
        .put("together", SIZE_OF_AN_ORIGINS_DATABASES);
  }

  /**
   * What fits, in the same order. Pages go before frames, which are mostly advertisements, and the
   * newer before the older.
   *
   * @param left hears of each that does not fit
   */
  static List<SiteStorage> fitting(List<SiteStorage> all, int most, Consumer<Place> left) {
    List<SiteStorage> ranked = new ArrayList<>(meaningful(all).reversed());
    ranked.sort(Comparator.comparing(storage -> storage.place().isFramed()));
    Set<Place> kept = new HashSet<>();
    Map<String, Integer> framed = new HashMap<>();
    long room = SIZE;
    for (SiteStorage storage : ranked) {
      Place place = storage.place();
      long size = storage.size();
      boolean crowded =
          place.isFramed()
              && framed.merge(place.origin(), 1, Integer::sum) > FRAMED_PLACES_OF_AN_ORIGIN;
      if (kept.size() < most && size <= room && !crowded) {
        kept.add(place);
        room -= size;
      } else {
        left.accept(place);
      }
    }
    return all.stream().filter(storage -> kept.contains(storage.place())).toList();
  }

  /** An empty place counts if it may undo what an older twin holds, as a log-out does. */
  private static List<SiteStorage> meaningful(List<SiteStorage> all) {
    Set<String> filled = new HashSet<>();
    List<SiteStorage> meaningful = new ArrayList<>();
    for (SiteStorage storage : all) {
      if (!storage.isEmpty()) {
        filled.add(storage.place().origin());
      }
      if (filled.contains(storage.place().origin())) {
        meaningful.add(storage);
      }
    }
    return meaningful;
  }
}
