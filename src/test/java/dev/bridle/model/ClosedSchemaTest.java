package dev.bridle.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class ClosedSchemaTest {
  @Test
  void closesEveryObjectAndDropsBoundsButNoPropertyOfTheirName() {
    var schema =
        (ObjectNode)
            Json.parse(
                """
                {"properties": {
                   "minimum": {"minimum": 1},
                   "format": {"anyOf": [{"format": "date"}, {"format": "iri", "maxLength": 9}]},
                   "rows": {"minItems": 3, "items": {"properties": {"a": {"$ref": "#/$defs/a"}}}}},
                 "$defs": {"a": {"properties": {"b": {"const": {"maximum": 2}}}}}}
                """);
    ObjectNode before = schema.deepCopy();

    assertThat(ClosedSchema.of(schema))
        .isEqualTo(
            Json.parse(
                """
                {"additionalProperties": false,
                 "properties": {
                   "minimum": {},
                   "format": {"anyOf": [{"format": "date"}, {}]},
                   "rows": {"minItems": 1, "items": {
                     "additionalProperties": false, "properties": {"a": {"$ref": "#/$defs/a"}}}}},
                 "$defs": {"a": {
                   "additionalProperties": false, "properties": {"b": {"const": {"maximum": 2}}}}}}
                """));
    assertThat(schema).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type': 'object'}",
        "{'properties': {'a': true}, 'required': ['b']}",
        "{'properties': {'a': true}, 'additionalProperties': true}",
        "{'properties': {'a': true}, 'allOf': [{'properties': {'b': true}}]}",
        "{'properties': {'a': true}, 'anyOf': [{'properties': {'b': true}}]}",
        "{'properties': {'a': true}, 'oneOf': [{'properties': {'b': true}}]}"
      })
  void leavesOpenAnObjectThatHasOtherKeys(String text) {
    var schema = (ObjectNode) Json.parse(text.replace('\'', '"'));

    assertThat(ClosedSchema.of(schema)).isEqualTo(schema);
  }
}
