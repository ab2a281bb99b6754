package dev.bridle.browser.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Channel;
import dev.bridle.browser.TemporaryFolders;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A browser process and its temporary folder.
 *
 * <p>A watchdog shell is the one thing that ends both. It waits on a pipe from this JVM, so it acts
 * alike when the pipe is closed on purpose and when the JVM is killed. Where {@code setsid} exists,
 * the browser leads a process group, and the watchdog is out of reach of signals sent to ours.
 */
final class BrowserProcess {
  private static final String WATCHDOG =
      """
      trap '' HUP INT TERM
      read -r _
      kill -s KILL -- "-$1" || kill -s KILL "$1"
      rm -rf "$2" || { sleep 1; rm -rf "$2"; }
      """;

  /** Chromium puts a socket 45 characters below TMPDIR, and a socket's path has 104 at most. */
  private static final int LONGEST_SOCKET_FOLDER = 56;

  private static final int READ_LOG_BYTES = 8000;
  private static final int SHOWN_CHARACTERS = 400;

  private final Path folder;
  private final Process browser;
  private final Process watchdog;
  private volatile String lastWords = "";

  private BrowserProcess(Path folder, Process browser, Process watchdog) {
    this.folder = folder;
    this.browser = browser;
    this.watchdog = watchdog;
  }

  static BrowserProcess start(Launch launch) {
    try {
      Path folder = TemporaryFolders.create();
      ProcessBuilder builder = shell(launch.script(), launch.program().toString());
      launch.prepare(builder, folder.resolve("profile"));
      // The browser has no use for our settings, and whatever it writes goes with the folder.
      builder.environment().keySet().removeIf(name -> name.matches("(BRIDLE|BROWSER_MCP)_.*"));
      if (folder.toString().length() <= LONGEST_SOCKET_FOLDER) {
        builder.environment().put("TMPDIR", folder.toString());
      }
      builder.environment().put("BREAKPAD_DUMP_LOCATION", folder.toString());
      Process browser = builder.redirectError(folder.resolve("log").toFile()).start();
      Process watchdog =
          shell(WATCHDOG, "watchdog", Long.toString(browser.pid()), folder.toString())
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start();
      return new BrowserProcess(folder, browser, watchdog);
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "Could not start %s: %s.".formatted(launch.program(), e.getMessage()),
          "Run `bridle doctor`.",
          e);
    }
  }

  /** The way to the browser. Closing it ends the browser. Ask once. */
  Channel channel(Launch launch) {
    return launch.isFirefox()
        ? new PortChannel(browser.getInputStream(), folder.resolve("log"), this::end)
        : new PipeChannel(browser.getInputStream(), browser.getOutputStream(), this::end);
  }

  Path downloadFolder() {
    return folder.resolve("downloads");
  }

  /** Once the browser has ended: the last that it wrote to standard error. */
  String lastWords() {
    return lastWords;
  }

  private void end() {
    try (var log = new RandomAccessFile(folder.resolve("log").toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(log.length(), READ_LOG_BYTES)];
      log.seek(log.length() - tail.length);
      log.readFully(tail);
      lastWords = gist(new String(tail, UTF_8));
    } catch (IOException _) {
      // Ended before.
    }
    try {
      watchdog.getOutputStream().close();
    } catch (IOException _) {
      browser.destroyForcibly();
    }
  }

  /** The fatal line if there is one, or else the last that is not the crash reporter's. */
  private static String gist(String log) {
    List<String> lines =
        log.lines().filter(line -> !line.isBlank() && !line.contains("crashpad")).toList();
    String line =
        lines.stream()
            .filter(each -> each.contains("FATAL"))
            .findFirst()
            .orElse(lines.isEmpty() ? "" : lines.getLast());
    return Texts.shorten(line.strip(), SHOWN_CHARACTERS);
  }

  void awaitEnd(Deadline deadline) {
    deadline.finishes(watchdog.onExit());
  }

  private static ProcessBuilder shell(String script, String... arguments) {
    List<String> command = new ArrayList<>();
    Optional<Path> setsid = ChromiumFinder.program("setsid");
    setsid.ifPresent(program -> command.add(program.toString()));
    command.addAll(List.of("/bin/sh", "-c", script));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }
}
