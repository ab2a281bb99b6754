package dev.bridle.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Encrypts stored values with AES-256-GCM, if there is a key. Each value has an AES key of its own,
 * derived with a random salt, so no number of writes wears the configured one out. Its context is
 * authenticated with it, so that it cannot be passed off as another workspace's.
 */
public final class Seal {
  /** Leaves values as they are. */
  public static final Seal NONE = new Seal(null);

  private static final String MARK = "$sealed";
  private static final int VERSION = 1;
  private static final int SALT_BYTES = 24;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final @Nullable String key;

  private Seal(@Nullable String key) {
    this.key = key;
  }

  /** The key is not stretched, so it must be random. */
  public static Seal with(String key) {
    return new Seal(key);
  }

  public boolean hasKey() {
    return key != null;
  }

  /** Whether a stored value is plain although there is a key, and should be written again. */
  public boolean isStale(JsonNode stored) {
    return key != null && !stored.has(MARK);
  }

  /** Whether a stored value was sealed with a key that is not this one. */
  public boolean isForeign(JsonNode stored) {
    try {
      return key != null
          && stored.has(MARK)
          && !fingerprint(key).equals(stored.path("key").asString(""));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** {@code context} says what the value is and whose. The same one must be given to open it. */
  public JsonNode seal(JsonNode value, String context) {
    if (key == null) {
      return value;
    }
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    try {
      byte[] data = cipher(Cipher.ENCRYPT_MODE, key, salt, context).doFinal(Json.bytes(value));
      return Json.object()
          .put(MARK, VERSION)
          .put("key", fingerprint(key))
          .put("salt", Base64.getEncoder().encodeToString(salt))
          .put("data", Base64.getEncoder().encodeToString(data));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The value that was sealed. One that never was is given as it is. */
  public JsonNode open(JsonNode stored, String context) {
    if (!stored.has(MARK)) {
      return stored;
    }
    if (stored.path(MARK).asInt(0) > VERSION) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "This workspace's saved data was encrypted by a newer Bridle.",
          "Upgrade. Nothing was changed.");
    }
    if (key == null) {
      throw shut("is encrypted, and no key is set", "Set encryption.key or encryption.key_file");
    }
    try {
      if (!fingerprint(key).equals(stored.path("key").asString(""))) {
        throw shut("was encrypted with another key", "Set encryption.key to that one");
      }
      byte[] salt = Base64.getDecoder().decode(stored.path("salt").asString(""));
      byte[] data = Base64.getDecoder().decode(stored.path("data").asString(""));
      byte[] plain = cipher(Cipher.DECRYPT_MODE, key, salt, context).doFinal(data);
      return Json.parse(plain, 0, plain.length);
    } catch (AEADBadTagException | IllegalArgumentException _) {
      throw shut("is damaged, or belongs to another workspace", "Restore the store from a backup");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Cipher cipher(int mode, String key, byte[] salt, String context)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    // This AES key is used once, so a fixed nonce is safe.
    cipher.init(
        mode,
        new SecretKeySpec(derive(key, "bridle value 1", salt), "AES"),
        new GCMParameterSpec(TAG_BITS, new byte[NONCE_BYTES]));
    cipher.updateAAD(context.getBytes(UTF_8));
    return cipher;
  }

  /** Tells a wrong key from damaged data. */
  private static String fingerprint(String key) throws GeneralSecurityException {
    return HexFormat.of().formatHex(derive(key, "bridle name 1", new byte[0]), 0, 4);
  }

  private static byte[] derive(String key, String purpose, byte[] salt)
      throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
    mac.update(purpose.getBytes(UTF_8));
    return mac.doFinal(salt);
  }

  private static Failure shut(String why, String remedy) {
    return new Failure(
        ErrorCode.BLOCKED,
        "This workspace's saved data " + why + ". Nothing was changed.",
        remedy + ", or erase the data with session forget.");
  }
}
