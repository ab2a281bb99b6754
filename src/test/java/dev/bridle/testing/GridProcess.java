package dev.bridle.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One process of a {@link TestGrid}. It ends, with its browsers, when the test run does. */
final class GridProcess implements AutoCloseable {
  private static final Path TOOLS = Path.of(".tools").toAbsolutePath();

  /** With job control the Grid leads a process group, which is killed once our pipe closes. */
  private static final String WATCHED =
      """
      set -m
      "$@" </dev/null &
      grid=$!
      exec 3<&0
      { read -r _ <&3; kill -s KILL -- "-$grid"; } &
      set +m
      wait "$grid"
      kill -s KILL -- "-$grid"
      rm -rf "$0" || { sleep 1; rm -rf "$0"; }
      """;

  private final Path log;
  private final Process process;

  GridProcess(String role, String configuration, String name) {
    Path jars = TOOLS.resolve("selenium-grid");
    if (!Files.isDirectory(jars)) {
      throw new AssertionError("Selenium Grid is not installed. Run scripts/install-grid.");
    }
    try {
      Path folder = Files.createTempDirectory("grid-");
      Path file = Files.writeString(folder.resolve("grid.toml"), configuration);
      log = Files.createDirectories(Path.of("target/grid")).resolve(name + ".log");
      var builder = new ProcessBuilder("bash", "-c", WATCHED, folder.toString());
      builder
          .command()
          .addAll(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-Djava.io.tmpdir=" + folder,
                  "-cp",
                  jars + "/*",
                  "org.openqa.selenium.grid.Main",
                  role,
                  "--config",
                  file.toString(),
                  "--tracing",
                  "false"));
      builder.environment().put("SE_OFFLINE", "true");
      builder.environment().put("SE_AVOID_STATS", "true");
      builder.environment().put("TMPDIR", folder.toString());
      process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The first of these programs that is installed. */
  static Path program(String... names) {
    String path = System.getenv("PATH") + File.pathSeparator + TOOLS.resolve("geckodriver/bin");
    return Stream.of(names)
        .flatMap(name -> Stream.of(path.split(File.pathSeparator)).map(at -> Path.of(at, name)))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(names[0] + " is not installed. Run ./check."));
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Sends a signal, such as STOP, to the Grid's own process. */
  void signal(String name) {
    ProcessHandle grid =
        process
            .children()
            .filter(child -> child.info().command().orElse("").endsWith("java"))
            .findAny()
            .orElseThrow();
    signal(grid, name);
  }

  /** Sends a signal to each browser that this process has started, and not to its driver. */
  void signalBrowsers(String name) {
    process
        .descendants()
        .filter(each -> each.info().command().orElse("").endsWith("driver"))
        .flatMap(ProcessHandle::descendants)
        .toList()
        .forEach(browser -> signal(browser, name));
  }

  private static void signal(ProcessHandle own, String name) {
    try {
      new ProcessBuilder("sh", "-c", "kill -s " + name + " " + own.pid()).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    process.onExit().join();
  }
}
