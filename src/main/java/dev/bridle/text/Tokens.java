package dev.bridle.text;

/**
 * Estimates how many tokens a model will count, erring on the high side. A real tokenizer would
 * cost more memory than the rest of the server, and would be right for one family of models only.
 */
public final class Tokens {
  /** For each letter from a to z, those that often follow it in English. */
  private static final String[] FOLLOWERS =
      ("bcdgiklmnprstuvy aeiloruy acehiklortu adeiorsuy acdefglmnpqrstvwxy aefilortu aehilnorsu"
              + " aeiot abcdefglmnoprstv - eis adeilostuy abeimopsu acdefginostuy bcdfklmnoprstuvw"
              + " aehiloprtu u acdegimnorstuy acehiopstu aehiorstuy abcdegilmnprst aei aehino pt os -")
          .split(" ", -1);

  /** A bit for each common way in which a Korean syllable ends. */
  private static final int COMMON_FINALS = 0b11_1011_0000_0001_0001_0011;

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

  /**
   * An English word is one token. Capitals, and spellings that English avoids, mark codes, names
   * and other languages, which split into small pieces.
   */
  private static double word(String text, int from, int to) {
    double tokens = 1 + Math.max(0, to - from - 4) * 0.15;
    for (int i = from + 1; i < to; i++) {
      char letter = text.charAt(i);
      String usual = FOLLOWERS[Character.toLowerCase(text.charAt(i - 1)) - 'a'];
      tokens += isUpper(letter) ? 0.6 : usual.indexOf(letter) < 0 ? 0.7 : 0;
    }
    tokens += to - from > 3 && "aiou".indexOf(text.charAt(to - 1)) >= 0 ? 1.5 : 0;
    tokens += from > 0 && isDigit(text.charAt(from - 1)) ? 0.25 : 0;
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
      // Greek, Cyrillic, Armenian, Hebrew, Arabic. Vowel points break up their words.
      return Character.getType(character) == Character.NON_SPACING_MARK ? 1.5 : 0.7;
    }
    if (character >= 0x900 && character < 0xE80) {
      return 1; // The scripts of India, and Thai
    }
    if (character >= 0x3000 && character < 0x3100) {
      return 1.25; // Kana and East Asian punctuation
    }
    if (character >= 0xAC00 && character < 0xD7B0) {
      return (COMMON_FINALS >> ((character - 0xAC00) % 28) & 1) == 1 ? 1.75 : 3;
    }
    if (character < 0x800 || (character >= 0x2010 && character <= 0x2026)) {
      return 1.5;
    }
    // What is rare falls back to its bytes. An emoji is two surrogates.
    return Character.isSurrogate(character) || (character >= 0x4E00 && character < 0xA000) ? 2 : 3;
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
