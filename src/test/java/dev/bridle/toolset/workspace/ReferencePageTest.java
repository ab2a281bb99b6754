package dev.bridle.toolset.workspace;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.server.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Generates the reference page below its marker line, from every operation that there is. */
class ReferencePageTest {
  private static final Path PAGE = Path.of("docs/workspace-tools.md");
  private static final String REGENERATE =
      "./mvnw -Dquick -Dregenerate -Dtest=ReferencePageTest test";
  private static final String MARKER = "<!-- Generated from here on, by: " + REGENERATE + " -->\n";

  @Test
  void isCurrent() throws IOException {
    String text = Files.readString(PAGE);
    assertThat(text).contains(MARKER);
    String current =
        text.substring(0, text.indexOf(MARKER))
            + MARKER
            + Operations.ALL.stream()
                .map(each -> "[%s](#%<s)".formatted(each.offered().name()))
                .collect(joining(" · ", "\n", "\n"))
            + Operations.ALL.stream().map(ReferencePageTest::describe).collect(joining());
    if (System.getProperty("regenerate") != null) {
      Files.writeString(PAGE, current);
    }
    assertThat(PAGE).as("%s is out of date. Run: %s", PAGE, REGENERATE).hasContent(current);
  }

  private static String describe(Described<?> operation) {
    Offered offered = operation.offered();
    String ways =
        Stream.of(
                offered.uri().isEmpty() ? "" : "Resource `" + offered.uri() + "`",
                offered.route().isEmpty() ? "" : "`" + offered.route() + "`",
                List.of(offered.traits()).contains(Tool.Trait.READ_ONLY) ? "read-only" : "",
                offered.step() ? "can be a flow's step" : "")
            .filter(way -> !way.isEmpty())
            .collect(joining(" · "));
    ObjectNode result = operation.outputSchema();
    // The page's opening describes these once.
    result.withObjectProperty("properties").remove(List.of("notes", "page", "site_data"));
    if (offered.needs() == Offered.Needs.PAGE) {
      result.withObjectProperty("properties").remove(List.of("url", "title", "dialog"));
    }
    return "\n## %s\n\n%s\n\n%s\n%s%s"
        .formatted(
            offered.name(),
            offered.summary(),
            ways,
            table("Argument", operation.inputSchema()),
            table("Result", result));
  }

  private static String table(String heading, JsonNode schema) {
    String rows = rows("", schema, heading.equals("Argument")).collect(joining());
    return rows.isEmpty() ? "" : "\n| " + heading + " | Type | Meaning |\n|---|---|---|\n" + rows;
  }

  private static Stream<String> rows(String prefix, JsonNode schema, boolean arguments) {
    List<String> required = schema.path("required").valueStream().map(JsonNode::asString).toList();
    return schema
        .path("properties")
        .propertyStream()
        .flatMap(member -> {
          String name = prefix + member.getKey();
          JsonNode type = member.getValue();
          String row =
              "| `%s`%s | %s | %s%s |\n"
                  .formatted(
                      name,
                      arguments && required.contains(member.getKey()) ? " (required)" : "",
                      type.has("enum")
                          ? type.path("enum")
                              .valueStream()
                              .map(JsonNode::asString)
                              .collect(joining("`, `", "`", "`"))
                          : type.path("type").asString("any"),
                      type.path("description").asString("").replace("|", "\\|"),
                      type.has("default") ? " Default: `" + type.path("default") + "`." : "");
          Stream<String> inner =
              type.at("/properties/xpath").isObject()
                  ? Stream.empty()
                  : Stream.concat(
                      rows(name + ".", type, arguments),
                      rows(name + "[].", type.path("items"), arguments));
          return Stream.concat(Stream.of(row), inner);
        });
  }
}
