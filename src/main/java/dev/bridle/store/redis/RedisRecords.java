package dev.bridle.store.redis;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A hash for each record, and two sorted sets of each kind's keys: by name, and by expiry. */
final class RedisRecords implements Records {
  private static final int FIELDS = 4;

  private final Link link;

  RedisRecords(Link link) {
    this.link = link;
  }

  @Override
  public Optional<Stored> get(Format format, String key, Deadline deadline) {
    return read(format, link.run("get", keys(format, key), deadline, key)).stream().findAny();
  }

  @Override
  public OptionalLong putIf(
      Format format,
      String key,
      long revision,
      JsonNode value,
      @Nullable Duration ttl,
      Deadline deadline) {
    long next = Records.newRevision();
    List<?> refusedBy =
        link.run(
            "put",
            keys(format, key),
            deadline,
            key,
            format.version(),
            revision,
            next,
            Json.text(value),
            ttl == null ? 0 : Math.max(1, ttl.toMillis()));
    if (refusedBy.isEmpty()) {
      return OptionalLong.of(next);
    }
    format.known((Long) refusedBy.getFirst());
    return OptionalLong.empty();
  }

  @Override
  public void prolong(Format format, String key, Duration ttl, Deadline deadline) {
    link.run("prolong", keys(format, key), deadline, key, Math.max(1, ttl.toMillis()));
  }

  @Override
  public boolean delete(Format format, String key, Deadline deadline) {
    long stamp = Records.newRevision();
    return link.run("delete", keys(format, key), deadline, key, stamp).getFirst().equals(1L);
  }

  @Override
  public List<Stored> list(
      Format format, String prefix, @Nullable String after, int most, Deadline deadline) {
    String from = after == null ? "-" : "(" + after;
    return read(format, link.run("list", keys(format, ""), deadline, prefix, from, most));
  }

  private static List<String> keys(Format format, String key) {
    String kind = format.kind();
    return List.of("record:" + kind + ":" + key, "names:" + kind, "expiries:" + kind, "receipts");
  }

  private static List<Stored> read(Format format, List<?> fields) {
    List<Stored> records = new ArrayList<>();
    for (int i = 0; i < fields.size(); i += FIELDS) {
      records.add(
          new Stored(
              (String) fields.get(i),
              format.known(Long.parseLong((String) fields.get(i + 1))),
              Long.parseLong((String) fields.get(i + 2)),
              format.parse((String) fields.get(i + 3))));
    }
    return records;
  }
}
