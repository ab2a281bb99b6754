package dev.bridle.config;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code .env} file. It serves other programs too, so what is not understood is passed over. */
final class DotEnv {
  private static final int MOST_KIB = 256;

  /** Quotes may span lines, and then what looks like an assignment within them is none. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          """
          (?mix) ^[\\ \\t]*+ (?:(?:export|set)[\\ \\t]++|\\$env:)? ([\\w.-]++) [\\ \\t]*+ (?:=|:[\\ \\t]) [\\ \\t]*+
          (?: (?: "([^"]*+)" | '([^']*+)' | `([^`]*+)` | [“‘]([^”’\\n]*+)[”’] ) ;?[\\ \\t]*+ (?:\\#.*+)?$ | (.*+) )
          """);

  private static final Pattern COMMENT = Pattern.compile("(?:^|[ \\t])#");

  private DotEnv() {}

  /** By names in upper case. The last of one name wins. */
  static Map<String, String> read(Path file) {
    String text =
        new TextFile(file, "file", "Correct it, or start in another directory.")
            .readLoosely(MOST_KIB);
    Map<String, String> values = new HashMap<>();
    for (Matcher line = ASSIGNMENT.matcher(text); line.find(); ) {
      values.put(line.group(1).toUpperCase(Locale.ROOT), value(line));
    }
    return values;
  }

  private static String value(Matcher line) {
    for (int quoted = 2; quoted < line.groupCount(); quoted++) {
      if (line.group(quoted) != null) {
        return line.group(quoted);
      }
    }
    return COMMENT.split(line.group(line.groupCount()), 2)[0].strip();
  }
}
