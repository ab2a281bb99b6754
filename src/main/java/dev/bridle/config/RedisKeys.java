package dev.bridle.config;

import dev.bridle.config.Type.Kind;
import dev.bridle.text.Percent;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Redis server of {@code workspace.store} redis. */
public final class RedisKeys {
  static final Section SECTION = new Section();

  /** What {@code redis.url} and the separate settings come to. */
  public record Server(
      String host,
      int port,
      int database,
      boolean tls,
      @Nullable String user,
      @Nullable String password) {
    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  public static final Setting<String> URL =
      SECTION.declare(
          "redis.url",
          new Type<>(
              Kind.SECRET,
              "URL",
              "an address such as redis://user:password@host:6379/0, or rediss:// for TLS",
              List.of(),
              (text, _) -> parse(text).map(_ -> text),
              text -> text),
          null,
          "Redis in one setting. Any of the following that is set replaces its part of this.");

  public static final Setting<String> HOST =
      SECTION.declare("redis.host", Types.HOST, "localhost", "Redis's host.");

  public static final Setting<Integer> PORT =
      SECTION.declare("redis.port", Types.integer(1, 65_535), 6379, "Redis's port.");

  public static final Setting<Integer> DB =
      SECTION.declare("redis.db", Types.integer(0, 1_000_000), 0, "The number of the database.");

  public static final Setting<Boolean> SSL =
      SECTION.declare(
          "redis.ssl", Types.SWITCH, false, "Use TLS, and check the certificate as Java does.");

  public static final Setting<String> USERNAME =
      SECTION.declare("redis.username", text(Kind.PLAIN, "NAME"), null, "A Redis user.");

  public static final Setting<String> PASSWORD =
      SECTION.declare("redis.password", text(Kind.SECRET, "PASSWORD"), null, "Its password.");

  public static final Setting<String> PREFIX =
      SECTION.declare(
          "redis.prefix",
          text(Kind.PLAIN, "TEXT"),
          "bridle:",
          "Starts every key. Servers with the same prefix share their workspaces.");

  private RedisKeys() {}

  /** Whether a server was named. */
  public static boolean isGiven(Settings settings) {
    return settings.source(URL).isPresent() || settings.source(HOST).isPresent();
  }

  public static Server server(Settings settings) {
    Optional<Server> url = settings.find(URL).flatMap(RedisKeys::parse);
    return new Server(
        pick(settings, HOST, url.map(Server::host)),
        pick(settings, PORT, url.map(Server::port)),
        pick(settings, DB, url.map(Server::database)),
        pick(settings, SSL, url.map(Server::tls)),
        settings.find(USERNAME).or(() -> url.map(Server::user)).orElse(null),
        settings.find(PASSWORD).or(() -> url.map(Server::password)).orElse(null));
  }

  private static <T> T pick(Settings settings, Setting<T> setting, Optional<T> inUrl) {
    return inUrl.filter(_ -> settings.source(setting).isEmpty()).orElse(settings.get(setting));
  }

  /** Not {@link java.net.URI}, which takes no underscore in a host and no bare @ in a password. */
  private static Optional<Server> parse(String url) {
    Matcher parts =
        Pattern.compile(
                "(?:redis(?<tls>s)?://)?(?:(?:(?<user>[^:/@]*):)?(?<password>(?!//).*)@)?"
                    + "(?:(?<host>[\\w.-]+)|\\[(?<six>[0-9a-f:.]+)])(?::(?<port>\\d{1,5}))?"
                    + "(?:/(?<db>\\d{1,6})?)?",
                Pattern.CASE_INSENSITIVE)
            .matcher(url);
    if (!parts.matches() || url.matches("(?i)(?!rediss?://)[a-z+-]+://.*")) {
      return Optional.empty();
    }
    String host = parts.group("host") != null ? parts.group("host") : parts.group("six");
    int port = parts.group("port") == null ? 6379 : Integer.parseInt(parts.group("port"));
    return Optional.of(
            new Server(
                host.toLowerCase(Locale.ROOT),
                port,
                parts.group("db") == null ? 0 : Integer.parseInt(parts.group("db")),
                parts.group("tls") != null,
                decode(parts.group("user")),
                decode(parts.group("password"))))
        .filter(_ -> port >= 1 && port <= 65_535);
  }

  private static @Nullable String decode(@Nullable String part) {
    return part == null || part.isEmpty() ? null : Percent.decode(part);
  }

  private static Type<String> text(Kind kind, String label) {
    return new Type<>(
        kind, label, "any text", List.of(), (text, _) -> Optional.of(text), text -> text);
  }
}
