package dev.bridle.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class TargetPropertiesTest {
  @Property(seed = "1", tries = 200)
  void everySpellingOfARefIsThatRef(@ForAll @IntRange(min = 1, max = 999_999_999) int number) {
    for (String prefix : new String[] {"@", "@e", "e", "  @"}) {
      assertThat(Target.parse(prefix + number)).isEqualTo(new Target.Ref(number));
    }
  }

  @Property(seed = "2", tries = 500)
  void aRoleAndAQuotedNameGiveThatName(@ForAll("names") String name) {
    assertThat(Target.parse("button " + quotedAsInASnapshot(name)))
        .isEqualTo(new Target.Locator("role", "button", name));
  }

  @Property(seed = "3", tries = 500)
  void aWholeLineOfASnapshotMeansItsRef(@ForAll("names") String name) {
    String line = "textbox %1$s @7 required value=%1$s".formatted(quotedAsInASnapshot(name));
    assertThat(Target.parse(line)).isEqualTo(new Target.Ref(7));
  }

  @Property(seed = "4", tries = 500)
  void aQuotedValueIsTakenAsItIs(@ForAll("names") String name) {
    assertThat(Target.parse("text=" + Json.quote("x" + name)))
        .isEqualTo(new Target.Locator("text", "", "x" + name));
  }

  @Property(seed = "5", tries = 1000)
  void anyTextIsATargetOrAnInvalidArgument(@ForAll("names") String text) {
    try {
      assertThat(Target.parse(text).toString()).isNotBlank();
    } catch (Failure e) {
      assertThat(e.code()).isEqualTo(ErrorCode.INVALID_ARGUMENT);
    }
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of(
            "\"",
            "'",
            "\\",
            " ",
            "\n",
            "@",
            "@3",
            "e",
            "9999999999",
            "text=",
            "css=",
            "a",
            "/",
            "東")
        .list()
        .ofMaxSize(8)
        .map(pieces -> String.join("", pieces));
  }

  private static String quotedAsInASnapshot(String name) {
    return Json.quote(name).replace("\" @", "\" \\u0040");
  }
}
