package dev.bridle.flow.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The rows that have ended, written down as each does, so that a run can be taken up again. */
public final class Progression {
  private static final int FORMAT = 1;

  private final Path file;
  private final Map<String, ObjectNode> passed = new HashMap<>();

  /**
   * Refuses to start over where an earlier run has passed rows, as their steps would be taken
   * twice.
   */
  public Progression(Path results, boolean resume) throws IOException {
    this.file = results.resolveSibling(results.getFileName() + ".progress");
    if (Files.exists(file)) {
      // The last line may have been cut, even inside a character.
      new String(Files.readAllBytes(file), UTF_8).lines().forEach(this::take);
    }
    if (!resume && !passed.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "An earlier run for %s passed %s, and did not finish the rest."
              .formatted(results, Texts.count(passed.size(), "row")),
          "Add --resume to go on, or delete " + file + " to run every row again.");
    }
    if (resume && !Files.exists(file) && Files.exists(results)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The run for " + results + " has finished, so there is nothing to resume.",
          "Leave out --resume to run every row again.");
    }
    Files.writeString(file, "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /**
   * What tells each row from the others, wherever it is moved to: its values, and how many like it
   * came before.
   */
  public static List<String> keysOf(List<Row> rows) {
    Map<String, Integer> seen = new HashMap<>();
    return rows.stream()
        .map(row -> UUID.nameUUIDFromBytes(Json.bytes(row.identity())).toString())
        .map(digest -> digest + "/" + seen.merge(digest, 1, Integer::sum))
        .toList();
  }

  public Optional<ObjectNode> reportOf(String key) {
    return Optional.ofNullable(passed.get(key));
  }

  public synchronized void add(String key, ObjectNode report) {
    try {
      Files.writeString(
          file,
          Texts.wellFormed(
                  Json.text(
                      Json.object().put("format", FORMAT).put("row", key).set("report", report)))
              + "\n",
          StandardOpenOption.APPEND,
          StandardOpenOption.DSYNC);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every row has passed. */
  public void finish() throws IOException {
    Files.deleteIfExists(file);
  }

  private void take(String line) {
    try {
      JsonNode entry = Json.parse(line);
      if (entry.path("report") instanceof ObjectNode report
          && report.path("status").asString("").equals("ok")) {
        passed.put(entry.path("row").asString(""), report);
      }
    } catch (JacksonException _) {
      // The run was ended as it wrote this line.
    }
  }
}
