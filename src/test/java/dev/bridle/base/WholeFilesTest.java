package dev.bridle.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFilesTest {
  @TempDir Path folder;

  @Test
  void keepsAFilesPermissionsUnlessItIsToBePrivate() throws Exception {
    Path file = Files.writeString(folder.resolve("file"), "a longer text");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

    WholeFiles.write(file, "new");
    assertThat(file).hasContent("new");
    assertThat(modes(file)).isEqualTo("rw-r-----");

    WholeFiles.writePrivately(file, "secret");
    assertThat(file).hasContent("secret");
    assertThat(modes(file)).isEqualTo("rw-------");
  }

  @Test
  void makesANewFileAsAnyOtherProgramWould() throws Exception {
    WholeFiles.write(folder.resolve("report"), "text");

    assertThat(modes(folder.resolve("report")))
        .isEqualTo(modes(Files.createFile(folder.resolve("plain"))));
  }

  @Test
  void aWriteThatFailsLeavesTheOldTextAndNoDraft() throws Exception {
    Path file = Files.writeString(folder.resolve("file"), "old");

    assertThatIOException().isThrownBy(() -> WholeFiles.write(file, "half a pair: \ud83d"));

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("file");
  }

  private static String modes(Path file) throws Exception {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
