package dev.bridle.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class CursorsTest {
  private static final String NOTICE = "\n\\(cut at \\d+%\\) cursor: \\S+$";

  private final Cursors cursors = new Cursors();

  @Property(tries = 300, seed = "1")
  void pagesKeepToTheBudgetAndAddUpToTheWhole(
      @ForAll long seed,
      @ForAll @Size(min = 1, max = 4) List<Sample> samples,
      @ForAll @IntRange(min = 100, max = 900) int budget) {
    var random = new Random(seed);
    var prose = new Prose();
    for (int i = random.nextInt(40); i >= 0; i--) {
      Sample sample = samples.get(random.nextInt(samples.size()));
      String line = sample.text(random, 1 + random.nextInt(random.nextInt(8) == 0 ? 300 : 12));
      var _ = random.nextBoolean() ? prose.line(line) : prose.joinedLine(line);
    }

    List<String> pages = follow(prose, budget);

    assertThat(pages)
        .allSatisfy(page -> assertThat(RealTokens.count(page)).isLessThanOrEqualTo(budget));
    assertAddUpTo(pages, prose.toString());
  }

  @Property(tries = 300, seed = "2")
  void anyCharactersSurvive(@ForAll @Size(max = 60) List<String> lines) {
    String text = String.join("\n", lines);

    List<String> pages = follow(Prose.of(text), 100);

    assertThat(pages)
        .allSatisfy(page -> {
          assertThat(Texts.wellFormed(page)).isEqualTo(page);
          assertThat(Tokens.estimate(page)).isLessThanOrEqualTo(100);
        });
    assertAddUpTo(pages, Texts.wellFormed(text));
  }

  @Property(tries = 100, seed = "3")
  void aRowStaysOnOnePage(@ForAll @IntRange(min = 100, max = 400) int budget) {
    var prose = new Prose();
    for (int row = 0; row < 100; row++) {
      prose.line("- Order " + row).joinedLine("  button \"Cancel\" @" + row);
    }

    assertThat(follow(prose, budget))
        .hasSizeGreaterThan(1)
        .allMatch(page -> page.startsWith("- Order"));
  }

  @Property(tries = 100, seed = "4")
  void foldsAreSummarisedOnTheFirstPageWithinTheBudget(
      @ForAll @IntRange(min = 200, max = 900) int budget) {
    var prose = Prose.of("Some text here.\n".repeat(400).strip());
    for (int i = 0; i < 50; i++) {
      prose.fold("navigation @" + i + " folded: 1 link").line("navigation @" + i);
    }

    List<String> pages = follow(prose, budget);

    assertThat(pages.getFirst()).contains("navigation @0 folded: 1 link", "more folded)");
    assertThat(RealTokens.count(pages.getFirst())).isLessThanOrEqualTo(budget);
    assertThat(pages.subList(1, pages.size())).noneMatch(page -> page.contains("folded"));
  }

  @Example
  void aCursorCanBeAskedForTwice() {
    String cursor = cursors.first(Prose.of("word ".repeat(500)), 100).cursor();

    assertThat(cursors.next(cursor, null)).isEqualTo(cursors.next("cursor: " + cursor, null));
    assertThat(cursors.next(cursor, 5000).cursor()).isNull();
  }

  @Example
  void refusesACursorThatItDidNotGiveOrHasDropped() {
    String oldest = cursors.first(Prose.of("word ".repeat(500)), 100).cursor();
    String newest = oldest;
    for (int i = 0; i < 20; i++) {
      newest = cursors.first(Prose.of("word ".repeat(500)), 100).cursor();
    }

    for (String cursor : List.of(oldest, newest + "0000", "", "x", "99999999999-1")) {
      assertThatThrownBy(() -> cursors.next(cursor, null))
          .isInstanceOf(Failure.class)
          .hasMessageContaining("Repeat the first call");
    }
  }

  @Example
  void aWholeTextNeverEndsLikeACutOne() {
    assertThat(cursors.first(Prose.of("(cut at 5%) cursor: 1-2"), 100).text()).endsWith("\n(end)");
  }

  private List<String> follow(Prose prose, int budget) {
    List<String> pages = new ArrayList<>();
    Cursors.Part part = cursors.first(prose, budget);
    for (; part.cursor() != null; part = cursors.next(part.cursor(), null)) {
      assertThat(part.text()).endsWith("cursor: " + part.cursor());
      assertThat(pages).hasSizeLessThan(5000);
      pages.add(part.text());
    }
    pages.add(part.text());
    return pages;
  }

  /** A cut between two lines takes the place of the line break. */
  private static void assertAddUpTo(List<String> pages, String whole) {
    int at = 0;
    for (String page : pages) {
      String content = page.replaceFirst(NOTICE, "");
      assertThat(whole.startsWith(content, at)).as("at %d: %s", at, content).isTrue();
      at += content.length();
      at += whole.startsWith("\n", at) ? 1 : 0;
    }
    assertThat(at).isEqualTo(whole.length());
  }
}
