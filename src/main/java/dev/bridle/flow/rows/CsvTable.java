package dev.bridle.flow.rows;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The table in a CSV text. Its header is the row that names the most of what is looked for, which
 * also tells the separator and passes over a title.
 *
 * @param rows by their lines, without empty ones and repeats of the header
 */
record CsvTable(List<String> header, SequencedMap<Integer, List<String>> rows) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int LATEST_HEADER = 30;

  private record Header(char separator, long line, List<String> names, long known) {}

  static Optional<CsvTable> of(String text, Predicate<String> isKnown) {
    Header best = null;
    String start = text.lines().limit(LATEST_HEADER).collect(Collectors.joining("\n"));
    for (char separator : SEPARATORS) {
      for (CsvRecord row : records(start, separator, true)) {
        List<String> names = cellsOf(row);
        long known = names.stream().filter(isKnown).count();
        if (known > 0
            && (best == null
                || known > best.known()
                || (known == best.known()
                    && row.getStartingLineNumber() == best.line()
                    && names.size() > best.names().size()))) {
          best = new Header(separator, row.getStartingLineNumber(), names, known);
        }
      }
    }
    return Optional.ofNullable(best).map(header -> below(header, text));
  }

  private static CsvTable below(Header header, String text) {
    SequencedMap<Integer, List<String>> rows = new LinkedHashMap<>();
    for (CsvRecord row : records(text, header.separator(), false)) {
      List<String> cells = cellsOf(row);
      if (row.getStartingLineNumber() > header.line()
          && !cells.equals(header.names())
          && !cells.stream().allMatch(String::isEmpty)) {
        rows.put((int) row.getStartingLineNumber(), cells);
      }
    }
    return new CsvTable(header.names(), rows);
  }

  /** With {@code asFarAsItGoes}, a fault ends the list: the separator may be the wrong one. */
  private static List<CsvRecord> records(String text, char separator, boolean asFarAsItGoes) {
    List<CsvRecord> records = new ArrayList<>();
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .trimWhitespacesAroundQuotes(true)
            .ofCsvRecord(text)) {
      reader.forEach(records::add);
    } catch (CsvParseException | IOException e) {
      if (!asFarAsItGoes) {
        throw malformed(records.isEmpty() ? 1 : records.getLast().getStartingLineNumber() + 1);
      }
    }
    // A quote that is never closed swallows all the rows after it.
    if (!asFarAsItGoes
        && !records.isEmpty()
        && records.getLast().getFields().getLast().strip().contains("\n")
        && !text.strip().endsWith("\"")) {
      throw malformed(records.getLast().getStartingLineNumber());
    }
    return records;
  }

  private static Failure malformed(long line) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "The data file is not valid CSV from line " + line + " on.",
        "Close every quote, and double one that is inside a value.");
  }

  private static List<String> cellsOf(CsvRecord row) {
    return row.getFields().stream().map(String::strip).toList();
  }
}
