package dev.bridle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.cli.Run;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's example, run as a newcomer runs it. */
class ExampleTest {
  @Test
  void signsInOrdersAndReadsTheReceipt() throws Exception {
    assertOrders(new ProcessBuilder("examples/order"));
  }

  @Test
  void theArchiveAndTheJarRunItAwayFromTheCheckout(@TempDir Path scratch) throws Exception {
    Run.Result built = run(new ProcessBuilder("scripts/package", scratch.toString()), scratch);
    String jar = built.out().lines().toList().getFirst();
    String archive = built.out().lines().toList().getLast();
    Path place = Files.createDirectory(scratch.resolve("my programs"));
    run(new ProcessBuilder("tar", "-xzf", archive, "-C", place.toString()), scratch);
    Path home = place.resolve(Path.of(archive).getFileName().toString().replace(".tar.gz", ""));

    // Whichever of these the archive ran would fail it.
    for (String name : List.of("java", "javac", "mvn")) {
      Sandbox.script(scratch.resolve("bin").resolve(name), "exit 1");
    }
    var example = new ProcessBuilder(home.resolve("examples/order").toString());
    example.directory(place.toFile()).environment().remove("JAVA_HOME");
    example.environment().put("PATH", scratch.resolve("bin") + ":/usr/bin:/bin");
    example.environment().put("BRIDLE_JAVA_OPTIONS", "-XX:AOTMode=on");
    assertOrders(example);
    Run.Result doctor =
        run(example.command(home + "/bridle", "doctor", "--data-dir=data"), scratch);
    assertThat(doctor.out()).contains(home.resolve("runtime").toString());

    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Sandbox.script(home.resolve("bridle"), "exec '%s' -jar '%s' \"$@\"".formatted(java, jar));
    assertOrders(example.command(home.resolve("examples/order").toString()));
  }

  private static Run.Result run(ProcessBuilder builder, Path scratch) throws Exception {
    Run.Result result = Run.start(builder, scratch).finish();
    assertThat(result.status()).as(result.toString()).isZero();
    return result;
  }

  private static void assertOrders(ProcessBuilder builder) throws Exception {
    Process example = builder.redirectOutput(Redirect.PIPE).redirectError(Redirect.INHERIT).start();
    String output = new String(example.getInputStream().readAllBytes(), UTF_8);

    assertThat(example.waitFor()).as(output).isZero();
    assertThat(output)
        .contains("+ Ordered 2 x Teapot for 38 euros.")
        .endsWith("\nOrdered 2 x Teapot for 38 euros.\n");
  }
}
