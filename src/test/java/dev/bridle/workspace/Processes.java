package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The processes below one that a test started, and never any other. Linux only. */
final class Processes {
  /** The argument that names the profile, in Chromium and in Firefox. */
  static final String BROWSER = "(?:--user-data-dir=|--profile\\x00)([^ \\x00]+)";

  /** A process that runs pages. */
  static final String RENDERER = "--type=renderer|-contentproc.*[ \\x00]tab\\b";

  private Processes() {}

  static List<ProcessHandle> below(ProcessHandle parent, String pattern) {
    Predicate<String> matches = Pattern.compile(pattern).asPredicate();
    return parent.descendants().filter(process -> matches.test(commandOf(process))).toList();
  }

  /** The folder that holds the profile of a browser process. */
  static Stream<Path> profileOf(ProcessHandle process) {
    return Pattern.compile(BROWSER)
        .matcher(commandOf(process))
        .results()
        .map(match -> Path.of(match.group(1)).getParent());
  }

  /** The browser itself, which a distribution may start through a script. */
  static ProcessHandle unwrapped(ProcessHandle started) {
    return started
        .children()
        .filter(child ->
            commandOf(child).contains("--user-data-dir") && !commandOf(child).contains("--type="))
        .findFirst()
        .orElse(started);
  }

  /** A process that has ended but has not been reaped has no command line. */
  static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && !commandOf(process).isEmpty();
  }

  static void suspend(ProcessHandle process) throws Exception {
    assertThat(new ProcessBuilder("sh", "-c", "kill -s STOP " + process.pid()).start().waitFor())
        .isZero();
  }

  /** Chromium rewrites its arguments in a way that {@link ProcessHandle#info} cannot read. */
  private static String commandOf(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
    } catch (IOException _) {
      return "";
    }
  }
}
