package dev.bridle.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.catalogue.AllActions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Names are public: changing one breaks callers. */
class CatalogueTest {
  /** Each tool and its parameters; a star marks those that are required. */
  private static final String PROMISED =
      """
      navigate url* wait_until
      snapshot target find interactive
      read target format attribute all fields hidden instruction schema model temperature
      click target x y button count modifiers glide
      fill target value secret submit fields literal
      type text* target delay_ms clear verify
      press key* target
      hover target* glide
      scroll target direction amount
      drag target* to by_x by_y glide clamp
      upload target* file path text content filename
      expect text gone target state url script
      screenshot target full_page annotate format path filename save quality
      pdf format landscape background path filename
      evaluate script* target
      dialog action* text
      tabs action tab url
      logs kind filter id
      batch steps*
      session action browser profile headed width height record fresh options
      flow action* name steps params from_step to_step description parameters timeout as_tool verbose update
      handoff reason* wait cancel
      """;

  /** Few callers need these, so they cost a model's prompt nothing. */
  private static final Map<String, List<String>> UNLISTED =
      Map.ofEntries(
          Map.entry("handoff", List.of("cancel")),
          Map.entry("screenshot", List.of("filename", "save", "quality")),
          Map.entry("pdf", List.of("filename")),
          Map.entry("navigate", List.of("wait_until")),
          Map.entry("read", List.of("hidden", "instruction", "schema", "model", "temperature")),
          Map.entry("evaluate", List.of("target")),
          Map.entry("click", List.of("glide")),
          Map.entry("hover", List.of("glide")),
          Map.entry("fill", List.of("literal")),
          Map.entry("type", List.of("clear", "verify")),
          Map.entry("drag", List.of("glide", "clamp")),
          Map.entry(
              "flow",
              List.of(
                  "to_step",
                  "description",
                  "parameters",
                  "timeout",
                  "as_tool",
                  "verbose",
                  "update")));

  private final Catalogue catalogue = AllActions.catalogue();

  @Test
  void listsExactlyThePromisedToolsAndParameters() {
    Map<String, List<String>> promised = new LinkedHashMap<>();
    for (String line : PROMISED.lines().toList()) {
      var words = new ArrayList<>(List.of(line.split(" ")));
      words.addAll(List.of("cursor", "max_tokens", "timeout_ms", "workspace", "confirmed"));
      promised.put(words.removeFirst(), words);
    }

    assertThat(
            catalogue.all().stream()
                .map(Definition::spec)
                .filter(spec -> !spec.optIn())
                .map(ActionSpec::name))
        .containsExactlyElementsOf(promised.keySet());
    promised.forEach((tool, parameters) ->
        assertThat(parameters(catalogue.get(tool).inputSchema()))
            .as(tool)
            .containsExactlyInAnyOrderElementsOf(parameters));
  }

  @Test
  void theBriefSchemaLeavesOutOnlyWhatIsRareAndPagingWhereRepliesAreShort() {
    assertThat(catalogue.all())
        .allSatisfy(definition -> {
          var expected = new ArrayList<>(parameters(definition.inputSchema()));
          expected.remove("confirmed");
          expected.removeAll(UNLISTED.getOrDefault(definition.spec().name(), List.of()));
          if (!List.of(
                  "snapshot",
                  "read",
                  "logs",
                  "files",
                  "logins",
                  "controls",
                  "capture",
                  "collect",
                  "outline",
                  "extract",
                  "tree",
                  "locate",
                  "source")
              .contains(definition.spec().name())) {
            expected.removeAll(List.of("cursor", "max_tokens"));
          }
          assertThat(parameters(definition.briefSchema())).isEqualTo(expected);
        });
  }

  @Test
  void schemasAreFlatAndEveryParameterHasOneType() {
    assertThat(catalogue.all())
        .allSatisfy(definition -> {
          for (JsonNode schema : List.of(definition.inputSchema(), definition.briefSchema())) {
            assertThat(schema.toString())
                .doesNotContain("$ref", "$schema", "oneOf", "anyOf", "allOf");
            assertThat(schema.path("properties").values())
                .allMatch(property -> property.path("type").isString());
          }
        });
  }

  private static List<String> parameters(JsonNode schema) {
    List<String> required = schema.path("required").valueStream().map(JsonNode::asString).toList();
    return schema.path("properties").propertyNames().stream()
        .map(name -> required.contains(name) ? name + "*" : name)
        .toList();
  }
}
