package dev.bridle.server.http;

import static java.util.Objects.requireNonNull;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.server.Refusal;
import dev.bridle.server.WireJson;
import dev.bridle.server.auth.Authenticator;
import dev.bridle.server.auth.Authenticator.Door;
import dev.bridle.server.auth.Identity;
import dev.bridle.server.auth.RateLimiter;
import io.javalin.http.Context;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out who sent a request, and holds them to their limits. */
final class Gate {
  private static final String IDENTITY = Identity.class.getName();
  private static final String MOST_BYTES = "bridle.most-bytes";

  private final Authenticator authenticator;
  private final Discovery discovery;
  private final Grant.Limits limits;
  private final RateLimiter rates = new RateLimiter(System::nanoTime);

  Gate(HttpOptions options) {
    this.authenticator = new Authenticator(options.token(), options.localKey(), options.access());
    this.discovery = new Discovery(options.access());
    this.limits = options.access().limits();
  }

  boolean isOpen() {
    return authenticator.isOpen();
  }

  /** Throws unless the sender is of this audience. The command line has no rate. */
  void admit(Context http, Route.Audience audience) {
    if (audience == Route.Audience.PUBLIC) {
      return;
    }
    Identity identity = identify(http);
    if (!identity.local()) {
      least(limits.rate(), identity.grant().limits().rate())
          .ifPresent(rate -> rates.admit(identity.subject(), rate));
    }
    if (audience == Route.Audience.COMMAND_LINE && !identity.local()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "Only the command line on the server's machine may do this.",
          "Run bridle there.");
    }
    if (audience == Route.Audience.OWNER && !identity.isOwner()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "This is about all callers, so only the server's owner may see it.",
          "Send the server's auth.token.");
    }
    http.attribute(IDENTITY, identity);
    http.attribute(
        MOST_BYTES,
        least(limits.bodyBytes(), identity.grant().limits().bodyBytes())
            .orElse(WireJson.MAX_BYTES));
  }

  static Identity identity(Context http) {
    return requireNonNull(http.attribute(IDENTITY));
  }

  byte[] body(Context http) {
    return Requests.body(http, mostBytes(http));
  }

  static int mostBytes(Context http) {
    Integer most = http.attribute(MOST_BYTES);
    return requireNonNull(most);
  }

  private Identity identify(Context http) {
    try {
      return authenticator.identify(
          Requests.isMcp(http) ? Door.MCP : Requests.isConsole(http) ? Door.CONSOLE : Door.REST,
          http.header("Authorization"),
          http.header("X-Bridle-Local-Key"));
    } catch (Refusal e) {
      discovery.challenge(http, e).ifPresent(value -> http.header("WWW-Authenticate", value));
      throw e;
    }
  }

  private static Optional<Integer> least(@Nullable Integer one, @Nullable Integer other) {
    return Stream.of(Optional.ofNullable(one), Optional.ofNullable(other))
        .flatMap(Optional::stream)
        .min(Integer::compare);
  }
}
