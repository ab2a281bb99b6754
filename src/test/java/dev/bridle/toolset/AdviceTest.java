package dev.bridle.toolset;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class AdviceTest {
  @Test
  void theLongerOfTwoOverlappingPhrasesWins() {
    var shortestFirst =
        new TreeMap<>(Map.of("Use fill", "Use write", "Use fill (all).", "Use $1."));

    assertThat(new Advice(shortestFirst).reword("Use fill (all). Use fill again."))
        .isEqualTo("Use $1. Use write again.");
  }
}
