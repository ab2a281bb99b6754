package dev.bridle.action;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words by which a control says that it does something that cannot be taken back. */
final class WeightyWords {
  private static final List<String> WORDS =
      List.of(
          ("delete,remove,purchase,buy,pay,place order,place your order,submit,send,publish,"
                  + "confirm,book,transfer,approve,trash")
              .split(",", -1));

  /** Scripts that put no spaces between words. */
  private static final Pattern UNSPACED =
      Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}]");

  private WeightyWords() {}

  /** As whole words, in any letter case. */
  static boolean areIn(String caption, List<String> further) {
    String text = plain(caption);
    return Stream.concat(WORDS.stream(), further.stream())
        .map(WeightyWords::plain)
        .filter(word -> !word.isBlank())
        .anyMatch(word -> text.contains(UNSPACED.matcher(word).find() ? word.strip() : word));
  }

  /** With one space before, between and after its words. */
  private static String plain(String text) {
    String letters = Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\p{Cf}", "");
    return (" " + letters.toLowerCase(Locale.ROOT) + " ").replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ");
  }
}
