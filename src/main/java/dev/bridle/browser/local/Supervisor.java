package dev.bridle.browser.local;

import dev.bridle.base.Deadline;
import dev.bridle.base.Machine;
import dev.bridle.file.Folders;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The one thing that ends a browser's processes and removes its folder. */
sealed interface Supervisor {
  /** Begins that, and may be asked again. The result is done when it is over. */
  CompletableFuture<?> end();

  /** A shell script, in a session of its own where {@code setsid} exists. */
  static ProcessBuilder shell(String script, String... arguments) {
    List<String> command = new ArrayList<>();
    Machine.THIS.program("setsid").ifPresent(program -> command.add(program.toString()));
    command.addAll(List.of("/bin/sh", "-c", script));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /**
   * A shell that waits on a pipe from this JVM, so it acts alike when the pipe is closed on purpose
   * and when the JVM is killed. With {@code setsid}, the browser leads a process group, and the
   * watchdog is out of reach of signals sent to ours.
   */
  record Watchdog(Process browser, Process watchdog) implements Supervisor {
    private static final String SCRIPT =
        """
        trap '' HUP INT TERM
        read -r _
        kill -s KILL -- "-$1" || kill -s KILL "$1"
        rm -rf "$2" || { sleep 1; rm -rf "$2"; }
        """;

    static Watchdog over(Process browser, Path folder) throws IOException {
      return new Watchdog(
          browser,
          shell(SCRIPT, "watchdog", Long.toString(browser.pid()), folder.toString())
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start());
    }

    @Override
    public CompletableFuture<?> end() {
      try {
        watchdog.getOutputStream().close();
      } catch (IOException _) {
        browser.destroyForcibly();
      }
      return watchdog.onExit();
    }
  }

  /** This JVM, where there is no shell. If it is killed, the browser stays. */
  record Ourselves(Process browser, Path folder) implements Supervisor {
    private static final Duration TIME_TO_DIE = Duration.ofSeconds(2);

    @Override
    public CompletableFuture<?> end() {
      return CompletableFuture.runAsync(this::killAndRemove, Thread::startVirtualThread);
    }

    private synchronized void killAndRemove() {
      List<ProcessHandle> family =
          Stream.concat(Stream.of(browser.toHandle()), browser.descendants()).toList();
      family.forEach(ProcessHandle::destroyForcibly);
      // Windows removes no file that is open.
      Deadline deadline = Deadline.in(TIME_TO_DIE);
      family.forEach(process -> deadline.finishes(process.onExit()));
      try {
        Folders.delete(folder);
      } catch (IOException _) {
        // The next start sweeps it.
      }
    }
  }
}
