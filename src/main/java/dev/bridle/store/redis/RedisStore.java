package dev.bridle.store.redis;

import dev.bridle.base.Deadline;
import dev.bridle.store.Lines;
import dev.bridle.store.Logs;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import java.util.List;

/**
 * A store on one Redis server. Each operation is one script, so it is atomic and one round trip.
 */
public final class RedisStore implements Store {
  private final RedisAddress address;
  private final Link link;

  public RedisStore(RedisAddress address) {
    this.address = address;
    this.link = new Link(address);
  }

  @Override
  public Records records() {
    return new RedisRecords(link);
  }

  @Override
  public Logs logs() {
    return new RedisLogs(link);
  }

  @Override
  public Lines lines() {
    return new RedisLines(link);
  }

  @Override
  public Reach reach() {
    return Reach.NETWORK;
  }

  @Override
  public String kind() {
    return "redis";
  }

  @Override
  public String probe(Deadline deadline) {
    link.run("probe", List.of("layout"), deadline);
    return "Redis at "
        + address
        + (address.tls() ? " over TLS" : "")
        + ", keys "
        + address.prefix()
        + "*";
  }

  @Override
  public void close() {
    link.close();
  }
}
