package dev.bridle.toolset.zen;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Markdown, cut at its headings. */
record Sections(List<List<String>> sections) {
  private static final Pattern HEADING = Pattern.compile("#{1,6}\\s.*");
  private static final Pattern FENCE = Pattern.compile("\\s*(`{3,}|~{3,})");

  static Sections of(String markdown) {
    List<List<String>> sections = new ArrayList<>();
    String fence = "";
    for (String line : markdown.lines().toList()) {
      if (sections.isEmpty() || (fence.isEmpty() && HEADING.matcher(line).matches())) {
        sections.add(new ArrayList<>());
      }
      sections.getLast().add(line);
      Matcher mark = FENCE.matcher(line);
      if (mark.lookingAt() && mark.group(1).startsWith(fence)) {
        fence = fence.isEmpty() ? mark.group(1) : "";
      }
    }
    return new Sections(sections);
  }

  /** In any letter case. */
  Sections holding(String words) {
    String wanted = words.toLowerCase(Locale.ROOT);
    return new Sections(
        sections.stream()
            .filter(lines -> String.join("\n", lines).toLowerCase(Locale.ROOT).contains(wanted))
            .toList());
  }

  String headings() {
    return sections.stream()
        .map(List::getFirst)
        .filter(line -> HEADING.matcher(line).matches())
        .collect(Collectors.joining("\n"));
  }

  String text() {
    return sections.stream().flatMap(List::stream).collect(Collectors.joining("\n")).strip();
  }
}
