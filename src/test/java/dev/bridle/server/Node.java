package dev.bridle.server;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the programs of {@code src/test/node}. A missing Node fails the test; it never skips. */
public final class Node {
  public static final Path DIRECTORY = Path.of("src/test/node").toAbsolutePath();

  private static final String ADVICE =
      "These tests need Node 22 and the packages of src/test/node: run ./check, which installs both.";

  private Node() {}

  /** What the program printed, once it has exited with status 0. */
  public static String run(List<String> arguments) throws IOException, InterruptedException {
    assertThat(DIRECTORY.resolve("node_modules")).as(ADVICE).isDirectory();
    String major = execute(List.of("-p", "parseInt(process.versions.node)")).strip();
    assertThat(Integer.parseInt(major)).as(ADVICE).isGreaterThanOrEqualTo(22);
    return execute(arguments);
  }

  private static String execute(List<String> arguments) throws IOException, InterruptedException {
    Path installed = Path.of(".tools/node/bin/node").toAbsolutePath();
    List<String> command = new ArrayList<>(arguments);
    command.addFirst(Files.isExecutable(installed) ? installed.toString() : "node");
    Path log = Files.createTempFile("bridle-node", ".log");
    try {
      Process process = start(command, log);
      if (!process.waitFor(3, MINUTES)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
      }
      String printed = Files.readString(log);
      assertThat(process.exitValue()).as("%s printed:%n%s", arguments.getFirst(), printed).isZero();
      return printed;
    } finally {
      Files.delete(log);
    }
  }

  private static Process start(List<String> command, Path log) {
    try {
      return new ProcessBuilder(command)
          .directory(DIRECTORY.toFile())
          .redirectErrorStream(true)
          .redirectOutput(log.toFile())
          .start();
    } catch (IOException e) {
      throw new AssertionError(ADVICE, e);
    }
  }
}
