package dev.bridle.server.auth;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Refusal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells from a request's credentials who sent it. */
public final class Authenticator {
  private static final String SCHEME = "Bearer ";

  /** Each door takes its credentials in its own forms. */
  public enum Door {
    /** Only the Bearer scheme, and JWTs too. */
    MCP,
    /** A token with no scheme too, but no JWT. */
    REST,
    /** As REST, and the JWTs of administrators. */
    CONSOLE
  }

  private final @Nullable String token;
  private final @Nullable String localKey;
  private final Credentials keys;
  private final Credentials jwts;
  private final boolean mayBeOpen;

  /**
   * Checks that the token could be sent in a header at all.
   *
   * @param token the owner's, if there is one
   * @param localKey what the command line on this machine presents instead, if it may
   */
  public Authenticator(@Nullable String token, @Nullable String localKey, Access access) {
    if (token != null && !token.matches("[!-~]+")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The token is empty, or has characters that a Bearer header cannot carry.",
          "Set auth.token to visible ASCII characters without spaces.");
    }
    this.token = token;
    this.localKey = localKey;
    this.keys = access.keys();
    this.jwts = access.issuer() == null ? Credentials.NONE : new JwtVerifier(access.issuer());
    this.mayBeOpen = access.mayBeOpen();
  }

  /** Whether a request without credentials is the owner's. It changes as keys are made. */
  public boolean isOpen() {
    return mayBeOpen && token == null && !jwts.exist() && !keys.exist();
  }

  /**
   * Takes the values of {@code Authorization} and {@code X-Bridle-Local-Key}.
   *
   * @throws Refusal with status 401; 403 for a JWT without a role; 503 if it cannot be checked
   */
  public Identity identify(
      Door door, @Nullable String authorization, @Nullable String presentedKey) {
    if (presentedKey != null) {
      if (localKey == null || localKey.isEmpty() || !Digests.same(presentedKey, localKey)) {
        throw refusal(
            "The local key is not this server's.",
            "Use the data directory that the server was started with.");
      }
      return Identity.COMMAND_LINE;
    }
    Optional<String> presented = tokenIn(authorization, door);
    return presented
        .flatMap(given -> holder(given, door))
        .or(() -> isOpen() ? Optional.of(Identity.OWNER) : Optional.empty())
        .orElseThrow(() -> presented.isPresent() ? wrong(door) : missing());
  }

  private Optional<Identity> holder(String presented, Door door) {
    if (token != null && Digests.same(presented, token)) {
      return Optional.of(Identity.OWNER);
    }
    return keys.identify(presented)
        .or(() ->
            switch (door) {
              case MCP -> jwts.identify(presented);
              case CONSOLE -> jwts.identifyAdmin(presented);
              case REST -> Optional.empty();
            });
  }

  private static Optional<String> tokenIn(@Nullable String authorization, Door door) {
    if (authorization == null) {
      return Optional.empty();
    }
    if (authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return Optional.of(authorization.substring(SCHEME.length()).strip());
    }
    return door != Door.MCP ? Optional.of(authorization.strip()) : Optional.empty();
  }

  private static Refusal missing() {
    return refusal(
        "This server needs a token or a key.",
        "Send the header \"Authorization: Bearer <token>\".");
  }

  private Refusal wrong(Door door) {
    return refusal(
        "The token is wrong.",
        "Send one that the server's operator gave you."
            + (door == Door.REST && jwts.exist() ? " A JWT is good for /mcp only." : ""));
  }

  static Refusal refusal(String cause, String nextStep) {
    return new Refusal(401, ErrorCode.BLOCKED, cause, nextStep);
  }
}
