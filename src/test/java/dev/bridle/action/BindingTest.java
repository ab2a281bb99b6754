package dev.bridle.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.catalogue.AllActions;
import dev.bridle.cli.Wiring;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.text.RealTokens;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** No browser can start here, so arguments that are accepted end in BROWSER_LOST. */
public class BindingTest {
  private static final JsonNode ODD_VALUES =
      Json.parse(
          """
          [null, "", " ", "x", "@", "@99999999999999999999", "css=", "\\u0000", "\\ud83d", "[", "{}", "[]",
           "null", "[null]", true, 0, -1, 1.5, 1e300, 99999999999999999999, [], [null], [[]], [1], ["x"], [{}], {},
           {"a": null}, {"a": {}}, {"": ""}, [{"tool": "x"}], [{"tool": "click", "args": []}],
           [{"tool": "tabs", "args": {"workspace": {}}}], "%s"]
          """
              .formatted("long ".repeat(5000)));

  /** Arguments with which each tool gets past its checks. */
  private static final JsonNode SOUND =
      Json.parse(
          """
          {"navigate": {"url": "about:blank"}, "click": {"target": "a"}, "fill": {"target": "a", "value": "v"},
           "type": {"text": "t"}, "press": {"key": "a"}, "hover": {"target": "a"}, "scroll": {"direction": "down"},
           "drag": {"target": "a", "to": "b"}, "upload": {"target": "a", "text": "t"}, "expect": {"text": "t"},
           "evaluate": {"script": "1"}, "dialog": {"action": "accept"}, "batch": {"steps": [{"tool": "tabs"}]},
           "extract": {"target": "a"}, "frame": {"index": 0}, "assert": {"script": "true"},
           "session": {"action": "set"}, "flow": {"action": "list"}, "handoff": {"reason": "r"}, "collect": {"target": "a"},
           "compare": {"target": "a", "test": {"is": "equals", "text": "t"}}, "pause": {"ms": 0},
           "await": {"pattern": "a"}, "set_range": {"target": "a", "value": 1},
           "click_at": {"target": "a"}, "reveal": {"target": "a", "controls": "b"}, "touch": {"target": "a"}}
          """);

  public record Typed(
      @Doc("A number.") int delayMs,
      @Doc("A truth.") boolean on,
      @Doc("A list.") List<String> keys,
      @Doc("An object.") ObjectNode map,
      @Doc("A text.") String text) {}

  @TempDir private Path directory;
  private Toolset toolset;

  @BeforeEach
  void open() {
    toolset =
        Wiring.toolset(
            Settings.defaults()
                .with(Keys.DATA_DIR, directory)
                .with(Keys.BROWSER_PATH, directory.resolve("none")));
  }

  @AfterEach
  void close() {
    toolset.close();
  }

  static Stream<String> tools() {
    return AllActions.catalogue().all().stream().map(definition -> definition.spec().name());
  }

  @Test
  void everyTypeMayComeAsText() {
    Typed typed =
        Shape.of(Typed.class)
            .read(
                Json.parse(
                    """
                    {"delay_ms": " 20 ", "on": "True", "keys": "[\\"a\\",\\"b\\"]", "map": "{\\"a\\":1}", "text": 12}
                    """));

    assertThat(typed)
        .isEqualTo(new Typed(20, true, List.of("a", "b"), Json.object().put("a", 1), "12"));
  }

  @ParameterizedTest
  @MethodSource("tools")
  void noValueOfAnyParameterIsAFaultOfOursOrGetsAnOverlongReply(String tool) {
    for (String name :
        AllActions.catalogue().get(tool).inputSchema().path("properties").propertyNames()) {
      for (JsonNode value : ODD_VALUES) {
        for (ObjectNode rest : List.of(Json.object(), sound(tool))) {
          String text = textOf(tool, rest.set(name, value));
          String what = "%s %s=%.60s".formatted(tool, name, value);
          assertThat(text).as(what).isNotBlank().doesNotStartWith("INTERNAL");
          assertThat(RealTokens.count(text)).as(what).isLessThanOrEqualTo(2000);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("tools")
  void aMissingParameterIsNamed(String tool) {
    assertThat(textOf(tool, sound(tool))).doesNotStartWith("INVALID_ARGUMENT");
    for (JsonNode required : AllActions.catalogue().get(tool).inputSchema().path("required")) {
      assertThat(textOf(tool, sound(tool).putNull(required.asString())))
          .startsWith("INVALID_ARGUMENT: " + required.asString() + " is missing.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fill     | {"target":"a","secret":"s.p","value":1} | INVALID_ARGUMENT | secret
          session  | {"action":"close","profile":"work"}     | INVALID_ARGUMENT | profile
          session  | {"width":500}                           | INVALID_ARGUMENT | open and set
          session  | {"headed":true}                         | INVALID_ARGUMENT | open and set
          session  | {"action":"set","fresh":true}           | INVALID_ARGUMENT | fresh is for open
          snapshot | {"max_tokens":5}                        | INVALID_ARGUMENT | from 100 to 100000
          snapshot | {"interactive":"perhaps"}               | INVALID_ARGUMENT | true or false
          read     | {"format":"pdf"}                        | INVALID_ARGUMENT | markdown, text, html, value
          tabs     | {"workspace":"../other"}                | INVALID_ARGUMENT | not a workspace name
          batch    | {"steps":[{"tool":"batch"}]}            | INVALID_ARGUMENT | cannot hold a batch
          navigate | {"url":"about:blank"}                   | BROWSER_LOST     | --browser-path
          """)
  void aRefusalSaysWhatIsWrong(String tool, String arguments, ErrorCode code, String words) {
    var call = new ToolCall(tool, (ObjectNode) Json.parse(arguments), Caller.local(directory));

    assertThat(catchThrowableOfType(Failure.class, () -> toolset.call(call)))
        .hasMessageContaining(words)
        .returns(code, Failure::code);
  }

  @Test
  void unknownArgumentsAreIgnoredAndNamed() {
    assertThat(textOf("tabs", Json.object().put("toolCallId", "1").put("chatInput", "hi")))
        .contains("No tab is open.", "Ignored", "\"toolCallId\", \"chatInput\"");
  }

  private static ObjectNode sound(String tool) {
    return SOUND.path(tool) instanceof ObjectNode arguments ? arguments.deepCopy() : Json.object();
  }

  private String textOf(String tool, ObjectNode arguments) {
    try {
      return toolset.call(new ToolCall(tool, arguments, Caller.local(directory))).text();
    } catch (Failure e) {
      return e.text();
    }
  }
}
