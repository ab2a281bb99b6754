package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.ToolResult;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Control;
import dev.bridle.testing.Site;
import dev.bridle.text.RealTokens;
import io.javalin.http.ContentType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Large pages that were not written for us: Python's documentation, or the HTML files under {@code
 * -Dpages=FOLDER}. What they show is worked out by the page itself, with none of our code.
 */
@Tag(Contract.ABOVE_THE_PORT)
class RealPagesTest extends Contract {
  private static final int BUDGET = Settings.defaults().get(Keys.MAX_TOKENS);
  private static final int MOST_PAGES = 40;
  private static final Pattern FOLD =
      Pattern.compile(".* @\\d+.* folded: .*|\\(\\d+ more folded\\)");

  private final Path root = pages();

  @BeforeEach
  void needThePages() {
    Assumptions.assumeTrue(Files.isDirectory(root), "Debian's python3-doc is not installed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "library/functions.html", "py-modindex.html"})
  void nothingIsLostOrRepeated(String name) throws IOException {
    serve();
    check(name);
  }

  @Test
  @Tag("full")
  void nothingIsLostOrRepeatedOnManyPages() throws IOException {
    List<String> names = serve().stream().filter(name -> name.endsWith(".html")).sorted().toList();
    int step = Math.ceilDiv(names.size(), Integer.getInteger("pages.most", MOST_PAGES));

    assertThat(names).isNotEmpty();
    var softly = new SoftAssertions();
    for (int i = 0; i < names.size(); i += step) {
      String name = names.get(i);
      softly.check(() -> check(name));
    }
    softly.assertAll();
  }

  private static Path pages() {
    String given = System.getProperty("pages");
    return given != null
        ? Path.of(given)
        : IntStream.range(9, 30)
            .mapToObj(minor -> Path.of("/usr/share/doc/python3." + minor + "/html"))
            .filter(Files::isDirectory)
            .findFirst()
            .orElse(Path.of("/usr/share/doc/python3/html"));
  }

  private void check(String name) {
    agent.call("navigate", "url", site.url(name), "timeout_ms", 120_000);
    List<String> snapshot = follow("snapshot");
    List<String> markdown = follow("read");
    JsonNode truth =
        agent
            .fields(
                "evaluate", "script", Site.resourceText("pages/truth.js"), "timeout_ms", 120_000)
            .path("result");

    List<String> lines =
        snapshot.stream()
            .flatMap(String::lines)
            .filter(line -> !FOLD.matcher(line).matches())
            .toList();
    List<Control> controls = Control.in(String.join("\n", lines));
    List<Control> links =
        controls.stream().filter(control -> control.role().equals("link")).toList();
    assertThat(controls).extracting(Control::ref).as(name).doesNotHaveDuplicates();
    assertThat(links.size()).as("links of %s", name).isEqualTo(truth.path("links").size());
    Map<String, Integer> unseen = new TreeMap<>();
    truth.path("links").forEach(text -> unseen.merge(letters(text.asString()), 1, Integer::sum));
    // Long names are shortened, and links with no text are named by other means.
    unseen.keySet().removeIf(text -> text.isEmpty() || text.length() > 100);
    links.forEach(link ->
        unseen.computeIfPresent(letters(link.name()), (_, count) -> count > 1 ? count - 1 : null));
    assertThat(unseen).as("links missing from %s", name).isEmpty();

    String shown =
        letters(lines.stream().map(RealPagesTest::wordsOf).collect(Collectors.joining()));
    String all = letters(truth.path("text").asString());
    List<String> paragraphs =
        truth
            .path("paragraphs")
            .valueStream()
            .map(text -> letters(text.asString()))
            .filter(text -> text.length() >= 30)
            .toList();
    assertThat(
            paragraphs.stream()
                .filter(text -> occurrences(text, shown) != occurrences(text, all))
                .limit(3))
        .as("paragraphs lost or repeated in %s", name)
        .isEmpty();
    String read =
        letters(
            String.join("", markdown)
                .replaceAll("]\\((?:<[^>]*>|(?:[^()\\s]|\\([^()\\s]*\\))*+)\\)|<br>", ""));
    assertThat(
            truth
                .path("mainParagraphs")
                .valueStream()
                .map(text -> letters(text.asString()))
                .filter(text -> !read.contains(text))
                .limit(3))
        .as("paragraphs missing from the Markdown of %s", name)
        .isEmpty();
    System.out.printf(
        "%s: %d links, %d paragraphs, %d + %d replies, the largest of %d tokens%n",
        name,
        links.size(),
        paragraphs.size(),
        snapshot.size(),
        markdown.size(),
        Stream.concat(snapshot.stream(), markdown.stream())
            .mapToInt(RealTokens::count)
            .max()
            .orElseThrow());
  }

  /** Every reply that the tool's cursors lead to, less the notice that it was cut. */
  private List<String> follow(String tool) {
    List<String> parts = new ArrayList<>();
    ToolResult part = agent.result(tool, "timeout_ms", 120_000);
    while (true) {
      assertThat(RealTokens.count(part.text())).as(part.text()).isLessThanOrEqualTo(BUDGET);
      if (!part.fields().has("cursor")) {
        parts.add(part.text());
        return parts;
      }
      parts.add(part.text().substring(0, part.text().lastIndexOf('\n')));
      part = agent.result(tool, "cursor", part.fields().path("cursor").asString());
    }
  }

  /** The policy keeps the pages from reaching any other host. */
  private List<String> serve() throws IOException {
    try (Stream<Path> files = Files.walk(root.toRealPath())) {
      Path real = root.toRealPath();
      List<String> names =
          files.filter(Files::isRegularFile).map(file -> real.relativize(file).toString()).toList();
      for (String name : names) {
        ContentType type =
            ContentType.contentTypeByExtension(name.substring(name.lastIndexOf('.') + 1));
        site.handle(
            name,
            request ->
                request
                    .header(
                        "Content-Security-Policy",
                        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:")
                    .contentType(type == null ? ContentType.APPLICATION_OCTET_STREAM : type)
                    .result(Files.readAllBytes(real.resolve(name))));
      }
      return names;
    }
  }

  private static String wordsOf(String line) {
    return Control.in(line).stream()
        .map(Control::name)
        .findFirst()
        .orElse(line.replaceAll("\\[img [^\\]]*]", ""));
  }

  private static String letters(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]+", "").toLowerCase(Locale.ROOT);
  }

  private static int occurrences(String part, String whole) {
    int count = 0;
    for (int at = whole.indexOf(part); at >= 0; at = whole.indexOf(part, at + 1)) {
      count++;
    }
    return count;
  }
}
