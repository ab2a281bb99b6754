package dev.bridle.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TokensTest {
  @ParameterizedTest
  @EnumSource
  void neverUndercountsAPage(Sample sample) {
    for (int seed = 0; seed < 10; seed++) {
      String page = sample.text(new Random(seed), 300);

      assertThat(Tokens.estimate(page)).isGreaterThanOrEqualTo(RealTokens.count(page));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PROSE", "SNAPSHOT"})
  void wastesLittleOfABudgetOnEnglish(Sample sample) {
    String page = sample.text(new Random(1), 1000);

    assertThat((double) Tokens.estimate(page) / RealTokens.count(page)).isLessThan(1.4);
  }
}
