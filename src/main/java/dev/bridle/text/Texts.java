package dev.bridle.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Json;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** Small services for text that came from a page or a caller. */
public final class Texts {
  private Texts() {}

  /** Never shows the first half of something {@link Concealed}. */
  public static String shorten(String text, int longest) {
    return text.length() > longest ? wellFormed(Concealed.start(text, longest)) + "…" : text;
  }

  /** On one line, in quotes, and not too long. */
  public static String quote(String text) {
    return Json.quote(shorten(text, 200));
  }

  /** With half a surrogate pair, which some clients cannot decode, replaced by U+FFFD. */
  public static String wellFormed(String text) {
    char[] repaired = null;
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (i + 1 < text.length() && Character.isSurrogatePair(unit, text.charAt(i + 1))) {
        i++;
      } else if (Character.isSurrogate(unit)) {
        repaired = repaired == null ? text.toCharArray() : repaired;
        repaired[i] = '\uFFFD';
      }
    }
    return repaired == null ? text : new String(repaired);
  }

  /** The bytes as text, if they are UTF-8 and not binary. */
  public static Optional<String> decode(byte[] bytes) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.indexOf('\0') >= 0
          ? Optional.empty()
          : Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (CharacterCodingException _) {
      return Optional.empty();
    }
  }

  /** "1 link", "2 links". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
