package dev.bridle.store.redis;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Resources;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.SslVerifyMode;
import redis.clients.jedis.exceptions.JedisAccessControlException;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/**
 * Runs the operations of {@code store/redis.lua} on pooled connections, which it makes as needed.
 */
final class Link {
  private static final int LAYOUT = 1;
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int MOST_CONNECTIONS = 32;

  private final RedisAddress address;
  private @Nullable RedisClient client;
  private boolean closed;

  /** Null until this Redis has the script, and its layout has been checked. */
  private volatile @Nullable String scriptId;

  Link(RedisAddress address) {
    this.address = address;
  }

  /** The keys are given without the prefix. Each item of the answer is a number or a text. */
  List<?> run(String operation, List<String> keys, Deadline deadline, Object... values) {
    if (deadline.isOver()) {
      throw deadline.expired("Redis");
    }
    List<String> fullKeys = keys.stream().map(key -> address.prefix() + key).toList();
    List<String> arguments = new ArrayList<>(List.of(operation));
    for (Object value : values) {
      arguments.add(value.toString());
    }
    return deadline.await(
        CompletableFuture.supplyAsync(
            () -> attempt(fullKeys, arguments), Thread::startVirtualThread),
        "Redis at " + address);
  }

  synchronized void close() {
    closed = true;
    if (client != null) {
      client.close();
    }
  }

  private List<?> attempt(List<String> keys, List<String> arguments) {
    try {
      RedisClient redis = client();
      try {
        return evaluate(redis, keys, arguments);
      } catch (JedisException e) {
        if (!needsNewConnections(e)) {
          throw e;
        }
        scriptId = null;
        redis.getPool().clear();
        return evaluate(
            redis, keys, Stream.concat(Stream.of("again"), arguments.stream()).toList());
      }
    } catch (JedisException e) {
      throw unavailable(e);
    }
  }

  /**
   * Redis has restarted, or closed connections that lay idle. Or it has become a replica and kept
   * them, while its address leads to the new primary.
   */
  private static boolean needsNewConnections(JedisException thrown) {
    return thrown instanceof JedisConnectionException
        ? !(rootOf(thrown) instanceof SocketTimeoutException)
        : thrown instanceof JedisNoScriptException
            || String.valueOf(thrown.getMessage()).contains("READONLY");
  }

  private List<?> evaluate(RedisClient redis, List<String> keys, List<String> arguments) {
    String id = scriptId;
    if (id == null) {
      id = redis.scriptLoad(Resources.text("store/redis.lua"));
      List<String> layout = List.of("layout", String.valueOf(LAYOUT));
      checkLayout((List<?>) redis.evalsha(id, List.of(address.prefix() + "layout"), layout));
      scriptId = id;
    }
    return (List<?>) redis.evalsha(id, keys, arguments);
  }

  private void checkLayout(List<?> answer) {
    if (!answer.getFirst().equals(String.valueOf(LAYOUT))) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "The keys %s* in Redis at %s have a layout from a newer Bridle; this one knows %d."
              .formatted(address.prefix(), address, LAYOUT),
          "Upgrade, or choose another redis.prefix. Nothing was changed.");
    }
  }

  private synchronized RedisClient client() {
    if (closed) {
      throw new Failure(ErrorCode.STORE_UNAVAILABLE, "Bridle is shutting down.", "Start it again.");
    }
    if (client == null) {
      var config =
          DefaultJedisClientConfig.builder()
              .resp2()
              .timeoutMillis((int) PATIENCE.toMillis())
              .user(address.user())
              .password(address.password())
              .database(address.database());
      if (address.tls()) {
        config.sslOptions(SslOptions.builder().sslVerifyMode(SslVerifyMode.FULL).build());
      }
      var pool = new ConnectionPoolConfig();
      pool.setMaxTotal(MOST_CONNECTIONS);
      pool.setMaxIdle(MOST_CONNECTIONS);
      pool.setMaxWait(PATIENCE);
      pool.setJmxEnabled(false);
      client =
          RedisClient.builder()
              .hostAndPort(address.host(), address.port())
              .clientConfig(config.build())
              .poolConfig(pool)
              .build();
    }
    return client;
  }

  private Failure unavailable(JedisException thrown) {
    Throwable root = rootOf(thrown);
    String why = String.valueOf(root.getMessage()).strip().replaceFirst("\\.$", "");
    if (root instanceof JedisAccessControlException || why.contains("AUTH")) {
      return failure(
          "refuses this user: " + why, "Check redis.username and redis.password.", thrown);
    }
    if (thrown.getCause() instanceof SSLException) {
      return failure(
          "could not be reached over TLS: " + why,
          "Check redis.ssl, and that Java trusts the certificate.",
          thrown);
    }
    if (thrown instanceof JedisConnectionException) {
      String trouble =
          switch (root) {
            case SocketTimeoutException _ -> "no answer in " + PATIENCE.toSeconds() + " s";
            case UnknownHostException _ -> "unknown host";
            default -> why;
          };
      return failure(
          "cannot be reached: " + trouble,
          "Retry when it is back, or check the redis settings; Bridle need not be restarted.",
          thrown);
    }
    return failure("refused a command: " + why, "Retry, or see to Redis.", thrown);
  }

  private Failure failure(String cause, String nextStep, JedisException thrown) {
    return new Failure(
        ErrorCode.STORE_UNAVAILABLE, "Redis at " + address + " " + cause + ".", nextStep, thrown);
  }

  /** Jedis tries each address of a host, and lists what went wrong as suppressed. */
  private static Throwable rootOf(Throwable thrown) {
    Throwable cause = thrown.getCause();
    if (cause == null
        && thrown instanceof JedisConnectionException
        && thrown.getSuppressed().length > 0) {
      cause = thrown.getSuppressed()[0];
    }
    return cause == null ? thrown : rootOf(cause);
  }
}
