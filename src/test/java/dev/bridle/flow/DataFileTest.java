package dev.bridle.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Json;
import dev.bridle.flow.rows.Csv;
import dev.bridle.flow.rows.DataFile;
import dev.bridle.flow.rows.Row;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFileTest {
  private static final Flow FLOW =
      FlowText.parse(
              "parameters: {required: [order_no], properties: {order_no: {type: string}, count: {type: integer}}}")
          .flow();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "order_no,count\nZoë,2\n007,\n",
        "\uFEFFOrder No;Count;\r\nZoë;2;\r\n;;\r\n\r\n007;;\r\n",
        "Orders, May\n\n COUNT \t order-no \n 2\t Zoë \n\t007",
        "```csv\norder_no;count\nZoë;2,0\n007\n```\n",
        "{\"order_no\": \"Zoë\", \"count\": 2.0}\n{\"order_no\": \"007\"}",
        "sep=;\n\"order_no\"; \"count\"\n\"Zoë\"; \"2\"\norder_no;count\n007",
        "{\"order_no\": \"Zoë\", \"count\": \"2\"}\r\n\r\n{\"Order No\": \"007\", \"count\": null}"
      })
  void readsTheSameRowsHoweverTheyWereSaved(String text) throws IOException {
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16)) {
      assertThat(read(text, charset))
          .extracting(row -> Json.text(Parameters.bind(FLOW, row.params())))
          .containsExactly(
              "{\"order_no\":\"Zoë\",\"count\":2}", "{\"order_no\":\"007\",\"count\":null}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              order_no;count/A;1,5/B;2/;3 | 2 wrong rows
              order_no;count/A;1.000      | no separator of thousands
              order_no,count/A,1,5        | more cells on line 2
              number,amount/A,1           | no header row
              order_no,Order No/A,B       | two columns
              order_no/A/"B/C/D           | from line 3
              order_no                    | no rows
          order_no,count/A,1/Total,1  | looks like a total
              {"order_no": "A"}/{order_no | not JSON on line 2
          """)
  void namesWhatIsWrong(String text, String cause) {
    assertThatThrownBy(() -> read(text.replace('/', '\n'), UTF_8)).hasMessageContaining(cause);
  }

  @Test
  void aPointAmongDecimalCommasIsNotGuessedAt() throws IOException {
    Flow priced = FlowText.parse("parameters: {properties: {price: {type: number}}}").flow();
    Path file = folder.resolve("prices.csv");
    var data = new DataFile(file, priced);

    Files.writeString(file, "item;price\nA;12.5\nB;1.250\n");
    assertThat(
            Parameters.bind(priced, data.read(Json.object()).getLast().params())
                .path("price")
                .asDouble())
        .isEqualTo(1.25);

    Files.writeString(file, "item;price\nA;12,5\nB;1.250\n");
    assertThatThrownBy(() -> data.read(Json.object()))
        .hasMessageContainingAll("1 wrong row", "line 3: The point in price");
  }

  @Test
  void noCellThatIsWrittenIsAFormula() {
    assertThat(Csv.line(List.of("=1+1", " @x", "-2.5", "-2+3", "a;=b", "say \"hi\"")))
        .isEqualTo("'=1+1,' @x,-2.5,'-2+3,a;'=b,\"say \"\"hi\"\"\"\r\n");
  }

  private List<Row> read(String text, Charset charset) throws IOException {
    return new DataFile(Files.writeString(folder.resolve("rows.csv"), text, charset), FLOW)
        .read(Json.object());
  }
}
