package dev.bridle.page.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;

class ReadbackPropertiesTest {
  @Example
  void commonMasksReformat() {
    String[][] masked = {
      {"4155550123", "+1 (415) 555-0123"},
      {"12", "$12.00"},
      {"1234", "12.34"},
      {"5", "05"},
      {"1/2/2031", "01/02/2031"},
      {"shop.test", "https://shop.test"},
      {"", "(___) ___"},
      {"de893704", "DE89 3704"}
    };
    for (String[] pair : masked) {
      assertThat(Readback.of(pair[0], pair[1], "old")).as(pair[1]).isEqualTo(Readback.REFORMATTED);
    }
  }

  @Example
  void anOldValueCountsOnlyIfItIsTheWantedOneInAnotherForm() {
    String[][] same = {
      {"4155550123", "+1 (415) 555-0123"},
      {"12", "$12.00"},
      {"1234.5", "1.234,50 €"},
      {"1234", "1,234"},
      {"1/2/2031", "01/02/2031"},
      {"de893704", "DE89 3704"},
      {"", "(___) ___"}
    };
    for (String[] pair : same) {
      assertThat(Readback.of(pair[0], pair[1], pair[1]))
          .as(pair[1])
          .isEqualTo(Readback.REFORMATTED);
    }
    String[][] other = {
      {"12", "12.50"}, {"1250", "12.50"}, {"John", "John Smith"}, {"Flat 1", "Flat 12"}
    };
    for (String[] pair : other) {
      assertThat(Readback.of(pair[0], pair[1], pair[1])).as(pair[1]).isEqualTo(Readback.LOST);
    }
  }

  @Example
  void anotherValueIsLost() {
    String[][] altered = {
      {"-5", "5"},
      {"1.5", "15"},
      {"5", "50"},
      {"5", "$15.00"},
      {"O'Brien", "OBrien"},
      {"Lis", "Lisbon"},
      {"", "Oslo"}
    };
    for (String[] pair : altered) {
      assertThat(Readback.of(pair[0], pair[1], pair[1])).as(pair[1]).isEqualTo(Readback.LOST);
    }
  }

  @Property(seed = "1", tries = 300)
  void whatWasPutInIsTheSame(@ForAll String text, @ForAll String before) {
    assertThat(Readback.of(text, text.replace("\r\n", "\n"), before)).isEqualTo(Readback.SAME);
  }

  @Property(seed = "2", tries = 300)
  void groupedDigitsAreReformatted(
      @ForAll @NumericChars @StringLength(min = 5, max = 20) String digits,
      @ForAll @IntRange(min = 1, max = 4) int size) {
    String grouped = digits.replaceAll("(.{" + size + "})(?=.)", "$1-");
    assertThat(Readback.of(digits, grouped)).isEqualTo(Readback.REFORMATTED);
  }

  @Property(seed = "3", tries = 500)
  void aMissingCharacterIsLost(
      @ForAll @AlphaChars @NumericChars @StringLength(min = 1, max = 20) String text,
      @ForAll @IntRange(max = 19) int place) {
    String held = new StringBuilder(text).deleteCharAt(place % text.length()).toString();
    assertThat(Readback.of(text, held)).isEqualTo(Readback.LOST);
  }

  @Property(seed = "4", tries = 300)
  void anAmountKeepsItsValueInAnyLocale(
      @ForAll @IntRange(min = -99_999_999, max = 99_999_999) int cents) {
    String wanted = String.format(Locale.ROOT, "%.2f", cents / 100.0);
    for (Locale locale : new Locale[] {Locale.US, Locale.GERMANY, Locale.FRANCE}) {
      assertThat(Readback.of(wanted, String.format(locale, "%,.2f €", cents / 100.0)))
          .isEqualTo(Readback.REFORMATTED);
    }
  }
}
