package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FileNamesTest {
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of(
            "..",
            ".",
            "/",
            "\\",
            " ",
            "\u2003",
            "\u2028",
            "\0",
            "\n",
            "\u202e",
            "\ud83d",
            "😀",
            "C:",
            "é",
            ".pdf",
            "a",
            "語".repeat(90))
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Property(tries = 2000, seed = "1")
  void anyNameBecomesOneVisibleSegmentThatAnAddressCanName(@ForAll("names") String wanted) {
    String name = FileNames.numbered(FileNames.safe(wanted), 0);

    assertThat(Path.of("folder", name).normalize().getParent()).isEqualTo(Path.of("folder"));
    assertThat(name)
        .doesNotStartWith(".")
        .doesNotContainPattern("[\\p{C}\\p{Zl}\\\\:]")
        .isEqualTo(name.strip());
    assertThat(FileNames.numbered(name, 9999).getBytes(UTF_8).length).isLessThanOrEqualTo(255);
  }
}
