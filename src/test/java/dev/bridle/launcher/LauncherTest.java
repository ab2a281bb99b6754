package dev.bridle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.cli.Run;
import dev.bridle.cli.Run.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
  private Sandbox sandbox;
  private Path launcher;
  private Path usualJdk;
  private int edits;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder);
    launcher = sandbox.checkout.resolve("bridle");
    usualJdk = sandbox.jdk("usr/lib/jvm/temurin", "25.0.1");
  }

  @Test
  void becomesTheJvmWithArgumentsAndInputUntouchedEvenAfterABuild() throws Exception {
    Run run = sandbox.start(launcher, "fill", "@3", "two  words", "*", "$(id)", "");
    run.process().getOutputStream().write("first request\n".getBytes(UTF_8));
    Result result = run.finish();

    assertThat(result.out().lines())
        .startsWith("process " + run.process().pid())
        .endsWith(
            "dev.bridle.cli.Main", "fill", "@3", "two  words", "*", "$(id)", "", "first request");
    assertThat(result.err()).contains("Building", "noise on standard output");
  }

  @Test
  void runsThroughAChainOfLinks() throws Exception {
    Path first = sandbox.machine.resolve("bin/bridle");
    Files.createSymbolicLink(first, Path.of("../my projects/bridle/bridle"));
    Path second = Files.createSymbolicLink(sandbox.machine.resolve("a link"), first);
    assertThat(jarOf(sandbox.start(second).finish().out())).hasContent("first");
  }

  @Test
  void prefersJavaHomeThenPathThenTheUsualFoldersAndSkipsOtherVersions() throws Exception {
    sandbox.environment.put("JAVA_HOME", sandbox.jdk("old", "17.0.25").toString());
    assertThat(sandbox.run("bridle").out()).contains(usualJdk + "/bin/java");

    Path onPath = sandbox.jdk("on path", "25");
    sandbox.environment.merge("PATH", ":" + onPath + "/bin", String::concat);
    assertThat(sandbox.run("bridle").out()).contains(onPath + "/bin/java", "client-25.aot");

    Path chosen = sandbox.jdk("chosen", "25.0.2");
    sandbox.environment.put("JAVA_HOME", chosen.toString());
    assertThat(sandbox.run("bridle", "mcp").out()).contains(chosen + "/bin", "server-25.0.2.aot");
    assertThat(sandbox.calls()).containsExactly("mvn");
  }

  @Test
  void buildsAgainOnlyWhenSourcesChange() throws Exception {
    sandbox.run("bridle");
    assertThat(sandbox.run("bridle").err()).isEmpty();
    edit("first");
    sandbox.run("bridle");
    assertThat(sandbox.calls()).hasSize(1);

    edit("second");
    assertThat(jarOf(sandbox.run("bridle").out())).hasContent("second");
    assertThat(sandbox.calls()).hasSize(2);
  }

  @Test
  void aFailedBuildRunsNothingStale() throws Exception {
    sandbox.run("bridle");
    edit("broken");
    Result result = sandbox.run("bridle");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("The build failed");
  }

  @Test
  void simultaneousStartsBuildOnce() throws Exception {
    sandbox.environment.put("SLOW", "1");
    for (Run run : List.of(sandbox.start(launcher), sandbox.start(launcher))) {
      assertThat(jarOf(run.finish().out())).hasContent("first");
    }
    assertThat(sandbox.calls()).containsExactly("mvn");
  }

  @Test
  void theLockOfAKilledBuildIsTakenOver() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    dead.waitFor();
    Path lock = Files.createDirectory(sandbox.checkout.resolve(".tools")).resolve("build.lock");
    Files.createSymbolicLink(lock, Path.of(String.valueOf(dead.pid())));

    Result result = sandbox.run("bridle");
    assertThat(result.err()).doesNotContain("Waiting");
    assertThat(jarOf(result.out())).exists();
  }

  @Test
  void aRunningServersJarOutlastsLaterBuildsAndUnusedOnesGo() throws Exception {
    edit("running in " + sandbox.machine);
    Run server = sandbox.start(launcher, "serve");
    Run.eventually("the server", () -> server.out().endsWith("serve\n"));
    edit("unused in " + sandbox.machine);
    Path unused = jarOf(sandbox.run("bridle").out());
    for (String text : List.of("third", "fourth")) {
      edit(text);
      sandbox.run("bridle");
    }

    assertThat(jarOf(server.finish().out())).content().startsWith("running");
    assertThat(unused).doesNotExist();
  }

  @Test
  void runsWithoutAnArchiveIfTrainingFails() throws Exception {
    sandbox.environment.put("TRAINING", "1");
    Result result = sandbox.run("bridle", "mcp");
    assertThat(result.out()).contains("dev.bridle.cli.Main").doesNotContain("AOTCache");
    assertThat(result.err()).contains("training failed");
    assertThat(sandbox.run("bridle", "mcp").err()).isEmpty();
  }

  /** Dated ahead, so that no test depends on the resolution of the file system's clock. */
  private void edit(String text) throws IOException {
    Path source = Files.writeString(sandbox.checkout.resolve("src/main/Code.java"), text);
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plus(Duration.ofHours(++edits))));
  }

  private static Path jarOf(String out) {
    return Path.of(out.lines().filter(line -> line.endsWith(".jar")).findFirst().orElseThrow());
  }
}
