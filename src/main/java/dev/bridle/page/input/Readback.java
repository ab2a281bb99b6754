package dev.bridle.page.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How what a field holds compares with what was put into it. */
enum Readback {
  SAME,
  /** A mask added, moved or dropped separators, or changed the case. */
  REFORMATTED,
  LOST;

  private static final Pattern SEPARATORS = Pattern.compile("[\\s\\u00a0\\u200b\\u202f()/.,:_-]");
  private static final Pattern DECIMAL = Pattern.compile("-\\d+(\\.\\d+)?|\\d+\\.\\d+");
  private static final Pattern DIGITS = Pattern.compile("[\\d\\s()/.,:+-]*");
  private static final Pattern WORD = Pattern.compile("\\p{L}+");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[^\\d+]*(\\d+)([.,]00?)?\\D*");

  static Readback of(String wanted, String held) {
    Readback found = leniently(wanted, held);
    return found == REFORMATTED && isAnotherNumber(wanted.strip(), held) ? LOST : found;
  }

  /** As {@link #of}, for a field that held {@code before}: "Lisbon" is not a form of "Lis". */
  static Readback of(String wanted, String held, String before) {
    Readback found = of(wanted, held);
    boolean reverted = held.equals(before) && extendsAWord(wanted.strip(), held);
    return found == REFORMATTED && reverted ? LOST : found;
  }

  /** Whether nothing of the text is missing from a field that may hold more. */
  static boolean keeps(String text, String held) {
    return held.contains(text) || leniently(text, held) != LOST;
  }

  /** 50 holds the 5 that was put in, but is a limit that the page imposed. */
  private static boolean isAnotherNumber(String wanted, String held) {
    Matcher number = WHOLE_NUMBER.matcher(held);
    return wanted.matches("\\d{1,6}")
        && number.matches()
        && !held.replaceAll("\\D", "").equals(wanted)
        && !new BigInteger(number.group(1)).equals(new BigInteger(wanted));
  }

  private static boolean extendsAWord(String wanted, String held) {
    Set<String> words = Set.copyOf(wordsOf(held));
    return !String.join("", wordsOf(wanted)).equals(String.join("", wordsOf(held)))
        && !words.containsAll(wordsOf(wanted));
  }

  private static List<String> wordsOf(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
  }

  private static Readback leniently(String wanted, String held) {
    if (wanted.replace("\r\n", "\n").equals(held)) {
      return SAME;
    }
    if (wanted.isBlank()) {
      // An empty mask still shows its frame, such as "(___) ___" or "0.00".
      return held.codePoints().anyMatch(each -> each != '0' && Character.isLetterOrDigit(each))
          ? LOST
          : REFORMATTED;
    }
    if (DECIMAL.matcher(wanted.strip()).matches()) {
      return holdsNumber(new BigDecimal(wanted.strip()), held) ? REFORMATTED : LOST;
    }
    // Between digits, separators are the mask's to choose. In words, only spacing and case are.
    boolean code = DIGITS.matcher(wanted).matches();
    String needed =
        code
            ? SEPARATORS.matcher(wanted).replaceAll("").replace("+", "")
            : wanted.replaceAll("[\\s\\u00a0]", "");
    return !needed.isEmpty()
            && isSubsequence(needed.toLowerCase(Locale.ROOT), held.toLowerCase(Locale.ROOT))
        ? REFORMATTED
        : LOST;
  }

  /** Without its sign or its point a number is another number. */
  private static boolean holdsNumber(BigDecimal wanted, String held) {
    String number = held.replace('−', '-').replaceAll("[^\\d.,-]", "");
    for (String reading :
        new String[] {number.replace(",", ""), number.replace(".", "").replace(',', '.')}) {
      if (reading.matches("-?\\d+(\\.\\d+)?") && new BigDecimal(reading).compareTo(wanted) == 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSubsequence(String needed, String held) {
    int found = 0;
    for (int i = 0; i < held.length() && found < needed.length(); i++) {
      found += held.charAt(i) == needed.charAt(found) ? 1 : 0;
    }
    return found == needed.length();
  }
}
