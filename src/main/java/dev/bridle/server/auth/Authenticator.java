package dev.bridle.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Refusal;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Tells from a request's credentials who sent it. */
public final class Authenticator {
  private static final String SCHEME = "Bearer ";

  private final @Nullable String token;
  private final @Nullable String localKey;

  /**
   * Checks that the token could be sent in a header at all.
   *
   * @param token null for a server that is open to whoever reaches it
   * @param localKey what the command line on this machine presents instead, if it may
   */
  public Authenticator(@Nullable String token, @Nullable String localKey) {
    if (token != null && !token.matches("[!-~]+")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The token is empty, or has characters that a Bearer header cannot carry.",
          "Set auth.token to visible ASCII characters without spaces.");
    }
    this.token = token;
    this.localKey = localKey;
  }

  /**
   * Takes the values of {@code Authorization} and {@code X-Bridle-Local-Key}.
   *
   * @throws Refusal with status 401
   */
  public Identity identify(@Nullable String authorization, @Nullable String presentedKey) {
    if (presentedKey != null) {
      if (localKey == null || localKey.isEmpty() || !same(presentedKey, localKey)) {
        throw refusal(
            "The local key is not this server's.",
            "Use the data directory that the server was started with.");
      }
      return new Identity(Caller.OWNER, true);
    }
    if (token != null) {
      if (authorization == null
          || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
        throw refusal(
            "This server needs a token.", "Send the header \"Authorization: Bearer <token>\".");
      }
      if (!same(authorization.substring(SCHEME.length()).strip(), token)) {
        throw refusal("The token is wrong.", "Send the value of the server's auth.token.");
      }
    }
    return new Identity(Caller.OWNER, false);
  }

  /** The time taken depends on the length of the first argument alone. */
  private static boolean same(String presented, String secret) {
    return MessageDigest.isEqual(presented.getBytes(UTF_8), secret.getBytes(UTF_8));
  }

  private static Refusal refusal(String cause, String nextStep) {
    return new Refusal(401, ErrorCode.BLOCKED, cause, nextStep);
  }
}
