package dev.bridle.toolset.authoring.workflow;

import dev.bridle.flow.rows.Csv;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lays out all that was extracted as one table: lists side by side, and single values in each row.
 */
final class Table {
  private Table() {}

  static String csv(ObjectNode data) {
    int height =
        data.valueStream().filter(JsonNode::isArray).mapToInt(JsonNode::size).max().orElse(0);
    int rows = data.valueStream().allMatch(JsonNode::isArray) ? height : Math.max(1, height);
    Map<String, List<String>> columns = new LinkedHashMap<>();
    data.forEachEntry((name, value) -> {
      List<JsonNode> items =
          IntStream.range(0, rows)
              .mapToObj(row -> value.isArray() ? value.path(row) : value)
              .toList();
      if (value.isEmpty()
          || !items.stream().allMatch(item -> item.isObject() || item.isMissingNode())) {
        columns.put(name, items.stream().map(Table::cell).toList());
        return;
      }
      items.stream()
          .flatMap(item -> item.propertyNames().stream())
          .distinct()
          .forEach(field ->
              columns.put(
                  columns.containsKey(field) || data.has(field) ? name + "." + field : field,
                  items.stream().map(item -> cell(item.path(field))).toList()));
    });
    var text = new StringBuilder(Csv.line(List.copyOf(columns.keySet())));
    for (int row = 0; row < rows; row++) {
      int at = row;
      text.append(Csv.line(columns.values().stream().map(column -> column.get(at)).toList()));
    }
    return text.toString();
  }

  private static String cell(JsonNode value) {
    return value.isMissingNode() || value.isNull() ? "" : Filters.textOf(value);
  }
}
