package dev.bridle.store.redis;

import dev.bridle.base.Deadline;
import dev.bridle.store.Lines;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/** Two sorted sets for each line: by arrival, and by when each place lapses on Redis's clock. */
final class RedisLines implements Lines {
  private final Link link;

  RedisLines(Link link) {
    this.link = link;
  }

  @Override
  public int join(String line, String member, Duration ttl, Deadline deadline) {
    return stand("join", line, member, ttl, deadline).orElseThrow();
  }

  @Override
  public OptionalInt renew(String line, String member, Duration ttl, Deadline deadline) {
    return stand("renew", line, member, ttl, deadline);
  }

  @Override
  public void leave(String line, String member, Deadline deadline) {
    link.run("leave", keys(line), deadline, member);
  }

  private OptionalInt stand(
      String operation, String line, String member, Duration ttl, Deadline deadline) {
    List<?> ahead = link.run(operation, keys(line), deadline, member, Math.max(1, ttl.toMillis()));
    return ahead.isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(((Long) ahead.getFirst()).intValue());
  }

  private static List<String> keys(String line) {
    return List.of("line:" + line, "lapses:" + line);
  }
}
