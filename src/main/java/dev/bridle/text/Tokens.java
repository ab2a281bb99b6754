package dev.bridle.text;

/**
 * Estimates how many tokens a model will count, erring on the high side. A real tokenizer would
 * cost more memory than the rest of the server, and would be right for one family of models only.
 */
public final class Tokens {
  private static final String VOWELS = "aeiouyAEIOUY";

  private Tokens() {}

  public static int estimate(String text) {
    return estimate(text, 0, text.length());
  }

  /** The estimate for {@code text.substring(from, to)}. */
  public static int estimate(String text, int from, int to) {
    double tokens = 0;
    int at = from;
    while (at < to) {
      char first = text.charAt(at);
      int end = at + 1;
      if (isLower(first) || isUpper(first)) {
        end = endOfWord(text, at, to);
        tokens += word(text, at, end);
      } else if (isDigit(first)) {
        while (end < to && isDigit(text.charAt(end))) {
          end++;
        }
        tokens += Math.ceilDiv(end - at, 3);
      } else if (first == ' ') {
        // A space is part of the word or sign that follows it.
        tokens +=
            end < to && text.charAt(end) > ' ' && !isDigit(text.charAt(end))
                ? 0
                : spaces(text, at, from);
      } else {
        tokens += other(first);
      }
      at = end;
    }
    return (int) Math.ceil(tokens);
  }

  /** A word ends where the case rises, as in camelCase. */
  private static int endOfWord(String text, int from, int to) {
    int end = from;
    while (end < to && isUpper(text.charAt(end))) {
      end++;
    }
    while (end < to && isLower(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Capitals and pile-ups of consonants mark codes and hashes, which split into small pieces. */
  private static double word(String text, int from, int to) {
    double tokens = 1 + Math.max(0, to - from - 4) / 4.0;
    int consonants = 0;
    for (int i = from; i < to; i++) {
      char letter = text.charAt(i);
      consonants = VOWELS.indexOf(letter) < 0 ? consonants + 1 : 0;
      tokens += (i > from && isUpper(letter) ? 0.5 : 0) + (consonants > 2 ? 0.5 : 0);
      tokens += "jqxzJQXZ".indexOf(letter) >= 0 ? 0.5 : 0;
    }
    return Math.min(tokens, to - from);
  }

  private static double spaces(String text, int at, int from) {
    return at > from && text.charAt(at - 1) == ' ' ? 0.5 : 1;
  }

  private static double other(char character) {
    if (character < 0x80) {
      return 1;
    }
    if (character >= 0x370 && character < 0x700) {
      return 0.7; // Greek, Cyrillic, Armenian, Hebrew, Arabic
    }
    if (character >= 0x900 && character < 0xE80) {
      return 1; // The scripts of India, and Thai
    }
    boolean eastAsian =
        (character >= 0x3000 && character < 0x3100)
            || (character >= 0x4E00 && character < 0xA000)
            || (character >= 0xAC00 && character < 0xD7B0);
    if (character < 0x800 || eastAsian || (character >= 0x2010 && character <= 0x2026)) {
      return 1.5;
    }
    // What is rare falls back to its bytes. An emoji is two surrogates.
    return Character.isSurrogate(character) ? 1.75 : 3;
  }

  private static boolean isLower(char character) {
    return character >= 'a' && character <= 'z';
  }

  private static boolean isUpper(char character) {
    return character >= 'A' && character <= 'Z';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
