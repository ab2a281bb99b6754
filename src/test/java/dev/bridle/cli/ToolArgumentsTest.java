package dev.bridle.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.bridle.base.Json;
import dev.bridle.config.Given;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import dev.bridle.config.Type;
import dev.bridle.server.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.ParseResult;
import tools.jackson.databind.node.ObjectNode;

class ToolArgumentsTest {
  private static final ObjectNode SCHEMA =
      (ObjectNode)
          Json.parse(
              """
              {"required": ["target"], "properties": {
                "target": {"type": "string", "description": "100% of ${user.home}"},
                "value": {"type": ["string", "boolean"]},
                "max_tokens": {"type": "integer"},
                "cursor": {"type": "string"},
                "x": {"type": "number"},
                "headed": {"type": "boolean"},
                "browser": {"type": "string", "enum": ["chrome", "firefox"]},
                "fields": {"type": "object"},
                "modifiers": {"type": "array", "items": {"type": "string"}}}}
              """);
  private static final Tool TOOL =
      new Tool(
          "sample", "A 5% tool.", SCHEMA, SCHEMA, SCHEMA, List.of("target", "value"), Set.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @3 007                         | {"target":"@3","value":"007"}
          --value b --target=a           | {"target":"a","value":"b"}
          --cursor c1                    | {"cursor":"c1"}
          a --max-tokens 300             | {"target":"a","max_tokens":300}
          a --max_tokens=300             | {"target":"a","max_tokens":300}
          a --x -1.5                     | {"target":"a","x":-1.5}
          --headed a                     | {"target":"a","headed":true}
          a --headed=false               | {"target":"a","headed":false}
          a --fields {"@1":2}            | {"target":"a","fields":{"@1":2}}
          a --modifiers ["Alt"]          | {"target":"a","modifiers":["Alt"]}
          a --modifiers Alt,Shift        | {"target":"a","modifiers":["Alt","Shift"]}
          a --workspace w --json         | {"target":"a","workspace":"w"}
          a --value --verbose            | {"target":"a","value":"--verbose"}
          a --value=--json               | {"target":"a","value":"--json"}
          a -- --json                    | {"target":"a","value":"--json"}
          """)
  void turnsALineIntoArguments(String line, String json) {
    assertThat(Json.text(ToolArguments.read(TOOL, parse(line.split(" "))))).isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"@pom.xml", "@@x", "-5", "-hello", "- item", "---", "${user.home}", "\"q\"", ""})
  void textStaysText(String text) {
    assertThat(ToolArguments.read(TOOL, parse("a", text)).path("value").asString("?"))
        .isEqualTo(text);
    assertThat(ToolArguments.read(TOOL, parse("a", "--value", text)).path("value").asString("?"))
        .isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --json                | sample needs target
          a --sumbit            | no flag --sumbit.
          a b --auth-tokn=x     | no flag --auth-tokn.
          a b c                 | more values than it takes
          a --target b          | target was given twice
          a --x 1 --x 2         | x was given twice
          a --max-tokens lots   | --max-tokens must be a whole number
          a --max-tokens        | Missing required parameter
          a --headed=perhaps    | --headed must be true or false
          a --fields {a:1}      | --fields must be a JSON object
          a --fields [1]        | --fields must be a JSON object
          """)
  void refusesWhatItCannotRead(String line, String message) {
    assertThatThrownBy(() -> ToolArguments.read(TOOL, parse(line.split(" "))))
        .isInstanceOf(UsageError.class)
        .hasMessageContainingAll(message, "bridle sample --help");
  }

  @Test
  void aToolsArgumentWinsASharedFlagAndTheSettingKeepsItsLongOne() {
    ParseResult parsed = parse("a", "--browser", "firefox", "--headed", "--browser-headed=false");

    assertThat(Json.text(ToolArguments.read(TOOL, parsed)))
        .isEqualTo("{\"target\":\"a\",\"headed\":true,\"browser\":\"firefox\"}");
    assertThat(SettingFlags.given(parsed))
        .extracting(given -> given.setting().key(), Given::text)
        .containsExactly(tuple("browser.headed", "false"));
  }

  @Test
  void helpShowsDescriptionsAsWritten() {
    assertThat(Grammar.help(parse("--help")))
        .contains(
            "bridle sample", "A 5% tool.", "100% of ${user.home}", "One of: chrome, firefox.");
  }

  @Test
  void theQuickReaderOfSettingsAgreesWithPicocli() {
    for (Setting<?> setting : Keys.all()) {
      for (String flag : setting.flags()) {
        List<String> spaced = setting.is(Type.Kind.SWITCH) ? List.of(flag) : List.of(flag, "-1");
        for (List<String> line : List.of(spaced, List.of(flag + "=a=b"), List.of(flag + "="))) {
          List<Given> quick = new ArrayList<>();
          assertThat(SettingFlags.takeLeading(line, quick)).isEmpty();
          assertThat(SettingFlags.given(Grammar.parse(Grammar.of(Command.MCP), line)))
              .as("%s", line)
              .extracting(Given::setting, Given::text)
              .containsExactly(tuple(setting, quick.getFirst().text()));
        }
      }
    }
  }

  @Test
  void aPlainLineReadsTheSameWithoutTheParser() {
    assertThat(ToolArguments.readPlain(TOOL, List.of("@3", "'two words'")))
        .contains(ToolArguments.read(TOOL, parse("@3", "'two words'")));
    assertThat(ToolArguments.readPlain(TOOL, List.of("@3", "--help"))).isEmpty();
    assertThat(ToolArguments.readPlain(TOOL, List.of("a", "b", "c", "d"))).isEmpty();
  }

  private static ParseResult parse(String... line) {
    return Grammar.parse(Grammar.of(TOOL), List.of(line));
  }
}
