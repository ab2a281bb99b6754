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
public final class TextFile {
  private final Path file;
  private final String kind;
  private final String advice;

  /**
   * @param kind what a refusal calls it, such as "flow file"
   * @param advice the next step if it cannot be read
   */
  public TextFile(Path file, String kind, String advice) {
    this.file = file;
    this.kind = kind;
    this.advice = advice;
  }

  static String read(Path file) {
    return new TextFile(file, "config_file", "Point --config-file at a YAML file of settings.")
        .read(256);
  }

  /** The text, with no byte order mark, Unix line ends and ordinary spaces. */
  public String read(int mostKib) {
    return tidy(decode(bytes(mostKib)));
  }

  /** As {@link #read}, but what is not text becomes U+FFFD: for a file of which little matters. */
  String readLoosely(int mostKib) {
    byte[] bytes = bytes(mostKib);
    return tidy(new String(bytes, charset(bytes)));
  }

  private static String tidy(String text) {
    return text.replace("\uFEFF", "")
        .replace("\r\n", "\n")
        .replace('\r', '\n')
        .replace('\u00A0', ' ')
        .replaceAll("(?m)(?<![ \\t])[ \\t]++$", "");
  }

  private byte[] bytes(int mostKib) {
    try (InputStream in = Files.newInputStream(file)) {
      // A pipe has no size to ask for.
      boolean tooLarge = Files.size(file) > mostKib * 1024L;
      byte[] bytes = in.readNBytes(tooLarge ? 0 : mostKib * 1024 + 1);
      if (tooLarge || bytes.length > mostKib * 1024) {
        throw unreadable("it is larger than " + mostKib + " KiB");
      }
      return bytes;
    } catch (NoSuchFileException _) {
      throw unreadable("there is no such file");
    } catch (AccessDeniedException _) {
      throw unreadable("permission is denied");
    } catch (IOException e) {
      throw unreadable(String.valueOf(e.getMessage()));
    }
  }

  private String decode(byte[] bytes) {
    try {
      return charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException _) {
      throw new InvalidSetting(
          "The " + kind + " " + file + " is neither UTF-8 nor UTF-16.", "Save it as UTF-8.");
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

  private InvalidSetting unreadable(String reason) {
    return new InvalidSetting(
        "The " + kind + " " + file + " cannot be read: " + reason + ".", advice);
  }
}
