package dev.bridle.toolset;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Rewords the engine's advice, where it names tools and arguments that a toolset lacks. */
public final class Advice {
  private final List<Map.Entry<String, String>> longestFirst;

  /** By the engine's phrase, what to say in its place. Of two that overlap, the longer wins. */
  public Advice(Map<String, String> phrases) {
    this.longestFirst =
        phrases.entrySet().stream()
            .sorted(
                Map.Entry.comparingByKey(
                    Comparator.comparingInt(String::length)
                        .reversed()
                        .thenComparing(Comparator.naturalOrder())))
            .toList();
  }

  public String reword(String engines) {
    String text = engines;
    for (Map.Entry<String, String> phrase : longestFirst) {
      text = text.replace(phrase.getKey(), phrase.getValue());
    }
    return text;
  }
}
