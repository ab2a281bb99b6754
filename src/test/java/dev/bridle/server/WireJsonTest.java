package dev.bridle.server;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import tools.jackson.databind.JsonNode;

class WireJsonTest {
  @Property(seed = "1", tries = 300)
  void readsAndWritesAsJacksonDoes(@ForAll("documents") String document) {
    JsonNode value = WireJson.read(document.getBytes(UTF_8));
    String written = new String(WireJson.write(value), UTF_8);

    assertThat(value).isEqualTo(Json.parse(document));
    assertThat(Json.parse(written)).isEqualTo(value);
    assertThat(written).doesNotContain("\n", "\r");
  }

  @Property(seed = "2", tries = 300)
  void replacesLoneSurrogatesAndKeepsPairs(@ForAll List<Boolean> halves) {
    var text = new StringBuilder();
    halves.forEach(high -> text.append(high ? '\uD83D' : '\uDE00'));
    String mended = text.toString().replace("😀", "+").replaceAll("[^+]", "�").replace("+", "😀");

    byte[] written = WireJson.write(Json.object().put(text.toString(), text.toString()));

    assertThat(Json.parse(new String(written, UTF_8))).isEqualTo(Json.object().put(mended, mended));
  }

  @Example
  void refusesWhatIsNotUtf8() {
    for (String inString : List.of("ff", "c080", "eda080", "e282")) {
      assertRefused(
          HexFormat.of().parseHex("22" + inString + "22"), ErrorCode.INVALID_ARGUMENT, "UTF-8");
    }
    assertRefused("{}".getBytes(UTF_16), ErrorCode.INVALID_ARGUMENT, "UTF-8");
  }

  @Example
  void saysWhereTheJsonWentWrong() {
    assertRefused("{\n \"a\": oops}".getBytes(UTF_8), ErrorCode.INVALID_ARGUMENT, "at line 2");
    assertRefused("1e999".getBytes(UTF_8), ErrorCode.INVALID_ARGUMENT, "out of range");
    assertRefused(new byte[0], ErrorCode.INVALID_ARGUMENT, "empty");
  }

  @Example
  void boundsTheTreeAsWellAsTheText() {
    String wide = "[" + "0,".repeat(1_100_000) + "0]";

    assertRefused(wide.getBytes(UTF_8), ErrorCode.LIMIT_EXCEEDED, "tokens");
    assertRefused("[".repeat(101).getBytes(UTF_8), ErrorCode.LIMIT_EXCEEDED, "100 deep");
    assertRefused("9".repeat(5000).getBytes(UTF_8), ErrorCode.LIMIT_EXCEEDED, "number");
  }

  @Provide
  Arbitrary<String> documents() {
    Arbitrary<String> strings = Arbitraries.strings().ofMaxLength(8).map(Json::quote);
    Arbitrary<String> scalars =
        Arbitraries.oneOf(
            strings,
            Arbitraries.longs().map(String::valueOf),
            Arbitraries.doubles().map(String::valueOf),
            Arbitraries.of("true", "false", "null", "123456789012345678901234567890", "\"😀\""));
    return Arbitraries.recursive(
        () -> scalars,
        inner ->
            Arbitraries.oneOf(
                inner.list().ofMaxSize(3).map(List::toString),
                strings.flatMap(name -> inner.map(value -> "{" + name + ":\n" + value + "}"))),
        0,
        3);
  }

  private static void assertRefused(byte[] bytes, ErrorCode code, String words) {
    assertThatThrownBy(() -> WireJson.read(bytes))
        .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(words);
  }
}
