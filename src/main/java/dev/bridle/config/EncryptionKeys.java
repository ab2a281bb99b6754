package dev.bridle.config;

import dev.bridle.base.Seal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The key with which saved logins and passwords are encrypted. */
public final class EncryptionKeys {
  static final Section SECTION = new Section();

  private static final String ALLOWED =
      "32 or more random ASCII characters with no spaces, as from `openssl rand -base64 32`";

  public static final Setting<String> KEY =
      SECTION.declare(
          "encryption.key",
          new Type<>(
              Type.Kind.SECRET,
              "KEY",
              ALLOWED,
              List.of(),
              (text, _) -> Optional.of(text).filter(EncryptionKeys::isKey),
              key -> key),
          null,
          "Encrypts the logins and passwords in the store.");

  public static final Setting<Path> KEY_FILE =
      SECTION.declare(
          "encryption.key_file", Types.PATH, null, "A file that holds encryption.key instead.");

  private EncryptionKeys() {}

  /** Reads the key's file, if there is one. */
  public static Seal seal(Settings settings) {
    Optional<String> given = settings.find(KEY);
    Optional<Path> file = settings.find(KEY_FILE);
    if (given.isPresent() && file.isPresent()) {
      throw new InvalidSetting(
          "Both encryption.key and encryption.key_file are set.", "Remove one of them.");
    }
    return given.or(() -> file.map(EncryptionKeys::read)).map(Seal::with).orElse(Seal.NONE);
  }

  private static String read(Path file) {
    String key;
    try {
      key = TextFile.read(file).strip();
    } catch (InvalidSetting _) {
      throw new InvalidSetting(
          "The encryption.key_file " + file + " is not a small text file that this user can read.",
          "Check its path and its permissions.");
    }
    if (!isKey(key)) {
      throw new InvalidSetting(
          "The encryption.key_file " + file + " holds no key.", "Allowed: " + ALLOWED + ".");
    }
    return key;
  }

  private static boolean isKey(String text) {
    return text.matches("[!-~]{32,}");
  }
}
