package dev.bridle.flow.rows;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.TextFile;
import dev.bridle.flow.Flow;
import dev.bridle.flow.Parameters;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads CSV or JSON Lines, however it was saved, as rows of a flow's parameters. */
public final class DataFile {
  private static final int MOST_KIB = 32 * 1024;
  private static final int MOST_ROWS = 100_000;
  private static final int MOST_PROBLEMS = 10;
  private static final Pattern DECIMAL_COMMA = Pattern.compile("-?\\d+,(\\d{1,2}|\\d{4,})");
  private static final Pattern THOUSANDS_POINT = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  private final Path file;
  private final Flow flow;
  private final Map<String, String> parameters = new HashMap<>();

  public DataFile(Path file, Flow flow) {
    this.file = file;
    this.flow = flow;
    flow.parameters()
        .path("properties")
        .propertyNames()
        .forEach(name -> parameters.put(plain(name), name));
  }

  /** Every row is checked before any runs. {@code shared} fills what a row leaves empty. */
  public List<Row> read(ObjectNode shared) {
    String text =
        new TextFile(file, "data file", "Give the path of a CSV or JSON Lines file.")
            .read(MOST_KIB)
            .replaceAll("\\A\\s*?```\\w*(?=\\n)|\\n```\\s*\\z", "");
    List<Row> rows =
        text.stripLeading().matches("(?s)(\\[\\s*)?\\{.*")
                || file.toString().matches("(?i).*\\.(nd)?jsonl?")
            ? ofJson(text)
            : ofCsv(text);
    if (rows.isEmpty() || rows.size() > MOST_ROWS) {
      throw invalid(
          "has " + (rows.isEmpty() ? "no rows." : "over " + MOST_ROWS + " rows."),
          "Give it 1 to " + MOST_ROWS + ".");
    }
    if (rows.getLast()
        .cells()
        .valueStream()
        .map(cell -> plain(cell.asString("")))
        .filter(cell -> !cell.isEmpty())
        .limit(1)
        .anyMatch(cell -> cell.matches("(grand)?totals?|sum|summe|gesamt"))) {
      throw invalid(
          "ends in a row that looks like a total, on line " + rows.getLast().line() + ".",
          "Remove it, or move it up if it is to run.");
    }
    List<String> problems = new ArrayList<>();
    boolean hasDecimalCommas =
        rows.stream().anyMatch(row -> numberLike(row, DECIMAL_COMMA).isPresent());
    for (Row row : rows) {
      Optional<String> unclear =
          hasDecimalCommas ? numberLike(row, THOUSANDS_POINT) : Optional.empty();
      if (unclear.isPresent()) {
        problems.add(
            "\n- line %d: The point in %s may part thousands, since other numbers have a decimal comma. Write it with none."
                .formatted(row.line(), unclear.get()));
        continue;
      }
      shared.forEachEntry(row.params()::putIfAbsent);
      try {
        Parameters.bind(flow, row.params());
      } catch (Failure e) {
        problems.add("\n- line " + row.line() + ": " + e.message());
      }
    }
    if (!problems.isEmpty()) {
      throw invalid(
          "has " + Texts.count(problems.size(), "wrong row") + ", so none ran:",
          problems.stream().limit(MOST_PROBLEMS).collect(Collectors.joining()));
    }
    return rows;
  }

  /** The names in the file that are no parameter, and are only copied to the results. */
  public List<String> others(List<Row> rows) {
    return rows.stream()
        .flatMap(row -> row.cells().propertyNames().stream())
        .distinct()
        .filter(name -> !parameters.containsKey(plain(name)))
        .toList();
  }

  /** A numeric parameter that the row writes in this form. */
  private Optional<String> numberLike(Row row, Pattern form) {
    JsonNode types = flow.parameters().path("properties");
    return row.params()
        .propertyStream()
        .filter(cell ->
            cell.getValue().isString() && form.matcher(cell.getValue().asString()).matches())
        .map(Map.Entry::getKey)
        .filter(name -> Parameters.isNumeric(types.path(name)))
        .findFirst();
  }

  private List<Row> ofJson(String text) {
    List<Row> rows = new ArrayList<>();
    boolean isList = text.stripLeading().startsWith("[");
    List<String> lines = isList ? List.of(text) : text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        JsonNode json = lines.get(i).isBlank() ? Json.array() : Json.parse(lines.get(i));
        for (JsonNode each : json.isArray() ? json : Json.array().add(json)) {
          if (!(each instanceof ObjectNode cells)) {
            throw invalid(
                "has something other than an object on line " + (i + 1) + ".",
                "Write one object a line.");
          }
          rows.add(rowOf(isList ? rows.size() + 1 : i + 1, cells));
        }
      } catch (JacksonException _) {
        throw invalid(
            "is not JSON" + (isList ? "." : " on line " + (i + 1) + "."),
            "Write one object a line.");
      }
    }
    return rows;
  }

  private List<Row> ofCsv(String text) {
    CsvTable table =
        CsvTable.of(text, name -> parameters.containsKey(plain(name)))
            .orElseThrow(() ->
                invalid(
                    "has no header row that names a parameter of the flow.",
                    parameters.isEmpty()
                        ? "The flow has none."
                        : "Name the columns "
                            + String.join(
                                ", ", flow.parameters().path("properties").propertyNames())
                            + "."));
    List<String> header = table.header();
    if (header.stream().map(DataFile::plain).filter(name -> !name.isEmpty()).distinct().count()
        < header.stream().filter(name -> !plain(name).isEmpty()).count()) {
      throw invalid("has two columns of the same name.", "Rename one.");
    }
    List<Row> rows = new ArrayList<>();
    table
        .rows()
        .forEach((line, values) -> {
          ObjectNode cells = Json.object();
          for (int i = 0; i < values.size(); i++) {
            if (i >= header.size() && !values.get(i).isEmpty()) {
              throw invalid(
                  "has more cells on line " + line + " than its header has.",
                  "Quote a value that holds the separator.");
            }
            if (i < header.size() && !header.get(i).isEmpty()) {
              cells.put(header.get(i), values.get(i));
            }
          }
          rows.add(rowOf(line, cells));
        });
    return rows;
  }

  private Row rowOf(int line, ObjectNode cells) {
    ObjectNode params = Json.object();
    ObjectNode identity = Json.object();
    ObjectNode shown = cells.deepCopy();
    cells.forEachEntry((column, value) -> {
      String name = parameters.get(plain(column));
      if (name != null && !value.isNull() && !value.asString("?").isEmpty()) {
        params.set(name, value);
        if (Parameters.isPassword(flow, name)) {
          shown.put(column, Concealed.MASK);
        } else {
          identity.set(name, value);
        }
      }
    });
    return new Row(line, shown, params, identity);
  }

  /** "Order No" is order_no. */
  private static String plain(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private Failure invalid(String fact, String nextStep) {
    return new Failure(ErrorCode.INVALID_ARGUMENT, "The data file " + file + " " + fact, nextStep);
  }
}
