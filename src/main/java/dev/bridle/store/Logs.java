package dev.bridle.store;

import dev.bridle.base.Deadline;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Append-only lists of JSON values, by kind and key. Entries are numbered 1, 2, 3… with no gaps, so
 * any page of a long log is as quick as the first. A log also carries events between servers: one
 * that asks for what came after the last number it saw misses none, even across an outage.
 */
public interface Logs {
  /** One value, and the version of the format in which it was written. */
  record Entry(long number, int version, JsonNode value) {}

  /**
   * How much of a log is kept.
   *
   * @param entries the newest so many
   * @param ttl after its last entry, when the whole log goes
   */
  record Retention(int entries, Duration ttl) {}

  /** Gives the new entry's number. */
  long append(Format format, String key, JsonNode value, Retention keep, Deadline deadline);

  /** The entries after this number, oldest first. 0 starts at the oldest. */
  List<Entry> after(Format format, String key, long number, int most, Deadline deadline);

  /** The entries before this number, newest first. {@link Long#MAX_VALUE} starts at the newest. */
  List<Entry> before(Format format, String key, long number, int most, Deadline deadline);

  /** Erases a log. Its next entry is number 1. */
  void delete(Format format, String key, Deadline deadline);
}
