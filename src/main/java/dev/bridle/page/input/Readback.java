package dev.bridle.page.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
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
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern AMOUNT = Pattern.compile("[^\\d+]*\\d[\\d.,]*\\D*");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[^\\d+]*(\\d+)([.,]00?)?\\D*");

  static Readback of(String wanted, String held) {
    Readback found = leniently(wanted, held);
    return found == REFORMATTED && isAnotherNumber(wanted.strip(), held) ? LOST : found;
  }

  /** As {@link #of}, for a field that held {@code before}: "Lisbon" is not a form of "Lis". */
  static Readback of(String wanted, String held, String before) {
    Readback found = of(wanted, held);
    boolean reverted = held.equals(before) && !wanted.isBlank() && differs(wanted.strip(), held);
    return found == REFORMATTED && reverted ? LOST : found;
  }

  /** Whether nothing of the text is missing from a field that may hold more. */
  static boolean keeps(String text, String held) {
    return held.contains(text) || leniently(text, held) != LOST;
  }

  /**
   * Whether a list that shows {@code held} may mean the option: by a code, or by part of its label.
   */
  static boolean mayStandFor(String label, String held) {
    List<String> words = wordsOf(held);
    boolean code = held.codePoints().noneMatch(Character::isLowerCase);
    return !held.isBlank()
        && (code
            || wordsOf(label).stream().anyMatch(words::contains)
            || isSubsequence(String.join("", words), label.toLowerCase(Locale.ROOT)));
  }

  /** 50 holds the 5 that was put in, but is a limit that the page imposed. */
  private static boolean isAnotherNumber(String wanted, String held) {
    Matcher number = WHOLE_NUMBER.matcher(held);
    return wanted.matches("\\d{1,6}")
        && number.matches()
        && !held.replaceAll("\\D", "").equals(wanted)
        && !new BigInteger(number.group(1)).equals(new BigInteger(wanted));
  }

  /** Whether the two differ in their letters or in numeric value, and not just in form. */
  private static boolean differs(String wanted, String held) {
    if (!String.join("", wordsOf(wanted)).equals(String.join("", wordsOf(held)))) {
      return true;
    }
    if (wanted.matches("-?\\d+(\\.\\d+)?") && AMOUNT.matcher(held).matches()) {
      // A separator before the last one or two digits is a decimal one in any locale.
      String amount = held.replaceAll("[.,](?=.*[.,]\\d{1,2}\\D*$)", "");
      boolean fraction = amount.matches(".*[.,]\\d{1,2}\\D*");
      return fraction
          ? !reads(new BigDecimal(wanted), numberIn(amount).replace(',', '.'))
          : !holdsNumber(new BigDecimal(wanted), held);
    }
    // A telephone mask puts its country's code in front.
    String national = held.replaceFirst("^\\+\\d{1,3}\\D", "");
    return !digitsOf(wanted).equals(digitsOf(held))
        && !digitsOf(wanted).equals(digitsOf(national))
        && !numbersOf(wanted).equals(numbersOf(held));
  }

  private static String digitsOf(String text) {
    return text.replaceAll("\\D", "");
  }

  private static List<BigInteger> numbersOf(String text) {
    return NUMBER.matcher(text).results().map(each -> new BigInteger(each.group())).toList();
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
    String number = numberIn(held);
    return reads(wanted, number.replace(",", ""))
        || reads(wanted, number.replace(".", "").replace(',', '.'));
  }

  private static String numberIn(String text) {
    return text.replace('−', '-').replaceAll("[^\\d.,-]", "");
  }

  private static boolean reads(BigDecimal wanted, String reading) {
    return reading.matches("-?\\d+(\\.\\d+)?") && new BigDecimal(reading).compareTo(wanted) == 0;
  }

  private static boolean isSubsequence(String needed, String held) {
    int found = 0;
    for (int i = 0; i < held.length() && found < needed.length(); i++) {
      found += held.charAt(i) == needed.charAt(found) ? 1 : 0;
    }
    return found == needed.length();
  }
}
