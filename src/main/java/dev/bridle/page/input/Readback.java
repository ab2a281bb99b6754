package dev.bridle.page.input;

import java.math.BigDecimal;
import java.util.Locale;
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

  static Readback of(String wanted, String held) {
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
