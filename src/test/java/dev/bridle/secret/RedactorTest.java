package dev.bridle.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import dev.bridle.text.Edit;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
  private static final List<UnaryOperator<String>> ENCODERS =
      List.of(
          text -> text,
          text -> URLEncoder.encode(text, UTF_8),
          text -> URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%2F", "/"),
          text -> Json.quote(text).substring(1, Json.quote(text).length() - 1),
          text -> each(text, "\\u%04x"),
          text -> each(text, "&#%d;"),
          text -> each(text, "&#x%X;"),
          text ->
              text.replace("&", "&amp;")
                  .replace("<", "&lt;")
                  .replace("\"", "&quot;")
                  .replace("é", "&eacute;"),
          text -> text.replaceAll("[\\\\`*_~<\\[]", "\\\\$0"));

  @Test
  void findsAValueUnderAnyTwoEncodings() {
    var random = new Random(6238);
    for (int round = 0; round < 150; round++) {
      String value = "k" + noise(random, 4 + random.nextInt(20)) + "z";
      var redactor = new Redactor(List.of(value));
      for (var inner : ENCODERS) {
        for (var outer : ENCODERS) {
          String text = "before: " + outer.apply(inner.apply(value)) + " after";
          assertThat(Edit.apply(text, redactor.find(text)))
              .as("%s in %s", value, text)
              .isEqualTo("before: ••• after");
        }
      }
    }
  }

  @Test
  void findsAValueInBase64AtAnyAlignment() {
    var random = new Random(4648);
    for (int round = 0; round < 300; round++) {
      String value = "k" + noise(random, 3 + random.nextInt(60));
      String before = "u".repeat(round % 7);
      byte[] bytes = (before + value + "t".repeat(round % 5)).getBytes(UTF_8);
      for (var encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
        String code = encoder.encodeToString(bytes);
        // At most what the bytes around it take, and padding.
        int rest = code.length() - value.getBytes(UTF_8).length * 4 / 3 + 2;
        assertThat(mask(value, code)).as(value).contains("•••").hasSizeLessThanOrEqualTo(rest + 3);
        assertThat(mask(value, URLEncoder.encode(code, UTF_8))).as(value).contains("•••");
      }
    }
  }

  @Test
  void findsOtherFormsThatPagesGiveAValue() {
    String value = "Crème brûlée 1984";
    assertThat(mask(value, value.toUpperCase(Locale.ROOT))).isEqualTo("•••");
    assertThat(mask(value, URLEncoder.encode(value, ISO_8859_1))).isEqualTo("•••");
    assertThat(mask(value, Base64.getEncoder().encodeToString(value.getBytes(ISO_8859_1))))
        .isEqualTo("•••");
    assertThat(mask("4111111111111111", "Card 4111 1111-1111\n1111.")).isEqualTo("Card •••.");
    String key = "0123456789".repeat(12);
    assertThat(mask(key, Base64.getMimeEncoder().encodeToString(key.getBytes(UTF_8))))
        .isEqualTo("•••");
  }

  @Test
  void aGuessAtTheStartOfAValueIsNotConfirmed() {
    assertThat(mask("correct horse battery", "correct horse batter…")).doesNotContain("•");
  }

  @Test
  void shorteningNeverLeavesHalfAValue() {
    try (var _ = Concealed.register(new Redactor(List.of("Zq9/Xw+7")))) {
      String text = "abc Zq9%2FXw%2B7 def";
      for (int longest = 1; longest < text.length(); longest++) {
        assertThat(Concealed.mask(Texts.shorten(text, longest))).doesNotContain("Z");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1", "12", "e", "n", "true", "4711", "\"", ",", "button", "u00", "\\", "@12"})
  void aShortValueCorruptsNeitherRefsNorJson(String value) {
    String json = "{\"a\":[1,12,47110,true,1e5],\"b\":\"x\\n \\u0012 4711 12 \\\"e\\\" \\\\\"}";
    assertThat(Json.parse(mask(value, json)).path("a").size()).isEqualTo(5);
    assertThat(mask(value, "+ button \"Go\" @12\n- link @4711"))
        .isEqualTo("+ button \"Go\" @12\n- link @4711");
  }

  @Test
  void aShortValueIsStillMasked() {
    assertThat(mask("12", "link \"Gate 12\" @12, of 120"))
        .isEqualTo("link \"Gate •••\" @12, of 120");
    assertThat(mask("4711", "{\"pin\": 4711, \"s\": \"x4711\"}"))
        .isEqualTo("{\"pin\": \"•••\", \"s\": \"x•••\"}");
    assertThat(mask("ada", "ada in Canada")).isEqualTo("••• in Canada");
  }

  @Test
  void anAddressIsStoredWithoutThePartThatHoldsAValue() {
    try (var _ = Concealed.register(new Redactor(List.of("hunter2")))) {
      assertThat(Concealed.storable("https://a.test/in?p=hunter2")).isEqualTo("https://a.test/in");
      assertThat(Concealed.storable("https://a.test/hunter2?q")).isEqualTo("https://a.test/");
      assertThat(Concealed.storable("data:,hunter2")).isEqualTo("about:blank");
      assertThat(Concealed.storable("https://a.test/in?q=1")).isEqualTo("https://a.test/in?q=1");
    }
  }

  @Test
  void nothingIsMaskedOnceItsRegistrationIsClosed() {
    assertThat(mask("hunter2", "hunter2")).isEqualTo("•••");
    assertThat(Concealed.mask("hunter2")).isEqualTo("hunter2");
  }

  private static String mask(String value, String text) {
    try (var _ = Concealed.register(new Redactor(List.of(value)))) {
      return Concealed.mask(Prose.of(text)).toString();
    }
  }

  private static String noise(Random random, int length) {
    String alphabet = "abnuXY0149 %&\\\"<>+/=*_~#;é€";
    return random
        .ints(length, 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  private static String each(String text, String format) {
    return text.chars().mapToObj(format::formatted).collect(Collectors.joining());
  }
}
