package dev.bridle.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A key for time-based one-time codes, as in RFC 6238. {@code seed} is in base32. */
record Totp(String seed, String algorithm, int digits, int period) {
  private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

  /** Whether this is meant as one: by its form, or else by the name of its key. */
  static boolean isMeant(String key, String value) {
    List<String> words = List.of(key.toLowerCase(Locale.ROOT).split("[^a-z]+", -1));
    return isUri(value)
        || words.contains("totp")
        || (words.contains("otp") && parse(value).filter(it -> it.seed.length() >= 16).isPresent());
  }

  /** Reads a base32 seed, grouped or not, or an {@code otpauth://totp/} address. */
  static Optional<Totp> parse(String value) {
    try {
      Map<String, String> given = isUri(value) ? parameters(value) : Map.of("secret", value);
      var totp =
          new Totp(
              given
                  .getOrDefault("secret", "")
                  .replaceAll("[\\h\\s=-]", "")
                  .toUpperCase(Locale.ROOT),
              given.getOrDefault("algorithm", "SHA1").replace("-", "").toUpperCase(Locale.ROOT),
              Integer.parseInt(given.getOrDefault("digits", "6")),
              Integer.parseInt(given.getOrDefault("period", "30")));
      return Optional.of(totp)
          .filter(
              _ -> totp.seed.matches("[A-Z2-7]{8,}") && totp.algorithm.matches("SHA(1|256|512)"))
          .filter(_ -> totp.digits >= 6 && totp.digits <= 9 && totp.period > 0);
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  String codeAt(Instant time) {
    ByteBuffer hash;
    try {
      Mac mac = Mac.getInstance("Hmac" + algorithm);
      mac.init(new SecretKeySpec(key(), "RAW"));
      byte[] counter = ByteBuffer.allocate(8).putLong(time.getEpochSecond() / period).array();
      hash = ByteBuffer.wrap(mac.doFinal(counter));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has Hmac" + algorithm, e);
    }
    int number = hash.getInt(hash.get(hash.limit() - 1) & 0xF) & Integer.MAX_VALUE;
    String padded = "0".repeat(digits) + number;
    return padded.substring(padded.length() - digits);
  }

  @Override
  public String toString() {
    return "a TOTP key";
  }

  private byte[] key() {
    var key = new ByteArrayOutputStream();
    int buffer = 0;
    int bits = 0;
    for (int i = 0; i < seed.length(); i++) {
      buffer = (buffer << 5) | BASE32.indexOf(seed.charAt(i));
      bits += 5;
      if (bits >= 8) {
        bits -= 8;
        key.write(buffer >> bits);
      }
    }
    return key.toByteArray();
  }

  private static boolean isUri(String value) {
    return value.toLowerCase(Locale.ROOT).startsWith("otpauth://");
  }

  /** Not by {@link java.net.URI}, which refuses the spaces that issuers leave in their labels. */
  private static Map<String, String> parameters(String uri) {
    Map<String, String> parameters = new HashMap<>();
    if (uri.toLowerCase(Locale.ROOT).startsWith("otpauth://totp")) {
      for (String pair : uri.substring(uri.indexOf('?') + 1).split("&(amp;)?", -1)) {
        String[] parts = pair.split("=", 2);
        String name = parts[0].toLowerCase(Locale.ROOT);
        if (parts.length == 2
            && List.of("secret", "algorithm", "digits", "period").contains(name)) {
          parameters.put(name, URLDecoder.decode(parts[1], UTF_8));
        }
      }
    }
    return parameters;
  }
}
