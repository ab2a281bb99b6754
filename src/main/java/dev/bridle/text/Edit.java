package dev.bridle.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Puts {@code text} in place of the characters from {@code from} up to {@code to}. */
public record Edit(int from, int to, String text) {
  /** The edits must be in order, and must not overlap. */
  public static String apply(String text, List<Edit> edits) {
    if (edits.isEmpty()) {
      return text;
    }
    var edited = new StringBuilder();
    int done = 0;
    for (Edit edit : edits) {
      edited.append(text, done, edit.from).append(edit.text);
      done = edit.to;
    }
    return edited.append(text, done, text.length()).toString();
  }

  /** In order, with those that overlap made one, which has the text of the first. */
  public static List<Edit> merge(List<Edit> edits) {
    List<Edit> merged = new ArrayList<>();
    for (Edit edit : edits.stream().sorted(Comparator.comparingInt(Edit::from)).toList()) {
      if (merged.isEmpty() || merged.getLast().to <= edit.from) {
        merged.add(edit);
      } else {
        Edit last = merged.removeLast();
        merged.add(new Edit(last.from, Math.max(last.to, edit.to), last.text));
      }
    }
    return merged;
  }
}
