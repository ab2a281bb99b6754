package dev.bridle.cli;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/**
 * A real process, whose output goes to files so that nothing it leaves running can block a test.
 */
public record Run(Process process, Path outFile, Path errFile) {
  /** How a process ended. */
  public record Result(int status, String out, String err) {}

  public static Run start(ProcessBuilder builder, Path scratch) throws IOException {
    Path out = Files.createTempFile(scratch, "out", ".txt");
    Path err = Files.createTempFile(scratch, "err", ".txt");
    return new Run(
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
  }

  /** Waits, with a limit that is only there to end a test that would otherwise hang. */
  public static void eventually(String what, Callable<Boolean> condition) throws Exception {
    for (int attempt = 0; !condition.call(); attempt++) {
      assertThat(attempt).as("attempts while waiting for %s", what).isLessThan(2400);
      Thread.sleep(50);
    }
  }

  /** Ends the input and waits for the process. */
  public Result finish() throws IOException, InterruptedException {
    process.getOutputStream().close();
    if (!process.waitFor(10, MINUTES)) {
      process.destroyForcibly();
      throw new AssertionError("The process hung, having said: " + err());
    }
    return new Result(process.exitValue(), out(), err());
  }

  public String out() {
    return read(outFile);
  }

  public String err() {
    return read(errFile);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
