package dev.bridle.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class FlowDocumentTest {
  private static final Vocabulary SAY =
      step ->
          SchemaCheck.ofArguments(
              Json.parse(
                  """
                  {"required": ["text"], "properties": {"text": {"type": "string"},
                   "times": {"type": "integer", "maximum": 3}}}\
                  """),
              step.args());

  private static final String GOOD =
      """
      name: greet
      parameters: {type: object, required: [who], properties: {who: {type: string}, n: {type: integer, default: 2}}}
      steps:
        - {tool: say, args: {text: "Grüß ${who}", times: "${n}"}}
      """;

  @TempDir Path folder;

  @Test
  void attemptsMayBeWrittenAsAnyWholeNumber() {
    for (String three : List.of("3", "3.0", "'3'", "{attempts: '3'}")) {
      assertThat(retried(three).steps().getFirst().attempts()).isEqualTo(3);
    }
    for (String wrong : List.of("2.5", "often", "true", "'21'", "1e30")) {
      assertThatThrownBy(() -> retried(wrong)).hasMessageContaining("retry must be");
    }
  }

  private static Flow retried(String retry) {
    FlowText text = FlowText.parse("{name: a, steps: [{tool: read, retry: " + retry + "}]}");
    return FlowCheck.check(text, _ -> List.of()).flow();
  }

  @Test
  void everyProblemIsReportedAtOnceByStepAndLine() {
    String text =
        """
        name: bad
        parameters: {type: object, properties: {pin: {type: string, writeOnly: true}}}
        steps:
          - tool: say
            args:
              text: "${nobody}"
              times: 9
          - {tool: say, args: {txet: hi}, onError: retry}
          - just words
        """;
    assertThatThrownBy(() -> FlowCheck.check(FlowText.parse(text), SAY))
        .hasMessageContainingAll(
            "7 problems",
            "line 2: The parameter pin is writeOnly",
            "step 1, line 4: ${nobody}",
            "step 1, line 7: times must be at most 3",
            "step 2, line 8: onError",
            "step 2, line 8: text is missing",
            "step 2, line 8: \"txet\" is not known",
            "step 3, line 9");
  }

  @Test
  void jsonHasLinesToo() {
    String text = "{\n\t\"steps\": [\n\t\t{\"tool\": \"say\",\n\"args\": {\"text\": 1}}]}";
    assertThatThrownBy(() -> FlowCheck.check(FlowText.parse(text), SAY))
        .hasMessageContaining("step 1, line 4: text must be of type string");
    assertThatThrownBy(() -> FlowText.parse("{\"name\": \"a\",\n\"name\": \"b\"}"))
        .hasMessageContaining("Line 2 has the key \"name\" again");
  }

  @Test
  void aFileReadsTheSameHoweverItWasSaved() throws IOException {
    Path file = folder.resolve("flow.yaml");
    Files.write(file, GOOD.replace("\n", " \r\n").getBytes(StandardCharsets.UTF_16));
    assertThat(FlowText.read(file).flow()).isEqualTo(FlowText.parse(GOOD).flow());
  }

  @Test
  void yamlLosesNoDigits() {
    var args = FlowText.parse("steps: [{args: {a: 007, b: 1.10, c: +49}}]").flow().steps();
    assertThat(args.getFirst().args().valueStream().map(value -> value.asString()))
        .containsExactly("007", "1.10", "+49");
  }

  @Test
  void anyTextSurvivesBeingStored() {
    var random = new Random(6);
    int[] points =
        "ab1 \"'\\#:{}[],-\n\r\t\u00a0\u0085\u2028\ufeff\0é😀~&*!%@".codePoints().toArray();
    Library library = Library.of(folder, Caller.OWNER, "w");
    for (int i = 0; i < 200; i++) {
      var text = new StringBuilder(i % 50 == 0 ? "x".repeat(1200) : "");
      random.ints(i % 9, 0, points.length).forEach(at -> text.appendCodePoint(points[at]));
      ObjectNode json = Json.object().put("name", "f");
      json.putArray("steps").addObject().putObject("args").put(text.toString(), text.toString());
      assertThat(library.save(new Flow(json)).read().flow().steps())
          .isEqualTo(new Flow(json).steps());
    }
  }

  @Test
  void parametersAreConvertedDefaultedAndRefused() {
    Flow flow = FlowCheck.check(FlowText.parse(GOOD), SAY).flow();
    assertThat(Parameters.bind(flow, Json.object().put("who", 7)))
        .hasToString("{\"who\":\"7\",\"n\":2}");
    assertThat(
            Parameters.bind(flow, Json.object().put("who", "a").put("n", " 3")).path("n").isInt())
        .isTrue();
    assertThatThrownBy(() -> Parameters.bind(flow, Json.object().put("x", 1).put("n", "many")))
        .hasMessageContainingAll("\"x\" is not", "who is missing", "n must be of type integer");
  }

  @Test
  void placeholdersAreFilledInOnePassAndKeepTheirType() {
    var values = (ObjectNode) Json.parse("{\"a\": \"${b}$1\", \"b\": 2, \"r\": [{\"c\": true}]}");
    assertThat(Template.fill(Json.parse("[\"${a}!\", \"${b}\", \"$${b}\", \"${r.0.c}\"]"), values))
        .hasToString("[\"${b}$1!\",2,\"${b}\",true]");
  }

  @Test
  void anOwnFlowHidesASharedOneWhichNoCallerCanChange() {
    Flow flow = FlowText.parse(GOOD).flow();
    Library.global(folder).save(flow);
    Library mine = Library.of(folder, "tenant", "w");
    assertThat(mine.get("greet").shared()).isTrue();
    assertThat(mine.delete("greet")).isFalse();
    mine.save(flow);
    assertThat(mine.list()).singleElement().matches(entry -> !entry.shared());
    assertThat(Library.of(folder, "other", "w").get("greet").shared()).isTrue();
    assertThatThrownBy(() -> Library.of(folder, Caller.OWNER, "Global").save(flow))
        .hasMessageContaining("read-only");
    assertThatThrownBy(() -> mine.get("../greet")).hasMessageContaining("not a flow name");
  }
}
