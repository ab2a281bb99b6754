package dev.bridle.flow.rows;

import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What came of each row: its line and cells, how it ended, and its results. */
public final class RowResults {
  private RowResults() {}

  public static ObjectNode of(Row row, JsonNode report) {
    ObjectNode json =
        Json.object().put("line", row.line()).set("row", Concealed.maskData(row.cells()));
    json.set("status", report.path("status"))
        .put("ms", report.path("ms").asLong(0))
        .set("results", report.path("results"));
    if (report.has("failed_step")) {
      JsonNode step = report.path("steps").path(report.path("steps").size() - 1);
      json.set("failed_step", step.path("n")).set("error", step.path("error"));
    }
    Stream.of("error", "screenshot")
        .filter(report::has)
        .forEach(key -> json.set(key, report.path(key)));
    return json;
  }

  /** As CSV, JSON Lines or JSON, by the file's ending. */
  public static String text(Path file, List<ObjectNode> rows) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".csv")) {
      return csv(rows);
    }
    return name.endsWith(".jsonl")
        ? rows.stream().map(row -> Json.text(row) + "\n").collect(Collectors.joining())
        : Json.pretty(Json.array().addAll(rows));
  }

  private static String csv(List<ObjectNode> rows) {
    List<String> given = namesIn(rows, "row");
    List<String> results = namesIn(rows, "results");
    List<String> own = List.of("status", "failed_step", "error");
    List<String> header = new ArrayList<>(given);
    own.forEach(name -> header.add(header.contains(name) ? "run_" + name : name));
    results.forEach(name -> header.add(header.contains(name) ? "result_" + name : name));
    // Without the mark, Excel misreads all that is not ASCII.
    var text = new StringBuilder("\uFEFF").append(Csv.line(header));
    for (ObjectNode row : rows) {
      text.append(
          Csv.line(
              Stream.of(
                      given.stream().map(row.path("row")::path),
                      own.stream().map(row::path),
                      results.stream().map(row.path("results")::path))
                  .flatMap(Function.identity())
                  .map(value ->
                      value.isContainer()
                          ? Json.text(value)
                          : value.isNull() ? "" : value.asString(""))
                  .toList()));
    }
    return text.toString();
  }

  private static List<String> namesIn(List<ObjectNode> rows, String part) {
    return rows.stream()
        .flatMap(row -> row.path(part).propertyNames().stream())
        .distinct()
        .toList();
  }
}
