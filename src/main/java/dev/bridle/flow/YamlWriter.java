package dev.bridle.flow;

import dev.bridle.base.Json;
import java.math.BigDecimal;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a flow as people do: a line for each key of a step. It reads back as the same data. */
public final class YamlWriter {
  private static final String PLAIN =
      "(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z_][\\w.-]{0,99}";

  private YamlWriter() {}

  public static String write(Flow flow) {
    ObjectNode document = Json.object().put("format", Flow.FORMAT);
    document.setAll(flow.json().deepCopy().without("steps"));
    var text = new StringBuilder();
    document.forEachEntry((key, value) -> text.append(pair(key, value)).append('\n'));
    text.append("steps:\n");
    for (FlowStep step : flow.steps()) {
      String lead = "  - ";
      for (var member : step.json().properties()) {
        text.append(lead).append(pair(member.getKey(), member.getValue())).append('\n');
        lead = "    ";
      }
    }
    return text.toString();
  }

  /** Any value, on one line. */
  public static String inline(JsonNode value) {
    if (value.isObject()) {
      return value.properties().stream()
          .map(member -> pair(member.getKey(), member.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value.isArray()) {
      return value
          .valueStream()
          .map(YamlWriter::inline)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (value.isFloatingPointNumber()) {
      return new BigDecimal(value.asString()).toPlainString();
    }
    return value.isString() ? text(value.asString()) : Json.text(value);
  }

  private static String pair(String key, JsonNode value) {
    // YAML wants a long key announced.
    String written = text(key);
    return (written.length() > 1000 ? "? " : "") + written + ": " + inline(value);
  }

  private static String text(String text) {
    if (text.matches(PLAIN)) {
      return text;
    }
    if (text.contains("\"") && text.codePoints().allMatch(YamlWriter::survives)) {
      return "'" + text.replace("'", "''") + "'";
    }
    var quoted = new StringBuilder();
    Json.quote(text)
        .codePoints()
        .forEach(
            point -> quoted.append(survives(point) ? Character.toString(point) : escaped(point)));
    return quoted.toString();
  }

  private static String escaped(int point) {
    return (point > 0xFFFF ? "\\U%08x" : "\\u%04x").formatted(point);
  }

  /** Whether neither a parser nor an editor would change it. */
  private static boolean survives(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      case Character.SPACE_SEPARATOR -> point == ' ';
      default -> true;
    };
  }
}
