package dev.bridle.text;

import java.util.BitSet;
import java.util.List;

/** Cuts one text into pages that each keep to a budget. */
final class Pager {
  /** Room for the line that says that a page was cut. */
  private static final int NOTICE_TOKENS = 20;

  /** Room for the line that says that a page was not cut, though it looks so. */
  private static final int END_TOKENS = 4;

  /** The text from where the page was asked for, and where the next starts: -1 after the last. */
  record Page(String text, int next) {}

  private final String text;
  private final BitSet joints;
  private final List<Prose.Fold> folds;

  Pager(Prose prose) {
    this.text = Texts.wellFormed(prose.toString());
    this.joints = prose.joints();
    this.folds = prose.folds();
  }

  int length() {
    return text.length();
  }

  Page page(int from, int budget) {
    if (end(from, budget - END_TOKENS) == text.length()) {
      return new Page(slice(from, text.length()), -1);
    }
    int room = budget - NOTICE_TOKENS;
    int foldRoom = from == 0 ? Math.min(Tokens.estimate(folds(0, room / 4)), room / 4) : 0;
    int end = end(from, room - foldRoom);
    String page = slice(from, end) + folds(end, foldRoom);
    return new Page(page, text.charAt(end) == '\n' ? end + 1 : end);
  }

  /** What stood in the middle of a line must not pass for a line of ours once it starts a page. */
  private String slice(int from, int to) {
    if (from == 0 || text.charAt(from - 1) == '\n') {
      return text.substring(from, to);
    }
    int newline = text.indexOf('\n', from);
    int lineEnd = newline < 0 ? to : Math.min(newline, to);
    return Foreign.line(text.substring(from, lineEnd)) + text.substring(lineEnd, to);
  }

  /** Prefers to end between rows, then between lines, then between words. */
  private int end(int from, int budget) {
    int left = budget;
    int lineEnd = -1;
    int unitEnd = -1;
    for (int start = from; ; start = lineEnd + 1) {
      int newline = text.indexOf('\n', start);
      int end = newline < 0 ? text.length() : newline;
      // No token is longer than this, so a huge line need not be measured to the end.
      int cost = end - start > 8L * budget ? budget + 1 : Tokens.estimate(text, start, end) + 1;
      if (cost > left) {
        if (lineEnd <= from || (cost > budget && left > budget / 2)) {
          return endWithin(start, end, left);
        }
        return unitEnd > from ? unitEnd : lineEnd;
      }
      if (newline < 0) {
        return end;
      }
      left -= cost;
      lineEnd = end;
      unitEnd = joints.get(end) ? unitEnd : end;
    }
  }

  private int endWithin(int start, int end, int budget) {
    int fits = start + 1;
    int tooFar = (int) Math.min(end, start + 8L * budget);
    while (tooFar - fits > 1) {
      int middle = (fits + tooFar) >>> 1;
      if (Tokens.estimate(text, start, middle) <= budget) {
        fits = middle;
      } else {
        tooFar = middle;
      }
    }
    int space = text.lastIndexOf(' ', fits);
    if (space > (start + fits) / 2) {
      return space;
    }
    return Character.isLowSurrogate(text.charAt(fits)) ? fits - 1 : fits;
  }

  /** The summaries of the parts from {@code offset} on, as many as there is room for. */
  private String folds(int offset, int budget) {
    List<Prose.Fold> unseen = folds.stream().filter(fold -> fold.offset() >= offset).toList();
    var lines = new StringBuilder();
    for (int i = 0; i < unseen.size(); i++) {
      String line = "\n" + Texts.wellFormed(unseen.get(i).summary());
      String rest = i + 1 < unseen.size() ? more(unseen.size() - i - 1) : "";
      if (Tokens.estimate(lines + line + rest) > budget) {
        return i == 0 ? "" : lines + more(unseen.size() - i);
      }
      lines.append(line);
    }
    return lines.toString();
  }

  private static String more(int count) {
    return "\n(" + count + " more folded)";
  }
}
