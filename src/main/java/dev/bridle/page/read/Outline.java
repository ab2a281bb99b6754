package dev.bridle.page.read;

import dev.bridle.page.read.Line.Kind;
import dev.bridle.page.read.Line.Zone;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import dev.bridle.text.Tokens;
import java.util.Comparator;
import java.util.List;

/** Lays a snapshot out for a reader with a budget. */
public final class Outline {
  /** About what a ref, and the line break after it, cost. */
  private static final int REF_TOKENS = 4;

  /** Room for what a reply says before the page. */
  private static final int HEADING_TOKENS = 80;

  private Outline() {}

  /**
   * In reading order if it fits. If not, what matters most comes first, and navigation is folded.
   */
  public static Prose of(Snapshot snapshot, boolean interactive, int budget) {
    List<Line> lines =
        snapshot.lines().stream().filter(line -> !interactive || line.kind() != Kind.TEXT).toList();
    boolean fits = fits(lines, budget - HEADING_TOKENS);
    List<Line> ordered =
        fits ? lines : lines.stream().sorted(Comparator.comparing(Line::zone)).toList();
    var prose = new Prose();
    if (snapshot.behindModal()) {
      prose.line("(The rest of the page is behind a modal dialog.)");
    } else if (ordered.isEmpty()) {
      prose.line(interactive ? "(Nothing to act on.)" : "(Nothing to see.)");
    }
    int foldedUntil = 0;
    for (int i = 0; i < ordered.size(); i++) {
      Line line = ordered.get(i);
      if (!fits
          && i >= foldedUntil
          && line.zone() == Zone.SURROUNDINGS
          && line.kind() == Kind.GROUP) {
        foldedUntil = endOfGroup(ordered, i);
        prose.fold(line.bare() + " folded: " + contents(ordered.subList(i + 1, foldedUntil)));
      }
      if (line.joined() && !interactive) {
        prose.joinedLine(line.printed());
      } else {
        prose.line(line.printed());
      }
    }
    return prose;
  }

  private static boolean fits(List<Line> lines, int budget) {
    int left = budget;
    for (int i = 0; i < lines.size() && left >= 0; i++) {
      Line line = lines.get(i);
      left -=
          Tokens.estimate(line.lead() + line.head() + line.state())
              + (line.element() == null ? 1 : REF_TOKENS);
    }
    return left >= 0;
  }

  private static int endOfGroup(List<Line> lines, int group) {
    int end = group + 1;
    while (end < lines.size() && lines.get(end).depth() > lines.get(group).depth()) {
      end++;
    }
    return end;
  }

  private static String contents(List<Line> lines) {
    long controls = lines.stream().filter(line -> line.kind() == Kind.CONTROL).count();
    long links =
        lines.stream()
            .filter(line -> line.kind() == Kind.CONTROL && line.head().startsWith("link"))
            .count();
    if (controls == 0) {
      return Texts.count(lines.size(), "line");
    }
    return Texts.count(links, "link")
        + (controls > links ? ", " + Texts.count(controls - links, "other control") : "");
  }
}
