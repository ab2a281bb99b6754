package dev.bridle.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** No input makes a parser throw anything but a refusal. */
class ParsersTest {
  private static final String PARSERS = "dev.bridle.input.Parsers#ALL";
  private static final Path FOUND = Path.of("src/test/resources/fuzz");
  private static final int TRIES = 400;

  private static final List<String> PIECES =
      List.of(
          ("\0 \n \r \t \" ' \\ % %zz %00 { } [ ] ( ) : , ; = & * ** # @ . .. / - + $ ${ {{ }} | ? ! !!"
                  + " \uFEFF \u00A0 \u2028 😀 İ ٣ null true {} [] -1 0 1e999 2147483648"
                  + " 99999999999999999999 \\u12 \\ud800 \\UFFFFFFFF")
              .split(" "));

  @ParameterizedTest
  @FieldSource(PARSERS)
  void acceptsItsSamples(Parser parser) throws Throwable {
    for (String sample : parser.samples()) {
      assertThat(parser.reader().read(sample.getBytes(UTF_8)))
          .as(sample)
          .isNotNull()
          .isNotIn(false, Optional.empty(), 0L);
    }
  }

  @ParameterizedTest
  @FieldSource(PARSERS)
  void readsOrRefusesAnyChangeToASample(Parser parser) {
    var random = new Random(parser.name().hashCode());
    for (int i = 0; i < TRIES; i++) {
      String text = parser.samples().get(i % parser.samples().size());
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        text = changed(text, random);
      }
      byte[] input = text.getBytes(UTF_8);
      if (input.length > 0 && random.nextInt(10) == 0) {
        input[random.nextInt(input.length)] = (byte) random.nextInt();
      }
      parser.check(input);
    }
  }

  /** A pattern that recurses for each repeat overflows the stack on these. */
  @ParameterizedTest
  @FieldSource(PARSERS)
  void readsOrRefusesALongRunOfAnyPartOfASample(Parser parser) {
    var random = new Random(parser.name().hashCode());
    for (int i = 0; i < 12; i++) {
      String text = parser.samples().get(i % parser.samples().size());
      int from = random.nextInt(text.length());
      String part = text.substring(from, Math.min(text.length(), from + 1 + random.nextInt(4)));
      parser.check(
          new StringBuilder(text).insert(from, part.repeat(3000)).toString().getBytes(UTF_8));
    }
  }

  @Test
  void readsOrRefusesWhatOnceBrokeIt() throws IOException {
    try (Stream<Path> files = Files.walk(FOUND)) {
      List<Path> found = files.filter(Files::isRegularFile).toList();
      assertThat(found).isNotEmpty();
      for (Path file : found) {
        Parsers.named(file.getParent().getFileName().toString()).check(Files.readAllBytes(file));
      }
    }
  }

  @Test
  void theCheckFailsAParserThatThrows() {
    Parser careless = Parser.ofText("careless", Integer::parseInt, "1");
    assertThatThrownBy(() -> readsOrRefusesAnyChangeToASample(careless))
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  private static String changed(String text, Random random) {
    int from = random.nextInt(text.length() + 1);
    int to = Math.min(text.length(), from + random.nextInt(8));
    String piece = PIECES.get(random.nextInt(PIECES.size()));
    return switch (random.nextInt(6)) {
      case 0 -> text.substring(0, from);
      case 1 -> text.substring(0, from) + text.substring(to);
      case 2 -> text.substring(0, to) + text.substring(from);
      case 3 -> text.substring(0, from) + piece + text.substring(from);
      case 4 ->
          text.substring(0, from)
              + text.substring(from).replaceFirst("\\w+", "¤").replace("¤", piece);
      default -> text.substring(0, from) + piece + text.substring(to);
    };
  }
}
