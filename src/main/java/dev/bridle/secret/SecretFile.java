package dev.bridle.secret;

import static java.nio.charset.StandardCharsets.UTF_16;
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
import java.nio.file.Path;

/** The text of a small file, trimmed, however an editor or a shell's {@code >} saved it. */
final class SecretFile {
  private static final int MOST_BYTES = 64 * 1024;

  private SecretFile() {}

  /** The exception's message completes "…, because", and quotes nothing of the content. */
  static String read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("there is no file " + file);
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IOException(file + " is larger than 64 KiB");
      }
      String text = charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return trim(text.replace("\r\n", "\n").replace('\r', '\n'));
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not text in UTF-8 or UTF-16", e);
    } catch (AccessDeniedException e) {
      throw new IOException("permission to read " + file + " is denied", e);
    }
  }

  /** Also of byte order marks, and of the no-break spaces that come with pasting. */
  static String trim(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isPadding(text.charAt(from))) {
      from++;
    }
    while (from < to && isPadding(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  private static boolean isPadding(char unit) {
    return unit <= ' ' || Character.isSpaceChar(unit) || unit == '\uFEFF' || unit == '\u200B';
  }

  private static Charset charset(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    boolean marked = bytes[0] == (byte) 0xFE || bytes[0] == (byte) 0xFF;
    return marked ? UTF_16 : bytes[0] == 0 ? UTF_16BE : bytes[1] == 0 ? UTF_16LE : UTF_8;
  }
}
