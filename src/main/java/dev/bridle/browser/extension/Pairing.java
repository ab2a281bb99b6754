package dev.bridle.browser.extension;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The code that a server and its extension share. It never crosses the socket: each side proves
 * that it knows it, over a nonce from each and the port.
 */
public final class Pairing {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern WORD = Pattern.compile("[0-9a-f]{32}");

  private final String code;

  private Pairing(String code) {
    this.code = code;
  }

  public static Path file(Path dataDirectory) {
    return dataDirectory.resolve("extension-pairing-code");
  }

  /** The data directory's, which is made if there is none. */
  public static Pairing make(Path dataDirectory) throws IOException {
    Optional<Pairing> known = find(dataDirectory);
    if (known.isPresent()) {
      return known.get();
    }
    var made = new Pairing(randomWord());
    WholeFiles.writePrivately(file(dataDirectory), made.code + "\n");
    return made;
  }

  static Optional<Pairing> find(Path dataDirectory) {
    try {
      return Optional.of(Files.readString(file(dataDirectory)).replace("\uFEFF", "").strip())
          .filter(Pairing::isWord)
          .map(Pairing::new);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** For its owner's eyes only. */
  public String code() {
    return code;
  }

  /** {@code speaker} is "server" or "extension". */
  String proof(String speaker, int port, String extensionsNonce, String serversNonce) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(code.getBytes(UTF_8), mac.getAlgorithm()));
      String signed = String.join(" ", speaker, "" + port, extensionsNonce, serversNonce);
      return HexFormat.of().formatHex(mac.doFinal(signed.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has HmacSHA256", e);
    }
  }

  static String randomWord() {
    byte[] bytes = new byte[16];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  static boolean isWord(String text) {
    return WORD.matcher(text).matches();
  }
}
