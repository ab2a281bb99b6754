package dev.bridle.store;

import dev.bridle.base.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * JSON values by kind and key. A null {@code ttl} means for ever. Reading or replacing a value of a
 * newer version than the format's fails with {@code UNSUPPORTED}.
 */
public interface Records {
  /** The revision of a record that does not exist. */
  long ABSENT = 0;

  /** Stands for whichever revision is there, or none. */
  long ANY = -1;

  /** {@code revision} is different after every write. */
  record Stored(String key, int version, long revision, JsonNode value) {}

  Optional<Stored> get(Format format, String key, Deadline deadline);

  /** Writes if the record still has that revision, and then gives the new one. */
  OptionalLong putIf(
      Format format,
      String key,
      long revision,
      JsonNode value,
      @Nullable Duration ttl,
      Deadline deadline);

  default void put(
      Format format, String key, JsonNode value, @Nullable Duration ttl, Deadline deadline) {
    var _ = putIf(format, key, ANY, value, ttl, deadline);
  }

  /** Starts a record's time anew, and keeps its revision. Does nothing if there is none. */
  void prolong(Format format, String key, Duration ttl, Deadline deadline);

  /** Erases a record of any version. False if there was none. */
  boolean delete(Format format, String key, Deadline deadline);

  /** Wipes the copies of replaced values that the store still has, where it can. */
  default void scrub(Deadline deadline) {}

  /**
   * A page of the records whose keys start with {@code prefix}, in the order of the keys' UTF-8.
   * Only the last page is short.
   *
   * @param after the last key of the page before
   */
  List<Stored> list(
      Format format, String prefix, @Nullable String after, int most, Deadline deadline);

  /** All that {@link #list} gives, read a page at a time as they are wanted. */
  default Stream<Stored> scan(
      Format format, String prefix, int pageSize, Supplier<Deadline> forEachPage) {
    return Stream.iterate(
            list(format, prefix, null, pageSize, forEachPage.get()),
            page -> !page.isEmpty(),
            page ->
                page.size() < pageSize
                    ? List.of()
                    : list(format, prefix, page.getLast().key(), pageSize, forEachPage.get()))
        .flatMap(List::stream);
  }

  /**
   * For implementations. Not counted, so that a record made anew cannot pass for its forerunner.
   */
  static long newRevision() {
    return ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
  }
}
