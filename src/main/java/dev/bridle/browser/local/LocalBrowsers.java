package dev.bridle.browser.local;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.browser.Channel;
import dev.bridle.browser.UserProfile;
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
    Browser connect(String kind, Channel channel, Path downloadFolder, boolean headed);
  }

  private final Driver driver;
  private final Programs programs;
  private final boolean keepSpare;
  private final @Nullable UserProfile profile;
  private final Map<Launch, SharedBrowser> running = new HashMap<>();
  private boolean closed;

  /** Starts nothing until a context is wanted. */
  public LocalBrowsers(Driver driver, Programs programs, boolean keepSpare) {
    this(driver, programs, keepSpare, null);
  }

  /** For one workspace, in a person's profile. The driver must give the browser's usual context. */
  public LocalBrowsers(Driver driver, Programs programs, UserProfile profile) {
    this(driver, programs, false, profile);
  }

  private LocalBrowsers(
      Driver driver, Programs programs, boolean keepSpare, @Nullable UserProfile profile) {
    this.profile = profile;
    this.driver = driver;
    this.programs = programs;
    this.keepSpare = keepSpare;
  }

  @Override
  public BrowserContext open(BrowserOptions options, Deadline deadline) {
    boolean headed = options.headed() && programs.machine().hasDisplay();
    Path program =
        profile == null
            ? programs.require(options.kind(), headed)
            : ProfileCopy.programFor(profile, options, programs);
    var launch =
        Launch.of(programs.machine(), options.kind(), program, headed, options.context(), profile);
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
      var process = BrowserProcess.start(launch);
      Browser browser =
          driver.connect(
              launch.kind(), process.channel(launch), process.downloadFolder(), launch.headed());
      // A spare in a headed browser would be a window that nobody asked for.
      shared = new SharedBrowser(process, browser, keepSpare && !launch.headed());
      running.put(launch, shared);
    }
    return shared;
  }
}
