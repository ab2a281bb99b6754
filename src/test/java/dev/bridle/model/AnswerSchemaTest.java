package dev.bridle.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.testing.Site;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class AnswerSchemaTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'items': {'$ref': '#/$defs/n'}, '$defs': {'n': {'type': 'integer'}}}",
        "{'items': {'format': 'date'}}",
        "{'$schema': 'http://json-schema.org/draft-07/schema#', 'items': [{'type': 'integer'}]}",
        "{'$schema': 'http://json-schema.org/draft-07/schema', 'items': {'type': 'integer'}}",
        "{'$schema': 'https://json-schema.org/draft/2020-12/schema', 'items': {'pattern': '^a'}}"
      })
  void readsTheDraftsThatGeneratorsWrite(String json) {
    assertThat(schema(json).problems(Json.parse("[1]"))).isEmpty();
    assertThat(schema(json).problems(Json.parse("[\"x\"]")))
        .singleElement()
        .asString()
        .startsWith("$[0]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type': 'strng'}",
        "{'required': 'price'}",
        "{'$ref': '#/$defs/missing'}",
        "{'$ref': '#'}",
        "{'properties': {'a': {'items': {'pattern': '('}}}}"
      })
  void refusesWhatIsNoSchema(String json) {
    assertThatThrownBy(() -> schema(json))
        .isInstanceOf(Failure.class)
        .hasMessageStartingWith("The schema cannot be used");
  }

  @Test
  void fetchesNothing() {
    var fetched = new AtomicBoolean();
    try (var site = new Site().handle("schema", _ -> fetched.set(true))) {
      for (String form :
          new String[] {
            "{'$ref': '%s'}", "{'$schema': '%s'}", "{'allOf': [{'$id': 'urn:a', '$schema': '%s'}]}"
          }) {
        assertThatThrownBy(() -> schema(form.replace("%s", site.url("schema"))))
            .isInstanceOf(Failure.class);
      }
    }
    assertThat(fetched).isFalse();
  }

  @Test
  void boundsPatternsAndReferences() {
    AnswerSchema backtracking = schema("{'pattern': '^(.*a){25}$'}");
    assertThatThrownBy(() -> backtracking.problems(Json.orNull("a".repeat(60) + "!")))
        .hasMessageContaining("takes too long");

    var doubling = new StringBuilder("{'$ref': '#/$defs/0', '$defs': {'40': {}");
    for (int i = 0; i < 40; i++) {
      String next = "{'$ref': '#/$defs/" + (i + 1) + "'}";
      doubling.append(", '%d': {'allOf': [%s, %s]}".formatted(i, next, next));
    }
    assertThatThrownBy(() -> schema(doubling + "}}")).isInstanceOf(Failure.class);
  }

  private static AnswerSchema schema(String json) {
    return new AnswerSchema((ObjectNode) Json.parse(json.replace('\'', '"')));
  }
}
