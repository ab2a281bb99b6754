package dev.bridle.page.read;

import dev.bridle.base.Json;
import dev.bridle.text.Foreign;
import dev.bridle.text.Texts;
import dev.bridle.text.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A snapshot as the YAML that Playwright's clients read: {@code - button "Save" [ref=e4]}. */
public final class AriaYaml {
  private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final Pattern STATE =
      Pattern.compile(
          "value=("
              + QUOTED
              + ")|options=\\[(?:"
              + QUOTED
              + ",?)*+](?: and \\d+ more)?|(?:"
              + QUOTED
              + "|[^ \"])++");
  private static final Pattern WORDS = Pattern.compile(QUOTED);

  /** What YAML would take for something other than plain text. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          ": |:$| #|^[\\s\\p{Punct}\\d]|\\s$|[\\p{Cc}\\u2028\\u2029\\uFEFF]|^(?i:true|false|yes|no|on|off|null|y|n|)$");

  private AriaYaml() {}

  /** In reading order. Past the budget, in tokens, a comment counts the lines that are left out. */
  public static String of(Snapshot snapshot, int budget) {
    List<Line> lines = snapshot.lines();
    var text = new StringJoiner("\n");
    Deque<Integer> parents = new ArrayDeque<>();
    int left = budget;
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i).masked();
      while (!parents.isEmpty() && parents.peek() >= line.depth()) {
        parents.pop();
      }
      boolean holds =
          line.kind() != Line.Kind.TEXT
              && line.kind() != Line.Kind.HEADING
              && line.kind() != Line.Kind.CONTROL
              && i + 1 < lines.size()
              && lines.get(i + 1).depth() > line.depth();
      String entry = entry(line, holds, "  ".repeat(parents.size()));
      left -= Tokens.estimate(entry) + 1;
      if (left < 0) {
        text.add(
            "# Cut here, with "
                + Texts.count(lines.size() - i, "line")
                + " left. Selectors reach them.");
        break;
      }
      text.add(entry);
      if (holds) {
        parents.push(line.depth());
      }
    }
    return Foreign.plain(text.toString());
  }

  private static String entry(Line line, boolean holds, String indent) {
    if (line.kind() == Line.Kind.TEXT) {
      return indent
          + "- text: "
          + (SPECIAL.matcher(line.head()).find() ? Json.quote(line.head()) : line.head());
    }
    long level = line.lead().chars().filter(mark -> mark == '#').count();
    var key =
        new StringBuilder(
            line.kind() == Line.Kind.HEADING ? "heading " + Json.quote(line.head()) : line.head());
    if (level > 0) {
      key.append(" [level=").append(level).append(']');
    }
    String value = "";
    List<String> options = List.of();
    for (Matcher state = STATE.matcher(line.state());
        line.kind() != Line.Kind.FRAME && state.find(); ) {
      if (state.group(1) != null) {
        value = state.group(1);
      } else if (state.group().startsWith("options=")) {
        options = WORDS.matcher(state.group()).results().map(MatchResult::group).toList();
      } else {
        key.append(" [").append(state.group()).append(']');
      }
    }
    if (line.element() != null) {
      key.append(" [ref=e").append(line.element().ref()).append(']');
    }
    var entry = new StringBuilder(indent + "- " + key(key.toString()));
    entry.append(holds || !options.isEmpty() ? ":" : value.isEmpty() ? "" : ": " + value);
    for (String option : options) {
      entry
          .append('\n')
          .append(indent)
          .append("  - ")
          .append(key("option " + option + (option.equals(value) ? " [selected]" : "")));
    }
    return entry.toString();
  }

  private static String key(String text) {
    return SPECIAL.matcher(text).find() ? "'" + text.replace("'", "''") + "'" : text;
  }
}
