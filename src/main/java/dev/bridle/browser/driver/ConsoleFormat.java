package dev.bridle.browser.driver;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins the arguments of a console call, of which the first may have places for the others. */
public final class ConsoleFormat {
  private static final Pattern PLACEHOLDER = Pattern.compile("%[sdifoOc]");

  private ConsoleFormat() {}

  public static String join(List<String> arguments) {
    Deque<String> values = new ArrayDeque<>(arguments);
    if (!values.isEmpty()) {
      values.addFirst(substitute(values.removeFirst(), values));
    }
    return String.join(" ", values);
  }

  private static String substitute(String format, Deque<String> values) {
    return PLACEHOLDER
        .matcher(format)
        .replaceAll(found -> {
          String value = values.isEmpty() ? found.group() : values.removeFirst();
          return found.group().equals("%c") ? "" : Matcher.quoteReplacement(value);
        });
  }
}
