package dev.bridle.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** How secrets are stored and compared. */
public final class Digests {
  private Digests() {}

  /** In hexadecimal. */
  public static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  /** The time taken depends on the length of the first argument alone. */
  public static boolean same(String presented, String secret) {
    return MessageDigest.isEqual(presented.getBytes(UTF_8), secret.getBytes(UTF_8));
  }
}
