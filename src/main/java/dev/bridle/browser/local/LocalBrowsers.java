package dev.bridle.browser.local;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.browser.Channel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Browser processes on this machine: one for each way of launching, shared by its contexts. */
public final class LocalBrowsers implements BrowserSource {
  private static final Duration TIME_TO_END = Duration.ofSeconds(3);

  /** Speaks a protocol to a process that has just been started. */
  @FunctionalInterface
  public interface Driver {
    Browser connect(Channel channel, Path downloadFolder, boolean headed);
  }

  private record Launch(Path program, boolean headed, boolean sealed) {}

  private final Driver driver;
  private final @Nullable Path chosenProgram;
  private final boolean keepSpare;
  private final Map<Launch, SharedBrowser> running = new HashMap<>();
  private boolean closed;

  /** Starts nothing until a context is wanted. */
  public LocalBrowsers(Driver driver, @Nullable Path chosenProgram, boolean keepSpare) {
    this.driver = driver;
    this.chosenProgram = chosenProgram;
    this.keepSpare = keepSpare;
  }

  @Override
  public BrowserContext open(BrowserOptions options, Deadline deadline) {
    if (!options.kind().equals("chrome")) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "This version of Bridle cannot drive " + options.kind() + ".",
          "Use chrome.");
    }
    boolean headed = options.headed() && hasDisplay();
    var launch = new Launch(program(headed), headed, options.context().isSealed());
    return lease(launch).open(options.context(), deadline);
  }

  @Override
  public void close() {
    List<SharedBrowser> browsers;
    synchronized (this) {
      closed = true;
      browsers = List.copyOf(running.values());
    }
    Deadline deadline = Deadline.in(TIME_TO_END);
    browsers.forEach(browser -> browser.end(deadline));
  }

  private synchronized SharedBrowser lease(Launch launch) {
    if (closed) {
      throw new Failure(ErrorCode.BROWSER_LOST, "Bridle is shutting down.", "Start it again.");
    }
    SharedBrowser shared = running.get(launch);
    if (shared == null || !shared.reserve()) {
      var process = BrowserProcess.start(launch.program(), launch.headed(), launch.sealed());
      Browser browser =
          driver.connect(process.channel(), process.downloadFolder(), launch.headed());
      // A spare in a headed browser would be a window that nobody asked for.
      shared = new SharedBrowser(process, browser, keepSpare && !launch.headed());
      running.put(launch, shared);
    }
    return shared;
  }

  private Path program(boolean headed) {
    if (chosenProgram == null) {
      return ChromiumFinder.find(headed)
          .orElseThrow(() ->
              new Failure(
                  ErrorCode.BROWSER_LOST,
                  headed
                      ? "No Chrome or Chromium with a window was found."
                      : "No Chrome or Chromium was found.",
                  "Install one (`bridle doctor` says how), or set --browser-path."));
    }
    if (!Files.isRegularFile(chosenProgram) || !Files.isExecutable(chosenProgram)) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          chosenProgram + " is not a program.",
          "Set --browser-path to the browser's executable file.");
    }
    return chosenProgram;
  }

  private static boolean hasDisplay() {
    Map<String, String> environment = System.getenv();
    return !System.getProperty("os.name", "").equals("Linux")
        || !environment.getOrDefault("DISPLAY", "").isEmpty()
        || !environment.getOrDefault("WAYLAND_DISPLAY", "").isEmpty();
  }
}
