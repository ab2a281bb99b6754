package dev.bridle;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.bridle.base.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** From the top down. A package may use those of later rows only. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("cli"),
          List.of("toolset"),
          List.of("server"),
          List.of("catalogue"),
          List.of("flow", "managed"),
          List.of("action"),
          List.of("profile"),
          List.of("workspace"),
          List.of("page"),
          List.of("browser", "model"),
          List.of("policy", "secret", "file", "store", "config"),
          List.of("origin"),
          List.of("text"),
          List.of("base"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.bridle");

  @Test
  void everyClassIsInALayer() {
    classes()
        .that()
        .resideOutsideOfPackage("dev.bridle")
        .should()
        .resideInAnyPackage(packages(LAYERS.stream().flatMap(List::stream)))
        .check(PRODUCT);
  }

  @Test
  void theJavaApiIsUsedByNothingAndShowsNoInternalType() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.bridle")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.bridle")
        .check(PRODUCT);
    assertThat(
            PRODUCT.getPackage("dev.bridle").getClasses().stream()
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                .map(type -> type.getPackageName()))
        .isNotEmpty()
        .allMatch(name -> name.equals("dev.bridle") || name.startsWith("java."));
  }

  @Test
  void everyOtherPackageIsMarkedInternal() {
    assertThat(PRODUCT.getPackage("dev.bridle").getSubpackagesInTree())
        .filteredOn(each -> !each.getClasses().isEmpty())
        .isNotEmpty()
        .allMatch(each -> each.isAnnotatedWith(Internal.class));
  }

  @Test
  void importsPointDown() {
    for (int row = 0; row < LAYERS.size(); row++) {
      for (String name : LAYERS.get(row)) {
        Stream<String> notBelow =
            LAYERS.stream()
                .limit(row + 1L)
                .flatMap(List::stream)
                .filter(other -> !other.equals(name));
        noClasses()
            .that()
            .resideInAPackage("dev.bridle." + name + "..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(packages(notBelow))
            .allowEmptyShould(true)
            .check(PRODUCT);
      }
    }
  }

  @Test
  void onlyTheWiringNamesDriversAndSourcesOfBrowsers() {
    for (String name : List.of("cdp", "bidi", "extension", "local", "grid", "attach")) {
      String inner = "dev.bridle.browser." + name + "..";
      noClasses()
          .that()
          .resideOutsideOfPackages("dev.bridle.cli..", inner)
          .should()
          .dependOnClassesThat()
          .resideInAPackage(inner)
          .check(PRODUCT);
    }
  }

  @Test
  void transportsKnowNothingOfTheEngine() {
    noClasses()
        .that()
        .resideInAPackage("dev.bridle.server..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(Stream.of("action", "workspace", "page", "browser")))
        .check(PRODUCT);
  }

  @Test
  void nothingAboveThePortMentionsAProtocol() throws IOException {
    Path java = Path.of("src/main/java/dev/bridle");
    List<Path> exempt =
        Stream.of(
                "cli",
                "browser/cdp",
                "browser/local",
                "../../../resources/dev/bridle/firefox",
                "browser/grid",
                "browser/attach",
                "config/GridKeys.java",
                "../../../js/keeper")
            .map(name -> java.resolve(name).normalize())
            .toList();
    try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
      assertThat(
              files
                  .filter(Files::isRegularFile)
                  .filter(file -> exempt.stream().noneMatch(file::startsWith)))
          .isNotEmpty()
          .allSatisfy(file ->
              assertThat(Files.readString(file))
                  .doesNotContainPattern("(?i)\\bcdp|devtools")
                  .doesNotContainPattern(
                      "\"(Runtime|Page|DOM|Target|Network|Input|Emulation)\\.[a-z]"));
    }
  }

  private static String[] packages(Stream<String> names) {
    return names.map(name -> "dev.bridle." + name + "..").toArray(String[]::new);
  }
}
