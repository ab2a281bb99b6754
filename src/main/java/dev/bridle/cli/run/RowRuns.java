package dev.bridle.cli.run;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.WholeFiles;
import dev.bridle.flow.Flow;
import dev.bridle.flow.Junit;
import dev.bridle.flow.rows.Progression;
import dev.bridle.flow.rows.Row;
import dev.bridle.flow.rows.RowResults;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs a flow for each row of a data file. A row that fails stops no other. */
record RowRuns(Stage stage, Flow flow, RunOptions options, List<Row> rows) {
  Stage.Ending run(Supplier<FlowRuns> starter) throws IOException {
    Path results = options.results();
    Progression progression = results == null ? null : new Progression(results, options.resume());
    List<String> keys = Progression.keysOf(rows);
    Map<Integer, ObjectNode> ended = new ConcurrentSkipListMap<>();
    Queue<Integer> waiting = new ConcurrentLinkedQueue<>();
    for (int i = 0; i < rows.size(); i++) {
      Optional<ObjectNode> earlier =
          progression == null ? Optional.empty() : progression.reportOf(keys.get(i));
      if (earlier.isPresent()) {
        ended.put(i, RowResults.of(rows.get(i), earlier.get()));
      } else {
        waiting.add(i);
      }
    }
    FlowRuns runs = starter.get();
    IntStream.rangeClosed(1, options.parallel())
        .mapToObj(lane ->
            CompletableFuture.runAsync(
                () -> {
                  for (Integer next = waiting.poll();
                      next != null && !runs.isCancelled();
                      next = waiting.poll()) {
                    ObjectNode report = attempt(runs, lane, rows.get(next));
                    if (progression != null) {
                      progression.add(
                          keys.get(next), report.deepCopy().retain("status", "ms", "results"));
                    }
                    ObjectNode result = RowResults.of(rows.get(next), report);
                    ended.put(next, result);
                    stage
                        .progress()
                        .accept(
                            "%d/%d line %d: %s"
                                .formatted(
                                    ended.size(),
                                    rows.size(),
                                    rows.get(next).line(),
                                    failureOf(result).orElse("ok")));
                  }
                },
                Thread::startVirtualThread))
        .toList()
        .forEach(CompletableFuture::join);
    Stage.Ending ending = ending(List.copyOf(ended.values()));
    if (results != null && progression != null) {
      WholeFiles.write(
          results, Texts.wellFormed(RowResults.text(results, List.copyOf(ended.values()))));
      if (ending.passed()) {
        progression.finish();
      }
    }
    return ending;
  }

  private static ObjectNode attempt(FlowRuns runs, int lane, Row row) {
    try {
      return runs.run(lane, row.params(), _ -> {}).report();
    } catch (Failure e) {
      return Json.object()
          .put("status", "failed")
          .put("error", Concealed.mask(e.text()))
          .set("results", Json.object());
    }
  }

  private Stage.Ending ending(List<ObjectNode> results) {
    long passed = results.stream().filter(row -> !row.has("error")).count();
    ObjectNode report =
        Json.object()
            .put("flow", flow.name())
            .put("status", passed == rows.size() ? "ok" : "failed");
    report
        .put("rows_total", rows.size())
        .put("rows_passed", passed)
        .putArray("rows")
        .addAll(results);
    return new Stage.Ending(
        report,
        passed == rows.size(),
        results.stream()
            .map(row ->
                new Junit.Case(
                    "line " + row.path("line").asInt(),
                    row.path("ms").asLong(),
                    failureOf(row).orElse(null),
                    false))
            .toList());
  }

  private static Optional<String> failureOf(JsonNode row) {
    return Optional.of(
            (row.has("failed_step") ? "step " + row.path("failed_step").asInt() + ": " : "")
                + row.path("error").asString(""))
        .filter(_ -> row.has("error"));
  }
}
