package dev.bridle.text;

import dev.bridle.base.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/**
 * Fits masks to the text that they go into. A short value may by chance be a ref's number, a role
 * or a piece of JSON, and a reply whose structure is masked is of no use and gives the value away.
 */
final class Masks {
  /** What is this long is no accident, and is masked wherever it stands. */
  private static final int LONG = 12;

  private static final Pattern STRUCTURE =
      Pattern.compile(
          "(?<=^| )@\\d{1,7}\\b|^[ +~#|!-]*+[a-z]++(?= \"| @\\d)|^#\\d+ |^\\d+\\. |^t\\d+ "
              + "|workspace://files/\\S+",
          Pattern.MULTILINE);
  private static final Pattern STEP = Pattern.compile("\\d+\\. ");

  private final String text;
  private final BitSet structure = new BitSet();

  /** The characters of JSON that lie outside its strings, the quotes included. */
  private final BitSet syntax = new BitSet();

  private int readUntil;

  private Masks(String text) {
    this.text = text;
    STRUCTURE.matcher(text).results().forEach(part -> structure.set(part.start(), part.end()));
    readUntil = readJson(0, text.length()) ? text.length() : 0;
  }

  static List<Edit> fit(String text, List<Edit> places) {
    var masks = new Masks(text);
    List<Edit> fitted = new ArrayList<>();
    places.forEach(place -> masks.fit(place, fitted));
    return Edit.merge(fitted);
  }

  private void fit(Edit place, List<Edit> fitted) {
    int from = place.from();
    int to = place.to();
    readLineAt(from);
    boolean accidental = to - from < LONG;
    if (accidental && structure.nextClearBit(from) >= to) {
      return;
    }
    if (syntax.get(from, to).isEmpty()) {
      fitted.add(new Edit(escapeAround(from)[0], escapeAround(to)[1], Concealed.MASK));
    } else if (text.substring(from, to).chars().allMatch(Masks::isOfNumber) && isInNumber(from)) {
      while (from > 0 && syntax.get(from - 1) && isOfNumber(text.charAt(from - 1))) {
        from--;
      }
      while (to < text.length() && syntax.get(to) && isOfNumber(text.charAt(to))) {
        to++;
      }
      fitted.add(new Edit(from, to, '"' + Concealed.MASK + '"'));
    } else if (!accidental) {
      fitted.add(place);
    }
  }

  /** The "e" of true and false is not a number's. */
  private boolean isInNumber(int at) {
    return text.charAt(at) != 'e' || (at > 0 && Character.isDigit(text.charAt(at - 1)));
  }

  private static boolean isOfNumber(int character) {
    return "0123456789.eE+-".indexOf(character) >= 0;
  }

  /** The bounds of the backslash escape that this boundary would split; or itself, twice. */
  private int[] escapeAround(int boundary) {
    for (int start = boundary - 1; start >= Math.max(0, boundary - 5); start--) {
      if (start + 1 < text.length() && startsEscape(start)) {
        char kind = text.charAt(start + 1);
        int end = Math.min(text.length(), start + (kind == 'u' ? 6 : kind == '\n' ? 1 : 2));
        return end > boundary ? new int[] {start, end} : new int[] {boundary, boundary};
      }
    }
    return new int[] {boundary, boundary};
  }

  private boolean startsEscape(int at) {
    int first = at;
    while (first >= 0 && text.charAt(first) == '\\') {
      first--;
    }
    return (at - first) % 2 == 1;
  }

  private void readLineAt(int at) {
    if (at >= readUntil) {
      int start = text.lastIndexOf('\n', at) + 1;
      int end = text.indexOf('\n', at + 1);
      readUntil = end < 0 ? text.length() : end;
      Matcher step = STEP.matcher(text).region(start, readUntil);
      readJson(step.lookingAt() ? step.end() : start, readUntil);
    }
  }

  /** Whether this part is a JSON object, array or string. If so, its syntax is noted. */
  private boolean readJson(int from, int to) {
    String part = text.substring(from, to).strip();
    if (part.isEmpty() || "{[\"".indexOf(part.charAt(0)) < 0) {
      return false;
    }
    try {
      Json.parse(part);
    } catch (JacksonException _) {
      return false;
    }
    boolean inString = false;
    for (int i = from; i < to; i++) {
      char character = text.charAt(i);
      if (inString && character == '\\') {
        i++;
      } else if (character == '"' || !inString) {
        syntax.set(i);
        inString ^= character == '"';
      }
    }
    return true;
  }
}
