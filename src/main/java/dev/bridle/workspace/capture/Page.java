package dev.bridle.workspace.capture;

import java.util.EnumMap;
import java.util.Map;

/** One navigation of any tab, numbered from 1, and what was counted while it was the newest. */
public record Page(int nav, String url, long at, Map<Count, Integer> counts) {
  /** What a page counts. */
  public enum Count {
    /** Those that were given an id. */
    REQUESTS,
    DEBUG_NOT_KEPT,
    STATIC_NOT_KEPT,
    MESSAGES_DROPPED,
    REQUESTS_DROPPED
  }

  public int count(Count what) {
    return counts.getOrDefault(what, 0);
  }

  Page plus(Count what, int more) {
    Map<Count, Integer> changed = new EnumMap<>(Count.class);
    changed.putAll(counts);
    changed.merge(what, more, Integer::sum);
    return new Page(nav, url, at, changed);
  }

  Page withoutQuery() {
    return new Page(nav, Scrubber.bare(url), at, counts);
  }
}
