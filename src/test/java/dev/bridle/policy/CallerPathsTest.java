package dev.bridle.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallerPathsTest {
  private Path project;
  private Caller caller;

  @BeforeEach
  void layOut(@TempDir Path root) throws IOException {
    project = Files.createDirectories(root.resolve("project")).toRealPath();
    Path outside = Files.createDirectories(root.resolve("project-other"));
    Files.createSymbolicLink(project.resolve("out"), outside);
    Files.createSymbolicLink(project.resolve("in"), Files.createDirectory(project.resolve("sub")));
    Files.createSymbolicLink(project.resolve("leak"), Files.createFile(outside.resolve("kept")));
    Files.createSymbolicLink(project.resolve("dangling"), outside.resolve("new"));
    Files.createSymbolicLink(project.resolve("loop"), project.resolve("loop"));
    caller = Caller.local(Files.createSymbolicLink(root.resolve("shortcut"), project));
  }

  @ParameterizedTest
  @CsvSource({
    "a.png, a.png",
    "new/deep/a.png, new/deep/a.png",
    "sub/../a.png, a.png",
    "in/a.png, sub/a.png",
    "out/../a.png, a.png"
  })
  void givesTheRealPlaceInside(String given, String place) {
    assertThat(CallerPaths.confine(caller, given)).isEqualTo(project.resolve(place));
    assertThat(CallerPaths.confine(caller, project.resolve(given).toString()))
        .isEqualTo(project.resolve(place));
  }

  @ParameterizedTest
  @CsvSource({
    "../a.png, BLOCKED",
    "../project-other/a.png, BLOCKED",
    "sub/../../a, BLOCKED",
    "out/a.png, BLOCKED",
    "out/new/a.png, BLOCKED",
    "leak, BLOCKED",
    "dangling, INVALID_ARGUMENT",
    "dangling/a, INVALID_ARGUMENT",
    "loop, INVALID_ARGUMENT"
  })
  void refusesWhatLeadsOutside(String given, ErrorCode code) {
    assertRefused(caller, given, code);
  }

  @Test
  void refusesWhatIsNoPath() {
    assertRefused(caller, "a\0b", ErrorCode.INVALID_ARGUMENT);
    assertRefused(caller, "a/".repeat(50_000), ErrorCode.INVALID_ARGUMENT);
  }

  @Test
  void aRemoteCallerHasNoPaths() {
    assertRefused(Caller.remote(Caller.OWNER, null), "a.png", ErrorCode.BLOCKED);
  }

  private static void assertRefused(Caller caller, String given, ErrorCode code) {
    assertThatThrownBy(() -> CallerPaths.confine(caller, given))
        .isInstanceOfSatisfying(
            Failure.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }
}
