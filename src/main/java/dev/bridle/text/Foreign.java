package dev.bridle.text;

import dev.bridle.base.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps a page's text from passing for Bridle's own. Text is left as it is unless it has the form
 * of a line of ours, and then gets a backslash, as in Markdown.
 */
public final class Foreign {
  /** Starts each note, so that a note of any wording can be told from a page's text. */
  public static final String NOTE = "[Bridle] ";

  private Foreign() {}

  /** Text of any number of lines that is shown without quotes. */
  public static String text(String text) {
    var safe = new StringBuilder(text.length());
    for (int start = 0, end; ; start = end + 1) {
      end = text.indexOf('\n', start);
      if (end < 0) {
        return safe.append(line(text.substring(start))).toString();
      }
      int last = end > start && text.charAt(end - 1) == '\r' ? end - 1 : end;
      safe.append(line(text.substring(start, last))).append('\n');
    }
  }

  /** One line that is shown without quotes. */
  public static String line(String line) {
    String safe = line;
    if (safe.indexOf('@') >= 0) {
      Matcher control = Rare.CONTROL.matcher(safe);
      if (control.lookingAt()) {
        safe = safe.substring(0, control.end()) + '\\' + safe.substring(control.end());
      }
    }
    if (safe.contains("cursor")) {
      safe = Rare.CURSOR.matcher(safe).replaceFirst("cursor\\\\:");
    }
    int first = 0;
    while (first < safe.length() && isBlank(safe.charAt(first))) {
      first++;
    }
    return Openings.OURS.matcher(safe).region(first, safe.length()).lookingAt()
        ? safe.substring(0, first) + '\\' + safe.substring(first)
        : safe;
  }

  /** Text that goes, without quotes, into a sentence of ours. */
  public static String phrase(String text) {
    String flat = text.replace("\n", "\\n");
    return flat.indexOf('@') < 0 && !flat.contains("cursor")
        ? flat
        : Rare.CURSOR
            .matcher(Rare.REF.matcher(flat).replaceAll("\\\\@"))
            .replaceFirst("cursor\\\\:");
  }

  /**
   * A whole reply, in which whatever breaks a line on some screens, steers a terminal, turns text
   * around or cannot be seen is written as JSON would escape it. Quoted names stay valid targets.
   */
  public static Prose plain(Prose reply) {
    return reply.edited(Foreign::escapes);
  }

  public static String plain(String text) {
    return Edit.apply(text, escapes(text));
  }

  private static List<Edit> escapes(String text) {
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      int flag = unit == '\uD83C' ? flagLength(text, i) : 0;
      if (flag > 0) {
        i += flag - 1;
      } else if (unit == '\uDB40' && isTag(text.codePointAt(i))) {
        edits.add(new Edit(i, i + 2, escaped(unit) + escaped(text.charAt(++i))));
      } else if (isDeceptive(unit) || (unit == '@' && followsEscapedQuote(text, i))) {
        edits.add(new Edit(i, i + 1, escaped(unit)));
      }
    }
    return edits;
  }

  private static boolean isDeceptive(char unit) {
    return unit < ' '
        ? unit != '\n' && unit != '\t'
        : (unit >= 0x7F && unit <= 0x9F)
            || (unit >= 0x2028 && unit <= 0x202E)
            || (unit >= 0x2066 && unit <= 0x2069);
  }

  /** Inside quotes, where it would look like the end of a name and a ref. */
  private static boolean followsEscapedQuote(String text, int at) {
    int before = at - 3;
    while (before >= 0 && text.charAt(before) == '\\') {
      before--;
    }
    return text.startsWith("\" ", at - 2)
        && (at - 3 - before) % 2 == 1
        && at + 1 < text.length()
        && Character.isDigit(text.charAt(at + 1));
  }

  /** Tags are invisible copies of ASCII. The flags of regions, such as Wales, use up to seven. */
  private static int flagLength(String text, int at) {
    if (text.codePointAt(at) == 0x1F3F4) {
      for (int i = at + 2; i < Math.min(text.length(), at + 16); i += 2) {
        if (text.codePointAt(i) == 0xE007F) {
          return i + 2 - at;
        } else if (!isTag(text.codePointAt(i))) {
          break;
        }
      }
    }
    return 0;
  }

  private static boolean isTag(int codePoint) {
    return codePoint >= 0xE0000 && codePoint <= 0xE007F;
  }

  private static boolean isBlank(char unit) {
    return unit == '\t'
        || Character.isSpaceChar(unit)
        || Character.getType(unit) == Character.FORMAT;
  }

  private static String escaped(char unit) {
    return "\\u" + Integer.toHexString(0x10000 | unit).substring(1);
  }

  /** How the lines begin that Bridle writes about a page or a call. */
  private static final class Openings {
    static final Pattern OURS =
        Pattern.compile(
            "(?:\\d+\\. )?(?:\\[Bridle]|(?=[A-Z]{3})(?:"
                + Arrays.stream(ErrorCode.values()).map(Enum::name).collect(Collectors.joining("|"))
                + "):|Page (?:\"|error:|[a-z]+:\\S)|Request failed: [A-Z]+ |Still busy:|Shown briefly:"
                + "|An? [a-z]+ dialog is open|A file chooser opened|Nothing changed\\.|As expected\\."
                + "|The page (?:is (?:now|no longer) covered|reformatted )|Loading [a-z]+://"
                + "|(?:Clicked|Filled|Pressed|Typed into|Dragged) [\\w-]+ [\"\\\\]"
                + "|(?:Accepted|Dismissed) the [a-z]+ dialog|(?:Downloaded|Saved) workspace:"
                + "|Step \\d+ of \\d+ \\(|Done before it:"
                + "|\\((?:cut at |end\\)|\\d+ more |The rest of the page|Nothing to ))");
  }

  /** Compiled when a page first gives cause. */
  private static final class Rare {
    private static final String BEFORE_REF = "(?=@\\p{Cf}*+e?\\d)";

    static final Pattern CONTROL =
        Pattern.compile(
            "[^\\p{L}\"]*+[\\p{L}\\p{Cf}-]++"
                + "(?:[\\h\\p{Cf}]*+\"(?:[^\"\\\\]|\\\\.)*+\"[\\h\\p{Cf}]*+|\\h[\\h\\p{Cf}]*+)"
                + BEFORE_REF);
    static final Pattern REF = Pattern.compile("(?<=^|[\\h\"\\p{Cf}])" + BEFORE_REF + "@");
    static final Pattern CURSOR = Pattern.compile("cursor:(?=\\h*+\\d++-\\d++[\\h\\p{Cf}]*+$)");
  }
}
