package dev.bridle.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.browser.bidi.Gap;
import dev.bridle.config.Keys;
import dev.bridle.config.PlainVariables;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Generates the part of each reference page that lies below its marker line. */
class ReferencePagesTest {
  private static final String REGENERATE =
      "./mvnw -Dquick -Dregenerate -Dtest=ReferencePagesTest test";
  private static final String MARKER = "<!-- Generated from here on, by: " + REGENERATE + " -->\n";

  @Test
  void theSettingsPageIsCurrent() throws IOException {
    assertCurrent(
        "docs/settings.md",
        "\n## All settings\n\n"
            + table(
                "Key, flag, variable | Default | Meaning",
                Keys.all().stream().map(key -> describe(key)))
            + "\n## Plain variables\n\nThe workspace toolset and Bridle's image read [these too](deployment.md#variables).\n\n"
            + table(
                "Key | Variable | Flag",
                PlainVariables.KEYS.stream().map(ReferencePagesTest::plain)));
  }

  @Test
  void theToolsPageIsCurrent() throws IOException {
    try (Toolset toolset = Wiring.toolset(Settings.defaults())) {
      List<Tool> tools = toolset.tools();
      assertCurrent(
          "docs/tools.md",
          "\n"
              + tools.stream()
                  .map(tool -> "[%s](#%<s)".formatted(tool.name()))
                  .collect(joining(" · ", "", "\n"))
              + tools.stream().map(ReferencePagesTest::describe).collect(joining())
              + "\n## Error codes\n\n"
              + table(
                  "Code | Meaning",
                  Arrays.stream(ErrorCode.values()).map(e -> row(code(e.name()), e.meaning()))));
    }
  }

  @Test
  void theListOfWhatFirefoxCannotDoIsCurrent() throws IOException {
    Stream<String> rows =
        Arrays.stream(Gap.values()).map(gap -> row(gap.what(), gap.why(), gap.instead()));
    assertCurrent("docs/browsers.md", "\n" + table("Firefox cannot | Because | Instead", rows));
  }

  @Test
  void theListOfWhatTheAttachedBrowserCannotDoIsCurrent() throws IOException {
    Stream<String> rows =
        Arrays.stream(dev.bridle.browser.extension.Gap.values())
            .map(gap -> row(gap.what(), gap.why(), gap.instead()));
    assertCurrent("docs/attached.md", "\n" + table("It cannot | Because | Instead", rows));
  }

  private static void assertCurrent(String page, String generated) throws IOException {
    Path file = Path.of(page);
    String text = Files.readString(file);
    assertThat(text).contains(MARKER);
    String current = text.substring(0, text.indexOf(MARKER)) + MARKER + generated;
    if (System.getProperty("regenerate") != null) {
      Files.writeString(file, current);
    }
    assertThat(file).as("%s is out of date. Run: %s", page, REGENERATE).hasContent(current);
  }

  private static String describe(Setting<?> setting) {
    String fallback =
        setting.equals(Keys.DATA_DIR) || setting.equals(Keys.CONFIG_FILE)
            ? "[see above](#default-places)"
            : Settings.defaults().text(setting).map(ReferencePagesTest::code).orElse("");
    return row(
        names(setting), fallback, setting.doc() + " Allowed: " + setting.type().allowed() + ".");
  }

  private static String plain(String key) {
    return row(
        code(key), code(PlainVariables.nameOf(key)), code("--" + key.replaceAll("[._]", "-")));
  }

  private static String describe(Tool tool) {
    JsonNode input = tool.input();
    List<String> required = input.path("required").valueStream().map(JsonNode::asString).toList();
    Stream<String> arguments =
        input
            .path("properties")
            .propertyStream()
            .map(entry ->
                row(
                    code(entry.getKey()) + (required.contains(entry.getKey()) ? " (required)" : ""),
                    type(entry.getValue()),
                    entry.getValue().path("description").asString("")));
    String positionals =
        tool.positional().stream()
            .map(name ->
                (required.contains(name) ? " %s" : " [%s]")
                    .formatted(name.toUpperCase(Locale.ROOT)))
            .collect(joining());
    String traits =
        tool.traits().stream()
            .sorted()
            .map(trait -> " · " + trait.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .collect(joining());
    String fields =
        tool.output().path("properties").propertyNames().stream()
            .map(name -> ", " + code(name))
            .collect(joining());
    return "\n## %s\n\n%s\n\n`bridle %s%s`%s\n\n%s\nREST reply: `text`%s.\n"
        .formatted(
            tool.name(),
            tool.description(),
            tool.name(),
            positionals,
            traits,
            table("Argument | Type | Meaning", arguments),
            fields);
  }

  private static String type(JsonNode schema) {
    if (schema.has("enum")) {
      return schema.path("enum").valueStream().map(v -> code(v.asString())).collect(joining(", "));
    }
    JsonNode type = schema.path("type");
    return type.isArray()
        ? type.valueStream().map(JsonNode::asString).collect(joining(" or "))
        : type.stringValue("any");
  }

  private static String names(Setting<?> setting) {
    return Stream.of(setting.names(), setting.flags(), setting.variables())
        .filter(names -> !names.isEmpty())
        .map(names -> names.stream().map(ReferencePagesTest::code).collect(joining(", ")))
        .collect(joining("<br>"));
  }

  private static String table(String heading, Stream<String> rows) {
    return "| %s |\n|%s|\n%s"
        .formatted(heading, heading.replaceAll("[^|]+", "---"), rows.collect(joining()));
  }

  private static String row(String... cells) {
    return Arrays.stream(cells)
        .map(cell -> cell.replace("|", "\\|").replace('\n', ' '))
        .collect(joining(" | ", "| ", " |\n"));
  }

  private static String code(String text) {
    return text.isEmpty() ? "" : "`" + text + "`";
  }
}
