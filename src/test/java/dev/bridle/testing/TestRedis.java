package dev.bridle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.RedisKeys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** A real redis-server on loopback. It keeps its port and its data when it is started again. */
public final class TestRedis implements AutoCloseable {
  private static TestRedis shared;

  private final Path folder = Scratch.create();
  private final int port = freePort();
  private final List<String> options;
  private Process process;

  /** For a test that stops or configures it. The options are redis-server's; {PORT} is its port. */
  public TestRedis(String... options) {
    this.options = List.of(options);
    start();
  }

  /** The one that all tests share, each under a prefix of its own. */
  public static synchronized TestRedis shared() {
    if (shared == null) {
      shared = new TestRedis();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  public static String newPrefix() {
    return UUID.randomUUID().toString().substring(24) + ":";
  }

  public int port() {
    return port;
  }

  public String url() {
    return "redis://127.0.0.1:" + port;
  }

  /** The settings, with this as their store under a new prefix. */
  public Settings in(Settings settings) {
    return settings.with(RedisKeys.URL, url()).with(RedisKeys.PREFIX, newPrefix());
  }

  /** As {@link #in}, with a dump there: a command on each line, and tabs between its words. */
  public Settings loaded(Settings given, String dump) {
    Settings settings = in(given);
    try (Jedis redis = client()) {
      for (String line : dump.lines().toList()) {
        String[] words =
            line.replaceFirst("bridle:", settings.get(RedisKeys.PREFIX)).split("\t", -1);
        redis.sendCommand(
            Protocol.Command.valueOf(words[0]), Arrays.copyOfRange(words, 1, words.length));
      }
    }
    return settings;
  }

  /** For looking behind Bridle's back. */
  public Jedis client() {
    return new Jedis("127.0.0.1", port);
  }

  /** Returns once it answers. */
  public void start() {
    List<String> command = new ArrayList<>(List.of("redis-server", "--bind", "127.0.0.1"));
    command.addAll(List.of("--port", "" + port, "--dir", folder.toString(), "--save", "3600 1"));
    options.forEach(option -> command.add(option.replace("{PORT}", "" + port)));
    Path log = folder.resolve("log");
    try {
      process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    } catch (IOException e) {
      throw new AssertionError("redis-server is not installed. Run ./check.", e);
    }
    Eventually.passes(() -> assertThat(read(log)).contains("Ready to accept connections"));
  }

  /** Ends it in good order, so that it saves its data. */
  public void stop() {
    process.destroy();
    process.onExit().join();
  }

  /** Ends it, and loses its data. */
  public void crash() {
    process.destroyForcibly().onExit().join();
    var _ = folder.resolve("dump.rdb").toFile().delete();
  }

  @Override
  public void close() {
    crash();
    Scratch.delete(folder);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
