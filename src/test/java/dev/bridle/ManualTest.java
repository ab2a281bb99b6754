package dev.bridle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the manual points at exists. */
class ManualTest {
  private static final Path README = Path.of("README.md");
  private static final Pattern LINK = Pattern.compile("]\\((?![a-z]+:)([^)#\\s]*)(?:#([^)]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
  private static final Pattern TEST = Pattern.compile("`(\\w+Test)#(\\w+)`");

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : Stream.concat(Stream.of(README), pages().stream()).toList()) {
      for (MatchResult link : find(LINK, page)) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(page + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(find(LINK, README)).map(link -> Path.of(link.group(1))).containsAll(pages());
  }

  @Test
  void eachPromiseOfTheThreatModelNamesATest() throws IOException {
    List<Path> sources;
    try (Stream<Path> files = Files.walk(Path.of("src/test/java"))) {
      sources = files.toList();
    }
    assertThat(find(TEST, Path.of("docs/threat-model.md")))
        .isNotEmpty()
        .allSatisfy(test ->
            assertThat(sources)
                .as(test.group())
                .filteredOn(source -> source.endsWith(test.group(1) + ".java"))
                .anySatisfy(source ->
                    assertThat(Files.readString(source)).contains(" " + test.group(2) + "(")));
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("docs"))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return find(HEADING, page).stream()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<MatchResult> find(Pattern pattern, Path page) throws IOException {
    String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\\n]*]\\([^`\\n]*`", "");
    return pattern.matcher(prose).results().toList();
  }
}
