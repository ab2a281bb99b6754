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
import java.nio.file.Path;
import java.util.List;

/** A browser process and its temporary folder. */
final class BrowserProcess {
  /** Chromium puts a socket 45 characters below TMPDIR, and a socket's path has 104 at most. */
  private static final int LONGEST_SOCKET_FOLDER = 56;

  private static final int READ_LOG_BYTES = 8000;
  private static final int SHOWN_CHARACTERS = 400;

  private final Path folder;
  private final Process browser;
  private final Supervisor supervisor;
  private volatile String lastWords = "";

  private BrowserProcess(Path folder, Process browser, Supervisor supervisor) {
    this.folder = folder;
    this.browser = browser;
    this.supervisor = supervisor;
  }

  static BrowserProcess start(Launch launch) {
    try {
      Path folder = TemporaryFolders.create();
      ProcessBuilder builder = launch.builder();
      launch.prepare(builder, folder.resolve("profile"));
      // The browser has no use for our settings, and whatever it writes goes with the folder.
      builder
          .environment()
          .keySet()
          .removeIf(name -> name.matches("(BRIDLE|BROWSER_MCP|REDIS)_.*|AUTH_TOKEN|GRID_URL"));
      if (folder.toString().length() <= LONGEST_SOCKET_FOLDER) {
        builder.environment().put("TMPDIR", folder.toString());
      }
      builder.environment().put("BREAKPAD_DUMP_LOCATION", folder.toString());
      Process browser = builder.redirectError(folder.resolve("log").toFile()).start();
      return new BrowserProcess(
          folder,
          browser,
          launch.hasShell()
              ? Supervisor.Watchdog.over(browser, folder)
              : new Supervisor.Ourselves(browser, folder));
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
    return launch.isOnPort()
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
    var _ = supervisor.end();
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
    deadline.finishes(supervisor.end());
  }
}
