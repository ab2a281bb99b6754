package dev.bridle.workspace.logins;

import java.util.Map;

/**
 * What is stored at one place. The maps are never changed.
 *
 * @param items of localStorage or of sessionStorage. A name or value that is not well-formed text,
 *     or starts with {@link #QUOTED}, is that mark followed by a JSON string
 * @param databases the JSON text of each IndexedDB database, in Playwright's form, by name
 */
public record SiteStorage(Place place, Map<String, String> items, Map<String, String> databases) {
  public static final String QUOTED = "\0";

  static SiteStorage empty(Place place) {
    return new SiteStorage(place, Map.of(), Map.of());
  }

  public boolean isEmpty() {
    return items.isEmpty() && databases.isEmpty();
  }

  SiteStorage withItems(Map<String, String> others) {
    return new SiteStorage(place, others, databases);
  }

  /** In characters. */
  long size() {
    return sizeOf(items) + sizeOf(databases);
  }

  private static long sizeOf(Map<String, String> texts) {
    long size = 0;
    for (Map.Entry<String, String> entry : texts.entrySet()) {
      size += entry.getKey().length() + entry.getValue().length();
    }
    return size;
  }
}
