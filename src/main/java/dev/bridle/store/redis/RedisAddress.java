package dev.bridle.store.redis;

import org.jspecify.annotations.Nullable;

/** How to reach a Redis server, and what starts each of our keys there. */
public record RedisAddress(
    String host,
    int port,
    int database,
    boolean tls,
    @Nullable String user,
    @Nullable String password,
    String prefix) {

  /** Without the password. */
  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port + "/" + database;
  }
}
