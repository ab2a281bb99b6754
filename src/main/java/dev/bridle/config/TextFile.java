package dev.bridle.config;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A small text file, however an editor saved it. */
final class TextFile {
  private static final int MAX_BYTES = 256 * 1024;

  private TextFile() {}

  /** The text, with no byte order mark, Unix line ends and ordinary spaces. */
  static String read(Path file) {
    return decode(bytes(file), file)
        .replace("\uFEFF", "")
        .replace("\r\n", "\n")
        .replace('\r', '\n')
        .replace('\u00A0', ' ')
        .replaceAll("(?m)(?<![ \\t])[ \\t]++$", "");
  }

  private static byte[] bytes(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw unreadable(file, "it is larger than 256 KiB");
      }
      return bytes;
    } catch (NoSuchFileException _) {
      throw unreadable(file, "there is no such file");
    } catch (AccessDeniedException _) {
      throw unreadable(file, "permission is denied");
    } catch (IOException e) {
      throw unreadable(file, String.valueOf(e.getMessage()));
    }
  }

  private static String decode(byte[] bytes, Path file) {
    try {
      return charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException _) {
      throw new InvalidSetting(
          "The config_file " + file + " is neither UTF-8 nor UTF-16.", "Save it as UTF-8.");
    }
  }

  /** By the byte order mark or, as YAML has it, by the zero half of an ASCII first character. */
  private static Charset charset(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    if (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF)) {
      return UTF_16BE;
    }
    return bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) ? UTF_16LE : UTF_8;
  }

  private static InvalidSetting unreadable(Path file, String reason) {
    return new InvalidSetting(
        "The config_file " + file + " cannot be read: " + reason + ".",
        "Point --config-file at a YAML file of settings.");
  }
}
