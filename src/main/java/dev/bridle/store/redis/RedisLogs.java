package dev.bridle.store.redis;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.store.Format;
import dev.bridle.store.Logs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;

/** A stream for each log, whose ids are the entries' numbers. */
final class RedisLogs implements Logs {
  private static final int FIELDS = 3;

  private final Link link;

  RedisLogs(Link link) {
    this.link = link;
  }

  @Override
  public long append(Format format, String key, JsonNode value, Retention keep, Deadline deadline) {
    return (Long)
        link.run(
                "append",
                keys(format, key),
                deadline,
                format.version(),
                Json.text(value),
                keep.entries(),
                Math.max(1, keep.ttl().toMillis()),
                Long.toHexString(ThreadLocalRandom.current().nextLong()))
            .getFirst();
  }

  @Override
  public List<Entry> after(Format format, String key, long number, int most, Deadline deadline) {
    return number == Long.MAX_VALUE
        ? List.of()
        : read(
            format, link.run("after", keys(format, key), deadline, Math.max(0, number) + 1, most));
  }

  @Override
  public List<Entry> before(Format format, String key, long number, int most, Deadline deadline) {
    return read(
        format, link.run("before", keys(format, key), deadline, Math.max(1, number) - 1, most));
  }

  @Override
  public void delete(Format format, String key, Deadline deadline) {
    link.run("erase", keys(format, key), deadline);
  }

  private static List<String> keys(Format format, String key) {
    return List.of("log:" + format.kind() + ":" + key);
  }

  private static List<Entry> read(Format format, List<?> fields) {
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < fields.size(); i += FIELDS) {
      entries.add(
          new Entry(
              (Long) fields.get(i),
              format.known(Long.parseLong((String) fields.get(i + 1))),
              format.parse((String) fields.get(i + 2))));
    }
    return entries;
  }
}
