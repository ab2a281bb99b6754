package dev.bridle.managed;

import dev.bridle.base.Seal;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import javax.crypto.KEM;
import javax.crypto.SecretKey;

/**
 * A server's key pair, from which each request to it gets a secret of its own (RFC 9180's DHKEM).
 */
record PeerKey(KeyPair pair, String address) {
  private static final String CURVE = "X25519";
  private static final String MECHANISM = "DHKEM";

  /** {@code capsule} gives the same seal to the server, and to nobody else. */
  record Agreed(Seal seal, String capsule) {}

  static PeerKey generate() {
    try {
      KeyPair pair = KeyPairGenerator.getInstance(CURVE).generateKeyPair();
      return new PeerKey(pair, text(pair.getPublic().getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  static boolean isAddress(String text) {
    return text.matches("[\\w-]{59}");
  }

  static Agreed agreeWith(String address) {
    try {
      var spec = new X509EncodedKeySpec(Base64.getUrlDecoder().decode(address));
      KEM.Encapsulated made =
          KEM.getInstance(MECHANISM)
              .newEncapsulator(KeyFactory.getInstance(CURVE).generatePublic(spec))
              .encapsulate();
      return new Agreed(seal(made.key()), text(made.encapsulation()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  Seal open(String capsule) {
    try {
      return seal(
          KEM.getInstance(MECHANISM)
              .newDecapsulator(pair.getPrivate())
              .decapsulate(Base64.getUrlDecoder().decode(capsule)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Seal seal(SecretKey secret) {
    return Seal.with(text(secret.getEncoded()));
  }

  private static String text(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
