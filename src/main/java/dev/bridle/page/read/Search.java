package dev.bridle.page.read;

import dev.bridle.base.Json;
import dev.bridle.page.read.Line.Kind;
import dev.bridle.text.Concealed;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** Finds words in a snapshot, and gives the rows or paragraphs that hold them, in their context. */
public final class Search {
  /** Lines {@code from} up to {@code to}: one row, item or paragraph. */
  private record Unit(int from, int to) {}

  /** What was found, and in how many places. */
  public record Result(Prose prose, int matches) {}

  /** With more matches than this, the lines around each would drown them. */
  private static final int FEW = 10;

  private static final int LONGEST_NEIGHBOUR = 160;

  private Search() {}

  public static Result in(Snapshot snapshot, String words, boolean interactive) {
    List<Line> lines =
        Concealed.any() ? snapshot.lines().stream().map(Line::masked).toList() : snapshot.lines();
    String wanted = Concealed.mask(words).strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
    List<Unit> matches = new ArrayList<>();
    var shown = new BitSet();
    int heading = -1;
    int group = -1;
    for (int from = 0, to; from < lines.size(); from = to) {
      for (to = from + 1; to < lines.size() && lines.get(to).joined(); ) {
        to++;
      }
      Line first = lines.get(from);
      group = group >= 0 && first.depth() <= lines.get(group).depth() ? -1 : group;
      if (holds(lines.subList(from, to), wanted)) {
        matches.add(new Unit(from, to));
        shown.set(from, to);
        shown.set(Math.max(heading, 0), Math.max(heading + 1, 0));
        shown.set(Math.max(group, 0), Math.max(group + 1, 0));
      }
      heading = first.lead().contains("#") ? from : heading;
      group = first.kind() == Kind.GROUP || first.kind() == Kind.FRAME ? from : group;
    }
    if (matches.size() <= FEW) {
      matches.forEach(unit -> showNeighbours(lines, unit, shown));
    }
    String summary =
        (matches.size() == 1 ? "1 match" : matches.size() + " matches")
            + " for "
            + Texts.quote(words);
    Prose prose = Prose.of(summary + (matches.isEmpty() ? "." : ":"));
    int previous = -1;
    for (int i = shown.nextSetBit(0); i >= 0; previous = i, i = shown.nextSetBit(i + 1)) {
      Line line = lines.get(i);
      if (previous >= 0 && i > previous + 1) {
        prose.line("…");
      }
      String printed =
          interactive && line.kind() == Kind.TEXT && !holds(List.of(line), wanted)
              ? ""
              : line.printed();
      if (line.joined()) {
        prose.joinedLine(printed);
      } else {
        prose.line(printed);
      }
    }
    return new Result(prose, matches.size());
  }

  /** A label and its value, or a title and its button, are often blocks side by side. */
  private static void showNeighbours(List<Line> lines, Unit unit, BitSet shown) {
    if (lines.get(unit.from()).lead().contains("-")) {
      return;
    }
    for (int i : new int[] {unit.from() - 1, unit.to(), unit.to() + 1}) {
      if (i >= 0 && i < lines.size() && lines.get(i).head().length() <= LONGEST_NEIGHBOUR) {
        shown.set(i);
      }
    }
  }

  /** The words may run from text into a link and out again, or be a line as it is printed. */
  private static boolean holds(List<Line> unit, String wanted) {
    var asRead = new StringBuilder();
    var asPrinted = new StringBuilder();
    for (Line line : unit) {
      int name = line.element() == null ? -1 : line.head().indexOf('"');
      String quoted = name < 0 ? "" : line.head().substring(name);
      String text =
          quoted.contains("\\") ? Json.parse(quoted).asString() : quoted.replace("\"", "");
      asRead.append(line.element() == null ? line.head().replace(" \\@", " @") : text).append('\n');
      asPrinted.append(line.element() == null ? "" : line.head() + " " + line.state()).append('\n');
    }
    boolean printedForm = wanted.contains("\"");
    return runsThrough(asRead.toString().toLowerCase(Locale.ROOT), wanted)
        || unit.stream()
            .anyMatch(line ->
                line.state().contains("\"")
                    && line.state().toLowerCase(Locale.ROOT).contains(wanted))
        || (printedForm && asPrinted.toString().toLowerCase(Locale.ROOT).contains(wanted));
  }

  /** Where one line ends and the next starts, the page may have had a space or none. */
  private static boolean runsThrough(String lines, String wanted) {
    for (int start = 0; start < lines.length(); start++) {
      int matched = 0;
      for (int at = start; at < lines.length() && matched < wanted.length(); at++) {
        boolean between = lines.charAt(at) == '\n';
        if (wanted.charAt(matched) == (between ? ' ' : lines.charAt(at))) {
          matched++;
        } else if (!between) {
          break;
        }
      }
      if (matched == wanted.length()) {
        return true;
      }
    }
    return false;
  }
}
