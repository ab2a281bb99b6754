package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.AMBIGUOUS;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static dev.bridle.base.ErrorCode.NOT_VISIBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Contract.ABOVE_THE_PORT)
class ReadTest extends Contract {
  private static final String PRODUCTS =
      """
      <ul><li><a href=tea>Tea</a> <b>3.50</b> <input value=2></li><li><a href=jam>Jam</a></li></ul>
      """;

  @Test
  void writesEachSampleAsItsMarkdown() throws IOException {
    List<String> names;
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/pages/markdown"))) {
      names =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".html"))
              .toList();
    }
    assertThat(names).isNotEmpty();
    var softly = new SoftAssertions();
    for (String name : names) {
      site.resource(name, "pages/markdown/" + name);
      agent.call("navigate", "url", site.url(name));
      softly
          .assertThat(agent.call("read"))
          .as(name)
          .isEqualTo(Site.resourceText("pages/markdown/" + name.replace(".html", ".md")).strip());
    }
    softly.assertAll();
  }

  @Test
  void readsEveryFormat() {
    open(
        "<nav>Menu</nav><main><p id=p>A <b>bold</b> word<span hidden>!</span></p><input id=i value=old></main><script>i.value = 'new'</script>");

    assertThat(agent.call("read")).contains("A **bold** word").doesNotContain("Menu");
    assertThat(agent.call("read", "format", "text")).contains("Menu\nA bold word\n");
    assertThat(agent.call("read", "format", "html"))
        .startsWith("<html")
        .contains("<nav>Menu</nav>");
    assertThat(read("#p", "html"))
        .isEqualTo("<p id=\"p\">A <b>bold</b> word<span hidden=\"\">!</span></p>");
    assertThat(read("#i", "value")).isEqualTo("new");
    assertThat(agent.refused(INVALID_ARGUMENT, "read", "target", "#p", "format", "value"))
        .contains("value");
    agent.refused(NOT_VISIBLE, "read", "target", "css=span");
  }

  @Test
  void readsAttributesEveryMatchAndRows() {
    open("<meta name=version content=7>" + PRODUCTS);

    assertThat(agent.call("read", "target", "css=meta[name=version]", "attribute", "content"))
        .isEqualTo("7");
    assertThat(agent.call("read", "target", "css=ul", "attribute", "id"))
        .isEqualTo("(no such attribute)");
    assertThat(agent.call("read", "target", "css=a", "attribute", "href", "all", true))
        .isEqualTo("2 matches:\ntea\njam");
    assertThat(
            agent
                .call(
                    "read",
                    "target",
                    "css=li",
                    "all",
                    true,
                    "fields",
                    "{\"name\":\"a\",\"price\":\"b\",\"count\":\"input\"}")
                .lines())
        .containsExactly(
            "2 matches:",
            "{\"name\":\"Tea\",\"price\":\"3.50\",\"count\":\"2\"}",
            "{\"name\":\"Jam\",\"price\":null,\"count\":null}");
    agent.refused(AMBIGUOUS, "read", "target", "css=li");
    agent.refused(NOT_FOUND, "read", "target", "css=table");
  }

  @Test
  void readsFramesAndShadowRootsInTheirPlaces() {
    site.page("inner", "<p>Framed");
    open(
        "<p>Before</p><iframe src={OTHER}/inner></iframe><div id=host><template shadowrootmode=closed><p>Shaded</p></template></div><p>After</p>");

    for (String format : List.of("markdown", "text")) {
      assertThat(agent.call("read", "format", format))
          .containsSubsequence("Before", "Framed", "Shaded", "After");
    }
    assertThat(read("#host", "html"))
        .startsWith("<div id=\"host\"><template")
        .contains("<p>Shaded</p>");
  }

  @Test
  void zeroCharactersInAValueAreNotTakenForAFrame() {
    open("<p id=p></p><script>p.title = 'a\\x001\\x00b'; p.textContent = 'c\\x001\\x00d'</script>");

    assertThat(agent.call("read", "target", "#p", "attribute", "title")).matches("a.1.b");
    for (String format : List.of("markdown", "text", "html")) {
      assertThat(read("#p", format)).containsPattern("c.?1.?d");
    }
  }

  @Test
  void masksPasswordsInEveryFormat() {
    open(
        "<form><input id=p type=password aria-label=Password value={TOKEN}><div><template shadowrootmode=open><input type=password value={TOKEN}></template></div></form>");

    for (String format : List.of("markdown", "text", "html")) {
      agent.call("read", "format", format);
      read("css=form", format);
      agent.call("read", "format", format, "fields", Map.of("password", "#p"));
    }
    assertThat(read("#p", "value")).isEqualTo("••••");
    agent.call("read", "target", "#p", "attribute", "VALUE");
    assertThat(agent.replies()).noneMatch(reply -> reply.contains(site.token()));
  }

  private String read(String target, String format) {
    return agent.call("read", "target", target, "format", format);
  }
}
