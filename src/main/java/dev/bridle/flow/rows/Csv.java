package dev.bridle.flow.rows;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes CSV that no spreadsheet takes for a formula. */
public final class Csv {
  private Csv() {}

  /** With its line end. */
  public static String line(List<String> cells) {
    var text = new StringWriter();
    try (CsvWriter writer = CsvWriter.builder().build(text)) {
      writer.writeRecord(cells.stream().map(Csv::inert).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A spreadsheet that splits at semicolons or tabs finds more cells than there are. */
  private static String inert(String cell) {
    return cell.matches("-\\d+(\\.\\d+)?")
        ? cell
        : cell.replaceAll("(?U)(^|[;\\t\\r\\n])(?=[\\s\"]*[=+@＝＋＠－-])", "$1'");
  }
}
